#!/usr/bin/env python3
"""Checks each op on numbers against mlir-runner-22, on values at the edges of several types.

usage: check_scalar_ops.py IRSCOPE
"""

import itertools
import subprocess
import sys
import tempfile
from pathlib import Path

INTEGERS = {
    "i1": ["0", "1"],
    "i8": ["-128", "-7", "0", "3", "127"],
    "i32": ["-2147483648", "-7", "0", "1", "5", "2147483647"],
    "i64": ["-9223372036854775808", "-7", "0", "2", "9223372036854775807"],
}
FLOATS = {
    "f16": ["-2.5", "-0.0", "0.1", "60000.0", "0x7E00"],
    "f32": ["-2.5", "-0.0", "0.0", "0.3", "3.5", "0x7F800000", "0x7FC00000"],
    "f64": ["-1.5", "0.3", "2.5", "1.0e10"],
}
SIZES = {"index": ["-7", "0", "3", "40"]}
COMPLEX = {"complex<f64>": ["[1.5, -2.0]", "[-0.25, 0.125]"]}
NUMBERS = {"f32": ["0.3", "-0.75", "2.5"], "f64": ["0.3", "1.5"]}
ORDER = "eq ne slt sle sgt sge ult ule ugt uge".split()


def names(dialect, words):
    return [f"{dialect}.{word}" for word in words.split()]


def cases():
    """The op, its types with their values, how many operands it has, its signature and its result."""
    same = ("{t}", "{t}")
    test = ("{t}", "i1")
    for op in names("arith", "addi subi muli andi ori xori maxsi maxui minsi minui shli shrsi shrui"):
        yield op, INTEGERS, 2, *same
    divisors = {"i8": ["-128", "-7", "3", "127"], "i64": ["-9", "-3", "2", "9223372036854775807"]}
    for op in names("arith", "divsi divui ceildivsi ceildivui floordivsi remsi remui"):
        yield op, divisors, 2, *same
    for op in names("math", "absi ctlz cttz ctpop"):
        yield op, INTEGERS, 1, *same
    yield "math.ipowi", {"i32": ["-3", "-1", "1", "2", "21"]}, 2, *same
    for op in names("index", "add sub mul and or xor maxs maxu mins minu shl shrs shru"):
        yield op, SIZES, 2, "", "index"
    for op in names("index", "divs divu ceildivs ceildivu floordivs rems remu"):
        yield op, {"index": ["-7", "2", "40"]}, 2, "", "index"
    for predicate in ORDER:
        yield f"arith.cmpi {predicate},", INTEGERS, 2, *test
    for predicate in "false oeq ogt oge olt ole one ord ueq ugt uge ult ule une uno true".split():
        yield f"arith.cmpf {predicate},", {"f32": FLOATS["f32"][1:]}, 2, *test
    for op in names("arith", "addf subf mulf divf remf maximumf minimumf") + ["math.copysign"]:
        yield op, FLOATS, 2, *same
    for op in names("arith", "maxnumf minnumf"):
        yield op, {"f32": ["-2.5", "0.3", "0x7FC00000"]}, 2, *same
    for op in names("math", "absf ceil floor round roundeven trunc sqrt") + ["arith.negf"]:
        yield op, FLOATS, 1, *same
    for op in names("math", "isnan isfinite"):
        yield op, FLOATS, 1, *test
    for op in names(
        "math",
        "acos acosh asin asinh atan atanh cbrt cos cosh erf erfc exp exp2 expm1 log log10 log1p log2 "
        "rsqrt sin sinh tan tanh",
    ):
        yield op, NUMBERS, 1, *same
    for op in names("math", "atan2 powf"):
        yield op, NUMBERS, 2, *same
    yield "math.fma", NUMBERS, 3, *same
    for op in names("complex", "add sub mul div pow"):
        yield op, COMPLEX, 2, *same
    for op in names("complex", "conj cos exp expm1 log log1p neg rsqrt sign sin sqrt tan tanh"):
        yield op, COMPLEX, 1, *same
    for op in names("complex", "abs angle"):
        yield op, COMPLEX, 1, "{t}", "f64"
    for op in names("complex", "eq neq"):
        yield op, COMPLEX, 2, *test
    for ops, sources, targets in (
        ("extsi extui", "i1 i8", "i32 i64"),
        ("trunci", "i32 i64", "i1 i8"),
        ("index_cast index_castui", "i8 i32", "index"),
        ("sitofp uitofp", "i1 i8 i32 i64", "f16 f32 f64"),
        ("fptosi fptoui", "f32 f64", "i8 i64"),
        ("extf", "f16 f32", "f64"),
        ("truncf", "f32 f64", "f16"),
        ("bitcast", "f32", "i32"),
    ):
        values = {source: (INTEGERS | FLOATS)[source] for source in sources.split()}
        for op, target in itertools.product(names("arith", ops), targets.split()):
            yield op, values, 1, "{t} to " + target, target


def printing(result):
    if result.startswith("complex"):
        return "".join(f"%{p} = complex.{p} %r : {result}\nvector.print %{p} : f64\n" for p in ("re", "im"))
    if result == "f16":
        return "%half = arith.extf %r : f16 to f32\n" + printing("f32").replace("%r", "%half")
    if result[0] == "f":
        # A NaN's sign is not defined.
        return (
            f"%nan = arith.cmpf uno, %r, %r : {result}\n%mark = arith.constant 777.0 : {result}\n"
            f"%shown = arith.select %nan, %mark, %r : {result}\nvector.print %shown : {result}\n"
        )
    return f"vector.print %r : {result}\n"


def function(name, op, type_, values, arity, signature, result):
    """Tries each combination of values in a loop, so that none is folded."""
    signature, result = signature.format(t=type_), result.format(t=type_)
    text = f'func.func @{name}() {{\nvector.print str "{op} {type_}\\n"\n'
    text += f"%values = memref.alloca() : memref<{len(values)}x{type_}>\n"
    dialect = "complex" if type_.startswith("complex") else "arith"
    for index, value in enumerate(values):
        text += f"%v{index} = {dialect}.constant {value} : {type_}\n"
        text += f"affine.store %v{index}, %values[{index}] : memref<{len(values)}x{type_}>\n"
    for which in range(arity):
        text += f"affine.for %i{which} = 0 to {len(values)} {{\n"
        text += f"%x{which} = affine.load %values[%i{which}] : memref<{len(values)}x{type_}>\n"
    operands = ", ".join(f"%x{which}" for which in range(arity))
    text += f"%r = {op} {operands}{signature and ' : ' + signature}\n{printing(result)}"
    return text + "}\n" * arity + "return\n}\n"


def program():
    functions = [
        (op, type_, values, *rest) for op, types, *rest in cases() for type_, values in types.items()
    ]
    calls = "".join(f"call @f{index}() : () -> ()\n" for index in range(len(functions)))
    bodies = "".join(function(f"f{index}", *each) for index, each in enumerate(functions))
    return f"{bodies}func.func @main() {{\n{calls}return\n}}\n"


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "scalar-ops.mlir"
        path.write_text(program())
        runner = Path(__file__).with_name("check_runner.py")
        sys.exit(subprocess.run([sys.executable, runner, sys.argv[1], path], check=False).returncode)
