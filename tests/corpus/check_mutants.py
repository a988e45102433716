#!/usr/bin/env python3
"""Counts how many small changes to the corpus `irscope compare` catches.

usage: check_mutants.py IRSCOPE LEVEL [FILE...]

LEVEL is `tensors`, `memrefs` or `llvm`. Each case is taken there, and one predicate, bound, constant, signedness
or offset is changed. A mutant counts if the two programs, lowered and run by mlir-runner-22, print other things on
arguments that this script draws by itself. It takes a sample, unless IRSCOPE_WHOLE_CORPUS is set.
"""

import collections
import functools
import math
import os
import random
import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

from check_corpus import OPT, SKIPPED, Session, run, sweep
from check_verdicts import BUFFERIZE, RUNNER, TO_LLVM, WHOLE, session_of_text

TO_BUFFERS = f"builtin.module(convert-elementwise-to-linalg,{BUFFERIZE})"
PIPELINES = {"tensors": [], "memrefs": [TO_BUFFERS], "llvm": [TO_BUFFERS, TO_LLVM]}
GUARD = "builtin.module(func.func(convert-linalg-to-loops),generate-runtime-verification)"
MUTANTS = 2
SETS = 6
MOST_ELEMENTS = 1024
MOST_CHARACTERS = 100_000
SWAPS = {
    "predicate": [("slt", "sle"), ("sgt", "sge"), ("ult", "ule"), ("ogt", "oge"), ("olt", "ole"), ("ugt", "ult"), ("eq", "ne")],
    "signedness": [("extsi", "extui"), ("sitofp", "uitofp"), ("maxsi", "maxui"), ("divsi", "divui"), ("shrsi", "shrui"), ("sext", "zext"), ("sdiv", "udiv"), ("sgt", "ugt")],
}
NUMBERS = {
    "constant": r"constant[ (](?:dense<)?(-?\d+(?:\.\d+e[+-]\d+)?)\b",
    "bound": r"(?: to | step )(\d+)\b",
    "offset": r"(?:slice|subview|extract|insert)[^[]*\[(\d+)",
}
TYPE = r"(?:(tensor|memref)<((?:(?:\d+|\?)x)*))?(f32|f64|i1|i8|i16|i32|i64|index)>?"


def lowered(text: str, *pipelines: str) -> str | None:
    for pipeline in pipelines or ["builtin.module()"]:
        done = run(OPT, "--pass-pipeline=" + pipeline, stdin=text)
        if done.returncode:
            return None
        text = done.stdout
    return text


def mutants_of(text: str) -> Iterator[tuple[str, str]]:
    for kind, pairs in SWAPS.items():
        for old, new in pairs:
            for found in re.finditer(rf"\b{old}\b", text):
                yield kind, text[: found.start()] + new + text[found.end() :]
    for kind, pattern in NUMBERS.items():
        for found in re.finditer(pattern, text):
            number = found[1]
            other = f"{float(number) * 1.25 + 0.5:e}" if "." in number else str(int(number) - 1 if int(number) > 1 else int(number) + 1)
            yield kind, text[: found.start(1)] + other + text[found.end(1) :]


def literal(element: str, scale: int, draw: random.Random) -> str:
    if element == "i1":
        return draw.choice(["true", "false"])
    if element[0] == "f":
        return f"{draw.choice([draw.uniform(-scale, scale), draw.randint(-scale, scale)]):e}"
    return str(draw.randint(0, 6) if element == "index" else draw.randint(-min(scale, 127), min(scale, 127)))


def printing(name: str, kind: str, shape: str, element: str) -> str:
    if not kind:
        return f"vector.print {name} : {element}\n"
    dims = ", ".join(f"d{i}" for i in range(shape.count("x")))
    iterators = ", ".join(['"parallel"'] * shape.count("x"))
    return f"""linalg.generic {{indexing_maps = [affine_map<({dims}) -> ({dims})>],
      iterator_types = [{iterators}]}} outs({name} : memref<{shape}{element}>) {{
      ^bb0(%x: {element}): vector.print %x : {element} linalg.yield %x : {element} }}\n"""


def driver_of(name: str, arguments: list[tuple[str, str, str]], results: list[tuple[str, str, str]], draw: random.Random) -> str:
    """A module in the LLVM dialect whose @drive calls a declaration of the function once."""
    scale, size = draw.choice([2, 8, 100]), draw.choice([1, 2, 3, 5, 8, 21])

    def type_of(kind: str, shape: str, element: str) -> str:
        return f"memref<{shape}{element}>" if kind else element

    head = body = ""
    for index, (kind, shape, element) in enumerate(arguments):
        sizes = shape.replace("?", str(size))
        if kind:
            count = math.prod(map(int, re.findall(r"\d+", sizes)))
            numbers = ", ".join(literal(element, scale, draw) for _ in range(count))
            flat, whole = f"memref<{count}x{element}>", type_of(kind, sizes, element)
            dims = [int(each) for each in re.findall(r"\d+", sizes)]
            strides = [math.prod(dims[i + 1 :]) for i in range(len(dims))]
            head += f'memref.global "private" @drawn{index} : {flat} = dense<[{numbers}]>\n'
            body += f"""%g{index} = memref.get_global @drawn{index} : {flat}
              %s{index} = memref.reinterpret_cast %g{index} to offset: [0], sizes: {dims}, strides: {strides} : {flat} to {whole}
              %a{index} = memref.cast %s{index} : {whole} to {type_of(kind, shape, element)}\n"""
        else:
            body += f"%a{index} = arith.constant {literal(element, scale, draw)}{'' if element == 'i1' else ' : ' + element}\n"
    signature = f"({', '.join(type_of(*each) for each in arguments)}) -> ({', '.join(type_of(*each) for each in results)})"
    body += f"{f'%r:{len(results)} = ' if results else ''}call @{name}({', '.join(f'%a{i}' for i in range(len(arguments)))}) : {signature}\n"
    body += "".join(printing(f"%r#{index}", *each) for index, each in enumerate(results))
    body += "".join(printing(f"%a{index}", *each) for index, each in enumerate(arguments) if each[0] == "memref")
    return lowered(f"{head}func.func private @{name}{signature}\nfunc.func @drive() {{\n{body}return\n}}", TO_LLVM) or ""


def output_of(program: str, driver: str, fill: int) -> bytes | None:
    """What the two modules print as one; None if that crashes or is slow."""
    own = set(re.findall(r"llvm\.func (?:private )?(@\w+)", program))
    lines = [line for line in driver.strip().splitlines()[1:-1] if not own & set(re.findall(r"^  llvm\.func (?:private )?(@\w+)", line))]
    environment = os.environ | {"MALLOC_PERTURB_": str(fill), "GLIBC_TUNABLES": "glibc.malloc.tcache_count=0"}
    text = program.rstrip()[:-1] + "\n".join(lines) + "\n}"
    # By processor time, so that a busy machine counts the same mutants.
    limited = ["timeout", "-s", "KILL", "10", "prlimit", "--cpu=1", "--core=0", *RUNNER, "-e", "drive"]
    done = subprocess.run(limited, input=text.encode(), capture_output=True, check=False, env=environment)
    # Addresses, layouts and the signs of NaN and zero are free.
    return None if done.returncode else re.sub(rb"0x\w+|offset = \d+|strides = .*|-(?=nan|0\n)", b"", done.stdout)


def check(path: Path, level: str) -> collections.Counter[str]:
    counts: collections.Counter[str] = collections.Counter()
    source = lowered(path.read_text()) or ""
    found = re.search(r"func\.func @(\w+)\(([^()]*)\)(?: -> \(?([^(){]*)\)?)? *\{\n", source)
    text = lowered(source, *PIPELINES[level])
    rest = PIPELINES["llvm"][len(PIPELINES[level]) :]
    original = text and lowered(text, *rest)
    if not found or not text or not original or "@rtclock" in source or len(original) > MOST_CHARACTERS:
        return counts
    types = [[re.fullmatch(TYPE, each.strip()) for each in re.sub(r"%\w+: ", "", part or "").split(",") if each.strip()] for part in found.groups()[1:]]
    if not all(each and math.prod(map(int, re.findall(r"\d+", (each[2] or "").replace("?", "16")))) <= MOST_ELEMENTS for each in types[0] + types[1]):
        return counts
    arguments, results = ([(each[1] or "", each[2] or "", each[3]) for each in part if each] for part in types)
    draw = random.Random(path.name + level)
    candidates = list(mutants_of(text))
    mutants = [(kind, mutant, lowered(mutant, *rest)) for kind, mutant in draw.sample(candidates, min(len(candidates), MUTANTS))]
    if not any(native for _, _, native in mutants):
        return counts
    session = Session(path, "--pass-pipeline", "builtin.module()")
    guarded = lowered(source, TO_BUFFERS, GUARD, TO_LLVM) or original

    @functools.cache
    def trial(number: int) -> tuple[str, bytes | None]:
        """A driver, and what the original prints under it, if that stays in bounds and reads no unwritten memory."""
        driver = driver_of(found[1], arguments, results, random.Random(f"{path.name} {number}"))
        right = output_of(original, driver, 165) if driver else None
        is_defined = right is not None and all(right == output_of(guarded, driver, fill) for fill in (90, 33))
        return driver, right if is_defined else None

    for kind, mutant, native in mutants:
        if not native:
            continue
        changed = session_of_text(mutant, session)
        verdict = session.json("compare", changed.file, "--entry", found[1], "--timeout", 10)
        trials = (trial(number) for number in range(SETS if arguments else 1))
        if "itself faults" in verdict["check_explanation"] or not any(right is not None and output_of(native, driver, 165) != right for driver, right in trials):
            counts[f"mutants that native code does not show: {verdict['check']}"] += 1
            continue
        counts["mutants"] += 1
        counts["caught"] += verdict["check"] == "differs"
        if verdict["check"] != "differs":
            change = next(b for a, b in zip(text.splitlines(), mutant.splitlines()) if a != b)
            print(f"MISSED {kind} in {path.stem}: {change.strip()[:120]}: {verdict['check_explanation']}", flush=True)
    return counts


def main() -> int:
    corpus = os.environ.get("IRSCOPE_CORPUS")
    if not corpus:
        print("Skipped: IRSCOPE_CORPUS does not name a corpus.")
        return SKIPPED
    paths = sorted(Path(corpus, "cases").rglob("*.mlir"))
    totals = sweep(functools.partial(check, level=sys.argv[2]), [Path(name) for name in sys.argv[3:]] or paths[:: 1 if WHOLE else 6])
    return 0 if totals["caught"] and totals["caught"] * 100 >= totals["mutants"] * 95 and not totals["failures"] else 1


if __name__ == "__main__":
    sys.exit(main())
