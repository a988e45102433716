#!/usr/bin/env python3
"""Prints a Markdown table of what the best suggestion gains on each input file, and how long the
search takes beside one run of mlir-opt-22."""

import argparse
import json
import subprocess
import tempfile
import time
from pathlib import Path
from typing import Any

from benchmark import BIN, FEWEST_REPEATS, PIPELINE, measure, undisturbed

IRSCOPE = str(BIN / "irscope")
COLUMNS = ("Model", "Copies", "Allocations", "Peak", "Check", "First result", "All", "Best suggestion")


def irscope(*arguments: str) -> str:
    return subprocess.run([IRSCOPE, *arguments], stdout=subprocess.PIPE, text=True, check=True).stdout


def time_search(session: str) -> tuple[float, float]:
    """The seconds until the first line, and until the end."""
    start = time.perf_counter()
    with subprocess.Popen([IRSCOPE, "suggest", session, "--edits"], stdout=subprocess.PIPE) as process:
        assert process.stdout
        process.stdout.readline()
        first = time.perf_counter() - start
        process.stdout.read()
    if process.returncode:
        raise SystemExit(f"suggest ended with {process.returncode}")
    return first, time.perf_counter() - start


def row(source: Path, folder: Path) -> list[str]:
    session = str(folder / "run.irscope")
    irscope("record", str(source), "-o", session)
    before: dict[str, Any] = json.loads(irscope("report", session, "--json"))["totals"]
    found: list[dict[str, Any]] = json.loads(irscope("suggest", session, "--edits", "--json"))
    after = found[0] if found else before
    peer = ["mlir-opt-22", str(source), f"--pass-pipeline={PIPELINE}", "--mlir-disable-threading"]
    plain = undisturbed([measure(peer, folder / "output") for _ in range(FEWEST_REPEATS)]).seconds
    return [
        source.stem,
        *(f"{before[key]} → {after[key]}" for key in ("copies", "allocations", "peak")),
        after.get("check", ""),
        *(f"{seconds / plain:.0f}×" for seconds in time_search(session)),
        after["explanation"].split(":")[0] if found else "None helps",
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("inputs", nargs="+", type=Path)
    inputs = parser.parse_args().inputs
    print(f"| {' | '.join(COLUMNS)} |\n" + "| --- " * len(COLUMNS) + "|")
    with tempfile.TemporaryDirectory() as folder:
        for source in inputs:
            print(f"| {' | '.join(row(source, Path(folder)))} |", flush=True)


if __name__ == "__main__":
    main()
