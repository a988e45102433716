#!/usr/bin/env python3
"""Prints a Markdown table of the share of changes that are seen only at the end of a pass.

Each input is bufferized first, and only the passes after that count.
"""

import json
import re
from pathlib import Path

from benchmark import Column, Figure, measure, print_for_each_input

TO_BUFFERS = "one-shot-bufferize{bufferize-function-boundaries}"
LOWERINGS = {
    "Affine": "func.func(convert-linalg-to-affine-loops,affine-loop-tile{tile-size=4},"
    "affine-scalrep,affine-parallelize,lower-affine)",
    "GPU": "func.func(convert-linalg-to-parallel-loops,gpu-map-parallel-loops,"
    "convert-parallel-loops-to-gpu),gpu-kernel-outlining",
    "LLVM": "convert-linalg-to-loops,expand-strided-metadata,lower-affine,convert-scf-to-cf,"
    "convert-to-llvm,reconcile-unrealized-casts",
}


def column(source: Path, folder: Path, binaries: Path) -> Column:
    irscope, session, output = str(binaries / "irscope"), str(folder / "run.irscope"), folder / "output"
    shares: Column = {}
    for name, passes in LOWERINGS.items():
        measure([irscope, "record", str(source), "-p", f"{TO_BUFFERS},{passes}", "-o", session], output)
        measure([irscope, "steps", session, "--json"], output)
        changes = at_the_end = 0
        for step in json.loads(output.read_text()):
            if step["pass"] in re.split("[(){},]", passes):
                count = sum(len(step[key]) for key in ("inserted", "erased", "modified", "moved"))
                changes += count
                at_the_end += count * (step["kind"] == "pass")
        shares[name] = Figure(f"{at_the_end / changes:.1%}")
    return shares


if __name__ == "__main__":
    print_for_each_input(__doc__, column)
