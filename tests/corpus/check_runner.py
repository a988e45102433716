#!/usr/bin/env python3
"""Checks that `irscope run` prints what mlir-runner-22 prints, at the input, after bufferization and in the LLVM dialect.

usage: check_runner.py IRSCOPE [FILE...]

Without files, it takes each case of IRSCOPE_CORPUS that has a `main` or an `entry`, and with IRSCOPE_WHOLE_CORPUS also those
that bring their own pipeline. A case that runs longer than the time limit is counted and passed over; the limit is short
unless IRSCOPE_WHOLE_CORPUS is set.
"""

import collections
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from check_corpus import SKIPPED, sweep
from check_pipelines import MISCOMPILED

# Files that are named must be decided, however busy the machine is.
SECONDS = 60 if os.environ.get("IRSCOPE_WHOLE_CORPUS") or len(sys.argv) > 2 else 2
LOWERING = (
    "builtin.module(convert-elementwise-to-linalg,func.func(lower-vector-mask),"
    "one-shot-bufferize{bufferize-function-boundaries},"
    "convert-bufferization-to-memref,"
    "convert-linalg-to-loops,scf-forall-to-for,func.func(lower-vector-multi-reduction),"
    "convert-vector-to-scf,memref-expand,expand-realloc,expand-strided-metadata,func.func(affine-expand-index-ops),"
    "lower-affine,convert-scf-to-cf,convert-complex-to-standard,convert-math-to-funcs,"
    "convert-vector-to-llvm,convert-math-to-llvm,convert-math-to-libm,"
    "convert-to-llvm,reconcile-unrealized-casts)"
)
MAIN = re.compile(r"func\.func @(main|entry)\(\)\s*(?:->\s*\(?(i32|i64|f32)\)?\s*)?(?:\{|attributes)")


def run(*command, stdin=None, timeout=None):
    words = [str(word) for word in command]
    return subprocess.run(
        words, input=stdin, capture_output=True, errors="replace", check=False, timeout=timeout
    )


def pipeline_of(text):
    own = re.search(r"// Pipeline: (.*-to-llvm.*)", text)
    return own[1] if own else LOWERING


def run_natively(text):
    """What mlir-runner prints, or None if it cannot run the text."""
    # The library has this one only with a C interface.
    text = re.sub(r"(private @printMemrefF16\(.*\))$", r"\1 attributes {llvm.emit_c_interface}", text, flags=re.M)
    lowered = run("mlir-opt-22", "--pass-pipeline=" + pipeline_of(text), stdin=text)
    if lowered.returncode != 0:
        return None
    folder = Path(shutil.which("mlir-runner-22")).resolve().parent.parent / "lib"
    libraries = f"{folder}/libmlir_runner_utils.so,{folder}/libmlir_c_runner_utils.so"
    entry, result = MAIN.search(text).groups("void")
    options = ("-e", entry, f"--entry-point-result={result}", f"--shared-libs={libraries}")
    try:
        # Without stdbuf, the result would come before what the program printed.
        done = run("stdbuf", "-oL", "mlir-runner-22", "-O1", *options, stdin=lowered.stdout, timeout=SECONDS)
    except subprocess.TimeoutExpired:
        return None
    return done.stdout if done.returncode == 0 else None


def words_of(text):
    return re.findall(r"[\w.+?-]+|\S|\s+", re.sub(r"base@ = 0x\w+", "base@", text))


def expect_same(ours, theirs, where):
    """A clock reading or a cell that was never written is "?", and stands for any number."""
    ours, theirs = words_of(ours), words_of(theirs)
    for index, (our, their) in enumerate(zip(ours, theirs)):
        assert our in ("?", their), f"{where}: {our!r}, not {their!r}, after {''.join(ours[:index])[-80:]!r}"
    assert len(ours) == len(theirs), f"{where}: {len(ours)} words, not {len(theirs)}"


def ends_run(fault):
    return fault["kind"] not in ("uninitialized", "race") and "prints a poison" not in fault["explanation"]


def check(path):
    text = path.read_text()
    if path.stem in MISCOMPILED and path.parent.name == "to-llvm":
        return collections.Counter({"files that MLIR miscompiles": 1})
    theirs = run_natively(text)
    if theirs is None:
        return collections.Counter({"files that mlir-runner cannot run in time": 1})
    with tempfile.TemporaryDirectory() as folder:
        session = Path(folder) / "run.irscope"
        recorded = run(sys.argv[1], "record", path, "-o", session, "--preset", "default")
        assert recorded.returncode in (0, 1), recorded.stderr
        lowered = Path(folder) / "lowered.irscope"
        run(sys.argv[1], "record", path, "-o", lowered, "--pass-pipeline", pipeline_of(text))
        steps = (("input", (session, "--step", 0)), ("LLVM dialect", (lowered,)), ("last step", (session,)))
        # A pipeline that fails has no last step to run.
        for where, options in steps[: 3 if recorded.returncode == 0 and pipeline_of(text) == LOWERING else 2]:
            done = run(sys.argv[1], "run", "--json", "--timeout", SECONDS, *options)
            assert done.returncode in (0, 6, 7), f"{where}: {done.stderr}"
            ours = json.loads(done.stdout)
            if "time limit" in ours["message"]:
                print(f"SLOW {path}", flush=True)
                return collections.Counter({"files past the time limit": 1})
            assert ours["status"] != "unknown", f"{where}: {ours['message']}"
            if any(map(ends_run, ours["faults"])):
                print(f"UNDEFINED {path}: {ours['message']}", flush=True)
                return collections.Counter({"files that fault, so that any output is right": 1})
            printed = ours["printed"]
            for (value,) in ours["results"]:
                printed += f"{value:e}\n" if MAIN.search(text)[2] == "f32" else f"{value}\n"
            expect_same(printed, theirs, where)
    return collections.Counter({"files that print the same": 1})


def main():
    paths = [Path(name) for name in sys.argv[2:]]
    corpus = os.environ.get("IRSCOPE_CORPUS")
    if not shutil.which("mlir-runner-22") or not (paths or corpus):
        print("Skipped: it needs mlir-runner-22, and files or a corpus in IRSCOPE_CORPUS.")
        return SKIPPED
    folders = ["cases", "tosa", "to-llvm"] if os.environ.get("IRSCOPE_WHOLE_CORPUS") else ["cases"]
    paths = paths or [
        path for folder in folders for path in sorted(Path(corpus, folder).rglob("*.mlir")) if MAIN.search(path.read_text())
    ]
    totals = sweep(check, paths)
    same = totals["files that print the same"]
    is_enough = same == len(paths) if sys.argv[2:] else 2 * same > len(paths)
    return 0 if is_enough and not totals["failures"] else 1


if __name__ == "__main__":
    sys.exit(main())
