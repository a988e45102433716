#!/usr/bin/env python3
"""Breaks pipelines to the LLVM dialect, and counts how many `irscope suggest` repairs.

Each input names its pipeline in a `// Pipeline:` line. One pass that it needs is dropped or moved, by a
seeded choice. A repair counts if MLIR's own tools translate its result, it is checked as the same, and the
search takes no longer than 100 runs of mlir-opt-22.
"""

import argparse
import json
import random
import re
import statistics
import subprocess
import tempfile
from pathlib import Path

from benchmark import fastest, measure

MOST_PLAIN_RUNS = 100


def passes_of(pipeline: str) -> list[str]:
    """Each pass with its nesting, of a list that is separated by commas."""
    passes, depth, start = [], 0, 0
    for end, letter in enumerate(pipeline + ","):
        depth += (letter in "({") - (letter in ")}")
        if letter == "," and depth == 0:
            entry, start = pipeline[start:end].strip(), end + 1
            nest = re.fullmatch(r"([\w.]+)\((.*)\)", entry)
            passes += [f"{nest[1]}({inner})" for inner in passes_of(nest[2])] if nest else [entry]
    return passes


def spelled(passes: list[str]) -> str:
    return f"builtin.module({','.join(passes)})"


def translates(source: Path, pipeline: str) -> bool:
    lowered = subprocess.run(["mlir-opt-22", source, f"--pass-pipeline={pipeline}"], capture_output=True)
    command = ["mlir-translate-22", "--mlir-to-llvmir"]
    return not lowered.returncode and not subprocess.run(command, input=lowered.stdout, capture_output=True).returncode


def broken(source: Path, passes: list[str], chance: random.Random) -> tuple[str, str] | None:
    """A pipeline that no longer works, and what was done to it."""
    moves = chance.random() < 0.5
    for _ in range(3 * len(passes)):
        changed = list(passes)
        taken = changed.pop(chance.randrange(len(passes)))
        if moves:
            changed.insert(chance.randrange(len(passes)), taken)
        if not translates(source, spelled(changed)):
            return spelled(changed), f"{'moved' if moves else 'dropped'} {taken}"
    return None


def attempt(source: Path, pipeline: str, whole: str, irscope: str, folder: Path) -> tuple[str, float]:
    """How it ended, and its time in plain runs."""
    session, answer, edited = folder / "run.irscope", folder / "answer.json", folder / "edited.mlir"
    subprocess.run([irscope, "record", source, "-p", pipeline, "-o", session], capture_output=True)
    (plain,) = fastest([["mlir-opt-22", str(source), f"--pass-pipeline={whole}"]], answer)
    runs = measure([irscope, "suggest", str(session), "--edits", "--json"], answer).seconds / plain.seconds
    found = json.loads(answer.read_text())
    if not found:
        return "nothing found", runs
    edited.write_text(found[0]["input"] or source.read_text())
    (folder / "schedule.mlir").write_text(found[0]["schedule"] or "")
    if not translates(edited, found[0]["pipeline"].replace("suggested.schedule.mlir", str(folder / "schedule.mlir"))):
        return "does not translate", runs
    if found[0]["check"] != "same":
        return "not checked", runs
    return "repaired" if runs <= MOST_PLAIN_RUNS else "too slow", runs


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="+", type=Path)
    parser.add_argument("--irscope", default="build/bin/irscope")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--count", type=int, default=40)
    options = parser.parse_args()
    chance = random.Random(options.seed)
    sources = sorted(source for folder in options.folders for source in folder.glob("*.mlir"))
    chance.shuffle(sources)
    results: list[tuple[str, float]] = []
    for source in sources:
        named = re.search(r"// Pipeline: (builtin\.module\((.*)\))", source.read_text())
        if len(results) == options.count or not named or not translates(source, named[1]):
            continue
        if damage := broken(source, passes_of(named[2]), chance):
            with tempfile.TemporaryDirectory() as folder:
                results.append(attempt(source, damage[0], named[1], options.irscope, Path(folder)))
            print(f"{results[-1][0]:20}{results[-1][1]:6.0f} runs  {source.name}: {damage[1]}", flush=True)
    repaired = sum(ending == "repaired" for ending, _ in results)
    print(f"{repaired} of {len(results)} repaired; the median takes {statistics.median(runs for _, runs in results):.0f} plain runs")


if __name__ == "__main__":
    main()
