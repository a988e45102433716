#!/usr/bin/env python3
"""Measures irscope beside mlir-opt-22, in the same run, and prints a Markdown table.

Each input is a file, or BLOCKS[xFUNCTIONS] for a module that make_model.py prints. Where one such
module has ten times the blocks of another, a second table says how each ratio grows between them.
"""

import argparse
import json
import math
import os
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

PIPELINE = (
    "builtin.module(one-shot-bufferize{bufferize-function-boundaries},canonicalize,"
    "func.func(buffer-hoisting,buffer-loop-hoisting,convert-linalg-to-loops))"
)
BIN = Path(__file__).resolve().parents[2] / "build" / "bin"
REPEAT_UNTIL_SECONDS = 8
FEWEST_REPEATS = 3
MOST_REPEATS = 15


@dataclass
class Cost:
    seconds: float
    kibibytes: int


@dataclass
class Figure:
    text: str
    ratio: float | None = None


Column = dict[str, Figure]


def ratio(value: float, digits: int, before: str = "") -> Figure:
    return Figure(f"{before}{value:.{digits}f}×", value)


def measure(command: list[str], output: Path) -> Cost:
    """Wall time, and the peak resident memory of the largest process."""
    with output.open("wb") as sink:
        start = time.perf_counter()
        process = subprocess.Popen(command, stdout=sink)
        _, status, usage = os.wait4(process.pid, 0)
    seconds = time.perf_counter() - start
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        raise SystemExit(f"{command[0]} ended with {process.returncode}")
    return Cost(seconds, usage.ru_maxrss)


def generate(maker: list[str], folder: Path) -> Path:
    """Runs one of the generators beside this script."""
    source = folder / "generated.mlir"
    measure([str(Path(__file__).with_name(maker[0])), *maker[1:]], source)
    return source


def undisturbed(costs: Sequence[Cost]) -> Cost:
    """Other work on the machine only ever adds time."""
    return Cost(min(c.seconds for c in costs), max(c.kibibytes for c in costs))


def fastest(commands: Sequence[list[str]], output: Path, seconds: float = REPEAT_UNTIL_SECONDS) -> list[Cost]:
    """Runs the commands in turn, more often if the first is quick."""
    rounds: list[list[Cost]] = []
    while len(rounds) < FEWEST_REPEATS or (
        len(rounds) < MOST_REPEATS and sum(r[0].seconds for r in rounds) < seconds
    ):
        rounds.append([measure(command, output) for command in commands])
    return [undisturbed(costs) for costs in zip(*rounds)]


def dump_size(peer: list[str]) -> int:
    command = [*peer, "--mlir-print-ir-after-all", "-o", os.devnull]
    with subprocess.Popen(command, stderr=subprocess.PIPE) as process:
        assert process.stderr
        return sum(len(line) for line in process.stderr)


def column(source: Path, folder: Path) -> Column:
    session, output = folder / "run.irscope", folder / "output"
    threaded = ["mlir-opt-22", str(source), f"--pass-pipeline={PIPELINE}"]
    peer = [*threaded, "--mlir-disable-threading"]
    record = [str(BIN / "irscope"), "record", str(source), "-o", str(session)]
    theirs, parallel, ours = fastest([peer, threaded, record], output)

    viewers: list[Cost] = []
    timings: list[dict[str, float]] = []
    for _ in range(FEWEST_REPEATS):
        viewers.append(measure([str(BIN / "benchmark-window"), str(session)], output))
        timings.append(json.loads(output.read_text()))
    viewer = undisturbed(viewers)
    window = {name: statistics.median(each[name] for each in timings) for name in timings[0]}

    edited = float(subprocess.check_output([BIN / "benchmark-window", source])) if theirs.seconds < 0.2 else None

    def beside_peer(name: str) -> Figure:
        return ratio(window[name] / 1000 / theirs.seconds, 3, f"{window[name]:.0f} ms, ")

    return {
        "Peer's time": Figure(f"{theirs.seconds:.2f} s"),
        "Peer's time, threaded": Figure(f"{parallel.seconds:.2f} s"),
        "Peer's peak memory": Figure(f"{theirs.kibibytes / 1024:.0f} MiB"),
        "Recording": ratio(ours.seconds / theirs.seconds, 2),
        "Recorder's peak memory": ratio(ours.kibibytes / theirs.kibibytes, 2),
        "Session size, to the dumps'": ratio(session.stat().st_size / dump_size(peer), 3),
        "From an edit to the first step": ratio(edited / 1000 / theirs.seconds, 2, f"{edited:.0f} ms, ") if edited else Figure(""),
        "Opening to the first picture": beside_peer("open"),
        "Seeking, worst of 20": beside_peer("seek"),
        "One step, 99th percentile": Figure(f"{window['step']:.1f} ms"),
        "A graph, worst of 20": beside_peer("graph"),
        "Viewer's peak memory": ratio(viewer.kibibytes / theirs.kibibytes, 2),
    }


def growth(small: Column, large: Column) -> Column:
    return {
        row: ratio(after / before, 2)
        for row in small
        if (before := small[row].ratio) and (after := large[row].ratio)
    }


def print_table(columns: dict[str, Column]) -> None:
    print("| | " + " | ".join(columns) + " |\n|" + " --- |" * (len(columns) + 1))
    for row in next(iter(columns.values())):
        print(f"| {row} | " + " | ".join(cells[row].text for cells in columns.values()) + " |")


def print_for_each_input(doc: str | None, measured: Callable[[Path, Path, Path], Column]) -> None:
    """The whole of a benchmark whose column is made from an input, a scratch folder and the binaries."""
    parser = argparse.ArgumentParser(description=doc)
    parser.add_argument("--bin", type=Path, default=BIN, help="the folder that holds irscope")
    parser.add_argument("inputs", nargs="+", type=Path)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        print_table({p.stem: measured(p, Path(name), arguments.bin) for p in arguments.inputs})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("inputs", nargs="+")
    arguments = parser.parse_args()
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")

    columns: dict[str, Column] = {}
    blocks: dict[str, int] = {}
    with tempfile.TemporaryDirectory() as name:
        for each in arguments.inputs:
            source = Path(each)
            if not source.is_file():
                source = generate(["make_model.py", *each.split("x")], Path(name))
                blocks[each] = math.prod(map(int, each.split("x")))
            columns[Path(each).stem] = column(source, Path(name))

    print_table(columns)
    tenfold = {
        f"{small} to {large}": growth(columns[small], columns[large])
        for small in blocks
        for large in blocks
        if blocks[large] == 10 * blocks[small]
    }
    if tenfold:
        print()
        print_table(tenfold)


if __name__ == "__main__":
    main()
