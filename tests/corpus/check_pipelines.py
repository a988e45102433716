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

# Where MLIR 22.1.8 really changes what a part does on ordinary arguments, as "file part".
MISCOMPILED: set[str] = set()


def counted(name: str, verdict: dict[str, object]) -> collections.Counter[str]:
    kind = "differs on unusual arguments" if verdict["condition"] else str(verdict["verdict"])
    if kind != "same":
        print(f"{kind} {name}: {verdict['explanation']}", flush=True)
    assert kind != "differs" or name in MISCOMPILED, f"{name}: a difference that nobody has examined"
    return collections.Counter({kind: 1, "verdicts": 1})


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
    is_decided = is_lit or totals["unknown"] * 10 <= totals["verdicts"]
    return 0 if is_decided and totals["same"] and not totals["failures"] else 1


if __name__ == "__main__":
    sys.exit(main())
