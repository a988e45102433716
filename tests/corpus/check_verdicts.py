#!/usr/bin/env python3
"""Tests `irscope check` and `irscope compare` on the folder that IRSCOPE_CORPUS names.

usage: check_verdicts.py IRSCOPE CHECK [FILE...]

Each check takes a sample, unless IRSCOPE_WHOLE_CORPUS is set.
"""

import collections
import functools
import json
import os
import random
import re
import resource
import subprocess
import sys
import time
from pathlib import Path

from check_corpus import LLVM, OPT, SKIPPED, Session, run, sweep

WHOLE = bool(os.environ.get("IRSCOPE_WHOLE_CORPUS"))
BUFFERIZE = "one-shot-bufferize{bufferize-function-boundaries function-boundary-type-conversion=identity-layout-map}"
THROUGH_DEALLOCATION = (
    "convert-elementwise-to-linalg,linalg-fuse-elementwise-ops,eliminate-empty-tensors,"
    "one-shot-bufferize{bufferize-function-boundaries},canonicalize,cse,"
    "func.func(buffer-hoisting,buffer-loop-hoisting),buffer-deallocation-pipeline"
)
TO_LLVM = (
    "builtin.module(convert-bufferization-to-memref,func.func(convert-linalg-to-loops,convert-vector-to-scf),"
    "expand-strided-metadata,lower-affine,convert-scf-to-cf,convert-vector-to-llvm,convert-math-to-llvm,"
    "convert-math-to-libm,convert-to-llvm,reconcile-unrealized-casts)"
)
RUNNER = [
    "mlir-runner-22",
    "-O0",
    "--entry-point-result=void",
    f"--shared-libs={LLVM}/lib/libmlir_runner_utils.so,{LLVM}/lib/libmlir_c_runner_utils.so",
]
EXIT_CODES = {"same": 0, "differs": 6, "unknown": 7}
MUTANTS_OF_A_KIND = 3 if WHOLE else 1
MOST_KIBIBYTES = 4 << 20

# Where MLIR 22.1.8 really changes what a case does, and a word of the explanation.
MISCOMPILED = {
    "convert_forall_to_loops--convert_forall_multiple_results": "one-shot-bufferize",
    "scf-one-shot-bufferize-analysis--out_of_order_parallel_write": "one-shot-bufferize",
    "linalg-transform-op-fuse-into-containing--__transform_main": "one-shot-bufferize",
    "affine-loop-fusion-inner--fusion_inner_long": "buffer-loop-hoisting",
    "affine-access-analysis--tiled": "buffer-loop-hoisting",
}
# With the preset `full` only: fusion interleaves the calls that two linalg ops make.
MISCOMPILED_BY_FUSION = {"linalg-fusion-elementwise-ops--generic_index_op2": "FuseElementwiseOps"}


def verdict_of(session, *options):
    done = run(sys.argv[1], "check", session.file, "--json", *options)
    assert done.returncode in EXIT_CODES.values(), f"exit {done.returncode}: {done.stderr}"
    verdict = json.loads(done.stdout)
    assert done.returncode == EXIT_CODES[verdict["verdict"]]
    assert "crashes" not in verdict["explanation"] and "crashed while" not in verdict["explanation"], verdict["explanation"]
    return verdict


def check_preset(path, preset):
    session = Session(path, "--preset", preset)
    verdict = verdict_of(session, "--timeout", 10 if WHOLE else 4)
    said = verdict["explanation"]
    if verdict["verdict"] != "same":
        print(f"{verdict['verdict']} {path.parent.name}/{path.name}: {said}", flush=True)
    known = (MISCOMPILED | (MISCOMPILED_BY_FUSION if preset == "full" else {})).get(path.stem)
    if verdict["verdict"] == "differs":
        assert known and known in said, "a difference that nobody has examined"
    else:
        assert not known or verdict["verdict"] == "unknown", "a known miscompile was missed"
    if session.recorded.returncode and verdict["verdict"] == "unknown":
        return collections.Counter({"pipelines that do not finish": 1})
    return collections.Counter({verdict["verdict"]: 1, "verdicts": 1, "proves little": verdict["proves_little"]})


def output_of(text):
    """What mlir-runner prints, without addresses; None if it cannot be built or is slow."""
    lowered = run(OPT, "--pass-pipeline=" + TO_LLVM, stdin=text)
    if lowered.returncode:
        return None
    entry = "main" if "@main(" in text else "entry"
    # glibc then overwrites what is new and what is freed, so that reading either shows.
    environment = os.environ | {"MALLOC_PERTURB_": "165", "GLIBC_TUNABLES": "glibc.malloc.tcache_count=0"}
    try:
        done = subprocess.run(
            [*RUNNER, "-e", entry], input=lowered.stdout.encode(), capture_output=True, timeout=3, env=environment
        )
    except subprocess.TimeoutExpired:
        return None
    return done.returncode, re.sub(rb"0x[0-9a-f]+", b"", done.stdout)


def allocations_in(lines):
    pattern = re.compile(r"(\s*)(%\w+) = memref\.alloc\(\).* : (memref<.*>)$")
    return [(at, *found.groups()) for at, line in enumerate(lines) if (found := pattern.match(line))]


def end_of_block(lines, at, indent):
    return next(end for end in range(at + 1, len(lines)) if not lines[end].startswith(indent))


def dropped_copies(lines):
    for at, line in enumerate(lines):
        if line.lstrip().startswith(("memref.copy ", "linalg.copy ")):
            yield f"drop the copy on line {at + 1}", lines[:at] + lines[at + 1 :]


def early_frees(lines):
    for at, indent, name, kind in allocations_in(lines):
        uses = [
            use
            for use in range(at + 1, end_of_block(lines, at, indent))
            if re.match(rf"{indent}[%\w].*{name}\b", lines[use])
        ]
        if uses:
            free = f"{indent}memref.dealloc {name} : {kind}"
            yield f"free {name} before line {uses[-1] + 1}", [*lines[: uses[-1]], free, *lines[uses[-1] :]]


def shared_buffers(lines):
    allocations = allocations_in(lines)
    for first, indent, kept, kind in allocations:
        end = end_of_block(lines, first, indent)
        for second, _, name, other in allocations:
            if first < second < end and kind == other:
                stop = end_of_block(lines, second, re.match(r"\s*", lines[second])[0])
                renamed = [re.sub(rf"{name}\b", kept, line) for line in lines[second + 1 : stop]]
                yield f"use {kept} for {name}", lines[:second] + renamed + lines[stop:]


def session_of_text(text, beside):
    path = Path(beside.folder.name) / "mutant.mlir"
    path.write_text(text)
    return Session(path, "--pass-pipeline", "builtin.module(strip-debuginfo)")


def check_mutations(path):
    session = Session(path, "--pass-pipeline", BUFFERIZE)
    if session.recorded.returncode:
        return collections.Counter()
    text = run(OPT, stdin=session.text("show")).stdout
    right = output_of(text)
    # One that prints a clock or unwritten memory has no one right output.
    if not right or right[0] or "@rtclock" in text or right != output_of(text):
        return collections.Counter()
    counts = collections.Counter({"programs": 1})
    lines = text.splitlines()
    for mutate in (dropped_copies, early_frees, shared_buffers):
        mutants = list(mutate(lines))
        for what, mutant in random.Random(path.name).sample(mutants, min(len(mutants), MUTANTS_OF_A_KIND)):
            output = output_of("\n".join(mutant))
            if output is None:
                continue
            changed = session_of_text("\n".join(mutant), session)
            compared = session.json("compare", changed.file)
            shows = "change" if output != right else "keep"
            counts[f"{mutate.__name__} that {shows} the runner's output: {compared['check']}"] += 1
            counts["caught"] += output != right
            assert output == right or compared["check"] == "differs", f"{what}: {compared['check_explanation']}"
    return counts


def check_model(path):
    session = Session(path, "--pass-pipeline", THROUGH_DEALLOCATION)
    assert session.recorded.returncode == 0, session.recorded.stderr[-600:]
    start = time.perf_counter()
    verdict = verdict_of(session)
    peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss
    print(f"{path.stem}: {verdict['verdict']}, by {verdict['method']}, in {time.perf_counter() - start:.1f} s", flush=True)
    assert verdict["verdict"] == "same", verdict["explanation"]
    assert peak < MOST_KIBIBYTES, f"{peak} KiB"
    counts = collections.Counter({"same": 1, "verdicts": 1})
    if path.stem == "bert":
        mutants = list(dropped_copies(run(OPT, stdin=session.text("show")).stdout.splitlines()))
        assert mutants, "it has no copy to drop"
        for what, mutant in mutants if WHOLE else random.Random(0).sample(mutants, 1):
            changed = session_of_text("\n".join(mutant), session)
            assert session.json("compare", changed.file)["check"] == "differs", what
            counts["dropped copies caught in bert"] += 1
    return counts


def has_main(path):
    return re.search(r"func\.func @(main|entry)\(\) *\{", path.read_text())


# A check, its folder, which files it takes, and its sample of those.
CHECKS = {
    "default": (functools.partial(check_preset, preset="default"), "cases", bool, lambda paths: paths[::6]),
    "full": (functools.partial(check_preset, preset="full"), "cases", bool, lambda paths: paths[3::6]),
    "mutations": (check_mutations, "cases", has_main, lambda paths: paths[::6]),
    "models": (check_model, "models", bool, lambda paths: [p for p in paths if p.stem in ("bert", "lenet")]),
}


def main():
    corpus = os.environ.get("IRSCOPE_CORPUS")
    if not corpus:
        print("Skipped: IRSCOPE_CORPUS does not name a corpus.")
        return SKIPPED
    check, folder, takes, sample = CHECKS[sys.argv[2]]
    paths = sorted(filter(takes, (Path(corpus) / folder).rglob("*.mlir")))
    paths = [Path(name) for name in sys.argv[3:]] or (paths if WHOLE else sample(paths))
    totals = sweep(check, paths)
    # A sample has a short time limit, which a slow machine meets more often.
    is_decided = (totals["same"] + totals["differs"]) * 100 >= totals["verdicts"] * (90 if WHOLE else 75)
    return 0 if is_decided and totals["verdicts"] + totals["caught"] and not totals["failures"] else 1


if __name__ == "__main__":
    sys.exit(main())
