#!/usr/bin/env python3
"""Times each command and the window beside mlir-opt-22, on inputs that are extreme in one way.

Each shape is measured at two sizes ten times apart. A cell has both ratios to the peer. The shape `long`
is a module of 1.1 million ops, which takes some minutes and is measured only if it is named.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from benchmark import BIN, PIPELINE, Column, Figure, fastest, generate, measure, print_table, ratio

TO_LLVM = PIPELINE[:-1] + (
    ",expand-strided-metadata,lower-affine,convert-scf-to-cf,convert-to-llvm,"
    "reconcile-unrealized-casts)"
)
CSE = "builtin.module(cse)"
IRSCOPE = str(BIN / "irscope")
MOST_SECONDS = 20
# The smaller size, and the pipeline.
SHAPES = {
    "results": (1000, PIPELINE),
    "calls": (500, PIPELINE),
    "nest": (50, PIPELINE),
    "loops": (300, "builtin.module(convert-scf-to-cf)"),
    "dense": (5, PIPELINE),
    "resource": (5, PIPELINE),
    "funcs": (800, PIPELINE),
    "diamond": (200, PIPELINE),
    "ifs": (500, CSE),
    "blocks": (500, CSE),
    "locs": (200, CSE),
    "fused": (200, CSE),
    "arguments": (300, PIPELINE),
    "folds": (5000, PIPELINE),
    "globals": (500, PIPELINE),
    "users": (150, PIPELINE),
    "carried": (50, PIPELINE),
    "modules": (500, "builtin.module(builtin.module(one-shot-bufferize{bufferize-function-boundaries}))"),
    "switch": (500, CSE),
    "slices": (6, PIPELINE),
    "types": (500, PIPELINE),
    "cycles": (500, CSE),
    "views": (500, CSE),
    "slots": (200, "builtin.module(mem2reg)"),
    "callers": (500, "builtin.module(inline)"),
    "model": (50, TO_LLVM),
}


def peer_of(source: Path, pipeline: str) -> list[str]:
    return ["mlir-opt-22", str(source), f"--pass-pipeline={pipeline}", "--mlir-disable-threading"]


def commands_for(session: str, pipeline: str, folder: Path) -> dict[str, list[str]]:
    first_pass = pipeline.replace("builtin.module(", "").replace("{", ")").split(")")[0]
    return {
        "steps": ["steps", session],
        "show": ["show", session],
        "aliases": ["aliases", session],
        "memory": ["memory", session],
        "report": ["report", session],
        "why": ["why", session, "5"],
        "why-not": ["why-not", session, "5", "--pass", first_pass],
        "where": ["where", session, "--step", "1"],
        "profile": ["profile", session],
        "graph": ["graph", session, "--whole", "-o", str(folder / "graph.svg")],
        "fork": ["fork", session, "--skip-pass", first_pass, "-o", str(folder / "fork.irscope")],
        "compare": ["compare", session, session],
        "run": ["run", session],
        "check": ["check", session],
        "suggest": ["suggest", session],
        "export": ["export", session, "-o", str(folder / "page.html")],
    }


def seconds_of(command: list[str], output: Path) -> float:
    """Infinite if it takes too long. A refusal counts as an answer, and a crash does not."""
    start = time.perf_counter()
    with output.open("wb") as sink:
        code = subprocess.call(["timeout", "--signal=KILL", "--foreground", str(MOST_SECONDS), *command], stdout=sink, stderr=subprocess.DEVNULL)
    seconds = time.perf_counter() - start
    if seconds >= MOST_SECONDS:
        return float("inf")
    if not 0 <= code < 128:
        raise SystemExit(f"{' '.join(command)} ended with {code}")
    return seconds


def ratios_of(source: Path, pipeline: str, only: list[str], folder: Path) -> dict[str, float]:
    session, output = str(folder / "run.irscope"), folder / "output"
    peer, recording = fastest([peer_of(source, pipeline), [IRSCOPE, "record", str(source), "-p", pipeline, "-o", session]], output, 1)
    seconds = {"record": recording.seconds}
    for name, arguments in commands_for(session, pipeline, folder).items():
        if not only or name in only:
            seconds[name] = seconds_of([IRSCOPE, *arguments], output)
    if not only or "window" in only:
        times = json.loads(subprocess.check_output([str(BIN / "benchmark-window"), session], stderr=subprocess.DEVNULL))
        seconds |= {f"window: {name}": each / 1000 for name, each in times.items()}
    return {name: each / peer.seconds for name, each in seconds.items()}


def row_of(shape: str, scale: int, only: list[str], folder: Path) -> Column:
    size, pipeline = SHAPES[shape]
    maker = ["make_model.py"] if shape == "model" else ["make_shape.py", shape]
    small, large = (ratios_of(generate([*maker, str(each)], folder), pipeline, only, folder) for each in (scale * size, 10 * scale * size))
    return {name: Figure(f"{small[name]:.3g}, {each:.3g}") for name, each in large.items()}


def long_column(folder: Path) -> Column:
    source = generate(["make_model.py", "50", "1000"], folder)
    session, output = str(folder / "run.irscope"), folder / "output"
    peer = measure(peer_of(source, PIPELINE), output)
    rows = {"Peer": Figure(f"{peer.seconds:.2f} s, {peer.kibibytes / 1024:.0f} MiB")}
    for name, arguments in {
        "Recording": ["record", str(source), "-o", session],
        "Opening": [session, "--screenshot", str(folder / "window.png")],
        "`show --function`": ["show", session, "--function", "model500"],
        "`report`": ["report", session],
    }.items():
        ours = measure([IRSCOPE, *arguments], output)
        rows[name] = ratio(ours.kibibytes / peer.kibibytes, 2, f"{ours.seconds / peer.seconds:.3f}×, ")
    return rows


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", type=lambda text: text.split(","), default=[], help="commands, or `window`, with commas between")
    parser.add_argument("--scale", type=int, default=1, help="multiply both sizes by this")
    parser.add_argument("shapes", nargs="*", default=list(SHAPES))
    arguments = parser.parse_args()
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")

    with tempfile.TemporaryDirectory() as name:
        for shape in arguments.shapes:
            if shape == "long":
                print_table({"1.1 million ops": long_column(Path(name))})
            else:
                row = row_of(shape, arguments.scale, arguments.only, Path(name))
                print(f"{shape} {arguments.scale * SHAPES[shape][0]}: " + "; ".join(f"{each} {cell.text}" for each, cell in row.items()))
                sys.stdout.flush()


if __name__ == "__main__":
    main()
