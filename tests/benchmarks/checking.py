#!/usr/bin/env python3
"""Times `irscope check` beside mlir-runner-22 -O0, in the same run, and prints a Markdown table.

Each input needs a `main` with no arguments.
"""

from pathlib import Path

from benchmark import Column, Figure, measure, print_for_each_input, ratio, undisturbed

CHECKED = (
    "convert-elementwise-to-linalg,linalg-fuse-elementwise-ops,eliminate-empty-tensors,"
    "one-shot-bufferize{bufferize-function-boundaries},canonicalize,cse,"
    "func.func(buffer-hoisting,buffer-loop-hoisting),buffer-deallocation-pipeline"
)
TO_LLVM = (
    "convert-bufferization-to-memref,func.func(convert-linalg-to-loops,convert-vector-to-scf),"
    "expand-strided-metadata,lower-affine,convert-scf-to-cf,convert-vector-to-llvm,"
    "convert-math-to-llvm,convert-math-to-libm,convert-to-llvm,reconcile-unrealized-casts"
)
LIBRARIES = ",".join(
    f"/usr/lib/llvm-22/lib/libmlir_{name}.so" for name in ("runner_utils", "c_runner_utils")
)
REPEAT_UNTIL_SECONDS = 20
MOST_REPEATS = 15


def column(source: Path, folder: Path, binaries: Path) -> Column:
    session, lowered, output = folder / "run.irscope", folder / "lowered.mlir", folder / "output"
    irscope = str(binaries / "irscope")
    measure([irscope, "record", str(source), "-o", str(session), "-p", CHECKED], output)
    pipeline = f"--pass-pipeline=builtin.module({CHECKED},{TO_LLVM})"
    runner = ["mlir-runner-22", "-O0", "--entry-point-result=void", f"--shared-libs={LIBRARIES}"]
    commands = (
        ["mlir-opt-22", str(source), pipeline, "-o", str(lowered)],
        [*runner, str(lowered)],
        [irscope, "check", str(session)],
    )
    rounds = [[measure(command, output) for command in commands]]
    while len(rounds) < MOST_REPEATS and sum(r[1].seconds for r in rounds) < REPEAT_UNTIL_SECONDS:
        rounds.append([measure(command, output) for command in commands])
    lowering, running, checking = (undisturbed(costs) for costs in zip(*rounds))
    return {
        "Lowering": Figure(f"{lowering.seconds:.3f} s"),
        "One run at `-O0`": Figure(f"{running.seconds:.3f} s"),
        "`check`": Figure(f"{checking.seconds:.3f} s, {checking.kibibytes / 1024:.0f} MiB"),
        "To lowering and a run": ratio(checking.seconds / (lowering.seconds + running.seconds), 2),
        "To the run alone": ratio(checking.seconds / running.seconds, 2),
    }


if __name__ == "__main__":
    print_for_each_input(__doc__, column)
