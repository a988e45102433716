#!/usr/bin/env python3
"""Measures irscope beside mlir-opt-22 on inputs that are extreme in one way, each at two sizes ten
times apart, and prints Markdown tables.

Further inputs are recorded all the way to the LLVM dialect. --long also measures a module of 1.1
million ops, which takes some minutes.
"""

import argparse
import os
import tempfile
from pathlib import Path

from benchmark import BIN, PIPELINE, Column, Cost, Figure, fastest, growth, measure, print_table, ratio

TO_LLVM = PIPELINE[:-1] + (
    ",expand-strided-metadata,lower-affine,convert-scf-to-cf,convert-to-llvm,"
    "reconcile-unrealized-casts)"
)
IRSCOPE = str(BIN / "irscope")
# The smaller size, and the pipeline.
SHAPES = {
    "results": (1000, PIPELINE),
    "calls": (1000, PIPELINE),
    "nest": (50, PIPELINE),
    "loops": (300, "builtin.module(convert-scf-to-cf)"),
    "dense": (10, PIPELINE),
    "resource": (10, PIPELINE),
    "model": (150, TO_LLVM),
}


def peer_of(source: Path, pipeline: str) -> list[str]:
    return ["mlir-opt-22", str(source), f"--pass-pipeline={pipeline}", "--mlir-disable-threading"]


def beside(peer: Cost, name: str, ours: Cost) -> Column:
    return {
        name: ratio(ours.seconds / peer.seconds, 3 if ours.seconds < peer.seconds / 10 else 2),
        f"{name}, memory": ratio(ours.kibibytes / peer.kibibytes, 2),
    }


def peer_rows(peer: Cost) -> Column:
    return {"Peer": Figure(f"{peer.seconds:.2f} s, {peer.kibibytes / 1024:.0f} MiB")}


def column(source: Path, pipeline: str, folder: Path) -> Column:
    session = folder / "run.irscope"
    peer, recording, report = fastest(
        [
            peer_of(source, pipeline),
            [IRSCOPE, "record", str(source), "-p", pipeline, "-o", str(session)],
            [IRSCOPE, "report", str(session)],
        ],
        folder / "output",
    )
    size = {"Session": Figure(f"{session.stat().st_size / 2**20:.2f} MiB")}
    return peer_rows(peer) | beside(peer, "Recording", recording) | beside(peer, "`report`", report) | size


def long_column(source: Path, folder: Path) -> Column:
    session, output = str(folder / "run.irscope"), folder / "output"
    peer = measure(peer_of(source, PIPELINE), output)
    rows = peer_rows(peer)
    for name, arguments in {
        "Recording": ["record", str(source), "-o", session],
        "Opening": [session, "--screenshot", str(folder / "window.png")],
        "`show --function`": ["show", session, "--function", "model500"],
        "`report`": ["report", session],
    }.items():
        rows |= beside(peer, name, measure([IRSCOPE, *arguments], output))
    return rows


def transposed(columns: dict[str, Column]) -> dict[str, Column]:
    names = next(iter(columns.values()))
    return {name: {each: cells[name] for each, cells in columns.items()} for name in names}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--make-shape", required=True, help="a script that takes SHAPE N")
    parser.add_argument("--make-model", required=True, help="a script that takes BLOCKS [FUNCTIONS]")
    parser.add_argument("--long", action="store_true")
    parser.add_argument("inputs", nargs="*", type=Path)
    arguments = parser.parse_args()
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")

    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        source = folder / "input.mlir"
        columns: dict[str, Column] = {}
        tenfold: dict[str, Column] = {}
        for shape, (small, pipeline) in SHAPES.items():
            maker = [arguments.make_model] if shape == "model" else [arguments.make_shape, shape]
            for size in (small, 10 * small):
                measure(["python3", *maker, str(size)], source)
                columns[f"{shape} {size}"] = column(source, pipeline, folder)
            tenfold[shape] = growth(columns[f"{shape} {small}"], columns[f"{shape} {10 * small}"])
        columns |= {path.stem: column(path, TO_LLVM, folder) for path in arguments.inputs}
        print_table(transposed(columns))
        print()
        print_table(tenfold)
        if arguments.long:
            measure(["python3", arguments.make_model, "50", "1000"], source)
            print()
            print_table({"1.1 million ops": long_column(source, folder)})


if __name__ == "__main__":
    main()
