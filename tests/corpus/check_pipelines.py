#!/usr/bin/env python3
"""Tests `irscope check` on inputs that bring their own pipeline, in the folder that IRSCOPE_CORPUS names.

usage: check_pipelines.py IRSCOPE CHECK [FILE...]

`lowered` takes programs from TOSA or to the LLVM dialect, and `lit` each part of MLIR's own tests.
Each takes a sample, unless IRSCOPE_WHOLE_CORPUS is set.
"""

import collections
import os
import re
import sys
from pathlib import Path

from check_corpus import SKIPPED, Session, sweep
from check_verdicts import WHOLE, verdict_of

# Where MLIR 22.1.8 really changes what a file or a part of one does on ordinary arguments.
MISCOMPILED = {
    "buddy-mlir--next-rope": "after affine-loop-fusion it prints what was never written",
    "affine--affine-data-copy 5": "the copy reads past the end of a row",
    "affine--loop-fusion-4 9": "a producer that updates in place runs twice",
    "affine--loop-fusion-4 10": "a producer that updates in place runs twice",
    "linalg--decompose-ops 4": "the second result loses its destination's old value",
    "linalg--promotion_options 1": "a full tile meets a partial one",
    "linalg--tile-softmax 1": "softmax is tiled along the dimension that it reduces",
    "linalg--tile-softmax 3": "softmax is tiled along the dimension that it reduces",
    "linalg--transform-op-fuse-into-containing 3": "a fill is fused into a loop that covers only part of it",
    "linalg--transform-op-fuse-into-containing 4": "a fill is fused into a loop that covers only part of it",
    "linalg--transform-op-hoist-pad 5": "a hoisted pad is sliced at its source's offset",
    "linalg--transform-op-multitile-sizes 3": "the sizes divide by zero for a small matrix",
    "linalg--transform-op-pad-tiling-interface 4": "the result gets the size of a loop",
    "linalg--transform-op-pad-tiling-interface-multiple-of 3": "the result gets the size of a loop",
    "linalg--transform-op-pad-tiling-interface-multiple-of 8": "an input that is wider than the output needs gets a negative pad",
    "scf--for-loop-peeling-front 4": "the first iteration of a loop with none is run",
    "scf--parallel-loop-tiling-inbound-check 1": "the bounds check multiplies by the step twice",
    **{f"scf--uplift-while {part}": "the last value of a loop with no iterations is one step before its start" for part in (1, 2, 3, 5)},
    **{f"scf--uplift-while {part}": "a loop with no iterations becomes an scf.for with the step 0" for part in (4, 6)},
    "scf--transform-op-take-assumed-branch 3": "the schedule assumes a branch that is not always taken",
    "tensor--transform-op-casting 1": "the schedule casts to a size that the value does not have",
    "tensor--transform-op-casting 2": "the schedule casts to a size that the value does not have",
    **{f"vector--scalar-vector-transfer-to-memref {part}": "an extract that gives poison becomes a load out of bounds" for part in (2, 11, 12)},
    **{f"vector--scalar-vector-transfer-to-memref {part}": "a write that may be out of bounds becomes a plain store" for part in (5, 8)},
    "vector--vector-rewrite-narrow-types 1": "a shift by the whole width gives poison",
    "vector--vector-transfer-full-partial-split-copy-transform 1": "a read that starts out of bounds gets a negative size",
    "vector--vector-transfer-full-partial-split-copy-transform 2": "a partial write slices its scratch buffer at the destination's indices",
    "vector--vector-transfer-full-partial-split-copy-transform 3": "a partial write slices its scratch buffer at the destination's indices",
}


def counted(name: str, verdict: dict[str, object]) -> collections.Counter[str]:
    kind = "differs on unusual arguments" if verdict["condition"] else str(verdict["verdict"])
    if kind != "same":
        print(f"{kind} {name}: {verdict['explanation']}", flush=True)
    is_unexamined = kind == "differs" and name not in MISCOMPILED
    return collections.Counter({kind: 1, "verdicts": 1, "failures": int(is_unexamined)})


def check_lowered(path: Path) -> collections.Counter[str]:
    pipeline = re.findall(r"// Pipeline: (.*)", path.read_text())[0]
    session = Session(path, "--pass-pipeline", pipeline)
    assert session.recorded.returncode == 0, session.recorded.stderr[-600:]
    return counted(path.stem, verdict_of(session))


def check_lit(path: Path) -> collections.Counter[str]:
    counts: collections.Counter[str] = collections.Counter()
    parts = len(re.findall(r"^\s*// -----\s*$", path.read_text(), flags=re.M)) + 1
    for part in range(1, parts + 1 if WHOLE else 2):
        session = Session(path, "--run-line", 1, *(["--split", part] if parts > 1 else []))
        if session.recorded.returncode:
            counts["parts that are not recorded"] += 1
        else:
            counts += counted(f"{path.stem} {part}", verdict_of(session, "--timeout", 4))
    return counts


def main() -> int:
    corpus = os.environ.get("IRSCOPE_CORPUS")
    if not corpus:
        print("Skipped: IRSCOPE_CORPUS does not name a corpus.")
        return SKIPPED
    is_lit = sys.argv[2] == "lit"
    paths = sorted(path for folder in (["lit"] if is_lit else ["tosa", "to-llvm"]) for path in Path(corpus, folder).glob("*.mlir"))
    # These have the sizes of a language model.
    sample = [path for path in paths if not re.search("next-|subgraph|sgemm", path.name)][::4]
    totals = sweep(check_lit if is_lit else check_lowered, [Path(name) for name in sys.argv[3:]] or (paths if WHOLE else sample))
    is_decided = is_lit or totals["unknown"] * (10 if WHOLE else 4) <= totals["verdicts"]
    return 0 if is_decided and totals["same"] and not totals["failures"] else 1


if __name__ == "__main__":
    sys.exit(main())
