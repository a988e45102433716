#!/usr/bin/env python3
"""Times `irscope check` beside mlir-runner-22 -O0, in the same run, and prints a Markdown table.

An input may name its pipeline in a `// Pipeline:` line. One with no `main` must have static tensors of f32 as its arguments.
"""

import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

from benchmark import Column, Figure, measure, print_for_each_input, ratio, undisturbed

CHECKED = (
    "convert-elementwise-to-linalg,linalg-fuse-elementwise-ops,eliminate-empty-tensors,"
    "one-shot-bufferize{bufferize-function-boundaries},canonicalize,cse,"
    "func.func(buffer-hoisting,buffer-loop-hoisting),buffer-deallocation-pipeline"
)
TO_LLVM = (
    "convert-bufferization-to-memref,"
    "func.func(convert-linalg-to-loops,lower-vector-multi-reduction,convert-vector-to-scf{full-unroll}),"
    "expand-strided-metadata,lower-affine,convert-scf-to-cf,convert-vector-to-llvm,"
    "convert-math-to-llvm,convert-math-to-libm,convert-to-llvm,reconcile-unrealized-casts"
)
LLVM = Path(shutil.which("mlir-runner-22") or sys.exit("mlir-runner-22 is not on the PATH")).resolve().parents[1]
LIBRARIES = f"{LLVM}/lib/libmlir_runner_utils.so,{LLVM}/lib/libmlir_c_runner_utils.so"
REPEAT_UNTIL_SECONDS = 2
MOST_REPEATS = 15


def with_main(text: str) -> str:
    """For the peer, which can only run a `main`. It calls the first function once, and prints the seconds of that."""
    if "@main(" in text:
        return text
    name, parameters, result = re.findall(r"func\.func (@\w+)\((.*)\) -> (.*) \{", text)[0]
    types = re.findall(r"tensor<[^>]*>", parameters)
    fills = "".join(
        f"%e{i} = tensor.empty() : {each}\n%a{i} = linalg.fill ins(%x : f32) outs(%e{i} : {each}) -> {each}\n"
        for i, each in enumerate(types)
    )
    call = f"call {name}({', '.join(f'%a{i}' for i in range(len(types)))}) : ({', '.join(types)}) -> {result}"
    clock = "call @rtclock() : () -> f64"
    timed = f"%t0 = {clock}\n%r = {call}\n%t1 = {clock}\n%t = arith.subf %t1, %t0 : f64\nvector.print %t : f64"
    main = f"func.func @main() {{\n%x = arith.constant 0.01 : f32\n{fills}{timed}\nreturn\n}}"
    return f"{text}\nfunc.func private @rtclock() -> f64\n{main}\n"


def column(source: Path, folder: Path, binaries: Path) -> Column:
    session, lowered, output = folder / "run.irscope", folder / "lowered.mlir", folder / "output"
    irscope = str(binaries / "irscope")
    text = source.read_text()
    named = re.search(r"// Pipeline: builtin\.module\((.*)\)", text)
    checked = named[1].replace("library-paths=", f"library-paths={source.resolve().parent}/") if named else CHECKED
    measure([irscope, "record", str(source), "-o", str(session), "-p", checked], output)
    whole = folder / "whole.mlir"
    whole.write_text(with_main(text))
    pipeline = f"--pass-pipeline=builtin.module({checked}{'' if 'to-llvm' in checked else ',' + TO_LLVM})"
    runner = ["mlir-runner-22", "-O0", "--entry-point-result=void", f"--shared-libs={LIBRARIES}"]
    commands = (
        ["mlir-opt-22", str(whole), pipeline, "-o", str(lowered)],
        [*runner, str(lowered)],
        [irscope, "check", str(session)],
        [irscope, "run", str(session)],
    )
    rounds = [[measure(command, output) for command in commands]]
    while len(rounds) < MOST_REPEATS and sum(r[1].seconds for r in rounds) < REPEAT_UNTIL_SECONDS:
        rounds.append([measure(command, output) for command in commands])
    lowering, running, checking, ours = (undisturbed(costs) for costs in zip(*rounds))
    profile = Figure("")
    if "@main(" not in text:
        unobserved = min(float(subprocess.check_output(commands[1])) for _ in range(5))
        profiled = json.loads(subprocess.check_output([irscope, "profile", str(session), "--run", "--json"]))
        profile = ratio(profiled["seconds"] / unobserved, 2, f"{1000 * profiled['seconds']:.0f} ms, ")
    return {
        "The total of `profile --run`, to the runner's call": profile,
        "Lowering": Figure(f"{lowering.seconds:.3f} s"),
        "One run at `-O0`": Figure(f"{running.seconds:.3f} s"),
        "`check`": Figure(f"{checking.seconds:.3f} s, {checking.kibibytes / 1024:.0f} MiB"),
        "To lowering and a run": ratio(checking.seconds / (lowering.seconds + running.seconds), 2),
        "To the run alone": ratio(checking.seconds / running.seconds, 2),
        "`run`, to the run alone": ratio(ours.seconds / running.seconds, 2),
    }


if __name__ == "__main__":
    print_for_each_input(__doc__, column)
