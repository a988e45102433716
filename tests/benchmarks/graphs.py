#!/usr/bin/env python3
"""Times `irscope graph --whole` beside one plain run of mlir-opt-22, and prints a Markdown table.

The time is that of the whole command: it reads the session, lays the graph out and writes an SVG.
"""

import json
from pathlib import Path

from benchmark import PIPELINE, Column, Figure, measure, print_for_each_input, ratio, undisturbed

REPEATS = 5


def column(source: Path, folder: Path, binaries: Path) -> Column:
    session, picture, output = folder / "run.irscope", folder / "graph.svg", folder / "output"
    irscope = str(binaries / "irscope")
    measure([irscope, "record", str(source), "-o", str(session)], output)
    measure([irscope, "steps", str(session), "--json"], output)
    steps = json.loads(output.read_text())
    last = steps[-1]["index"] if steps else 0
    buffers = next((step["index"] - 1 for step in steps if step["kind"] == "lower"), last)
    places = {"The input": 0, "On buffers": buffers, "As loops": last}

    draw = [irscope, "graph", str(session), "--whole", "-o", str(picture), "--step"]
    commands = [
        ["mlir-opt-22", str(source), f"--pass-pipeline={PIPELINE}", "--mlir-disable-threading"],
        *([*draw, str(step)] for step in places.values()),
    ]
    rounds = [[measure(command, output) for command in commands] for _ in range(REPEATS)]
    peer, *ours = (undisturbed(costs) for costs in zip(*rounds))
    return {"Peer's time": Figure(f"{peer.seconds:.2f} s")} | {
        place: ratio(cost.seconds / peer.seconds, 1) for place, cost in zip(places, ours)
    }


if __name__ == "__main__":
    print_for_each_input(__doc__, column)
