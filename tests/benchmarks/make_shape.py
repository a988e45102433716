#!/usr/bin/env python3
"""Print a module that is extreme in one way, for scale measurements.

usage: make_shape.py SHAPE N

  results   one function that returns N tensors
  calls     a chain of N functions, each calling the next
  nest      N nested loops around one allocation
  loops     N loops on memrefs, one after another (for convert-scf-to-cf)
  dense     a constant of N megabytes
  resource  the same as a dense_resource blob
  funcs     N small functions, each with one copy
  diamond   N functions, each calling the next in both branches of an scf.if
  ifs       N scf.if ops in a row, each yielding a new buffer or the old one (for cse)
  blocks    the same as N branches between blocks
  locs      N ops, each with a call-site chain one longer than the last
  fused     N ops, each with a location that fuses the two before it
  arguments one function that updates each of N tensor arguments
  folds     a chain of N ops that fold to one constant
  globals   N different constant tensors, each written to
  users     one tensor that N ops read, and that is then written
  carried   one loop that carries N tensors
  modules   N modules, each with one function
  switch    a switch with N cases, each yielding a new buffer (for cse)
  slices    N slices inserted into one tensor, one after another
  types     N ops, each on a tensor of another size
  cycles    N loops of branches, each allocating and freeing (for cse)
  views     a chain of N views, each of the one before, and each copied (for cse)
  slots     N stack slots, all written in one branch and read after it (for mem2reg)
  callers   N calls in a row to one small function (for inline)
"""
import random
import sys
from collections.abc import Callable, Iterator

T = "tensor<8xf32>"
M = "memref<8xf32>"
Lines = Iterator[str]


def results(n: int) -> Lines:
    types = ", ".join([T] * n)
    yield f"func.func @f(%x: f32) -> ({types}) {{"
    for i in range(n):
        yield f"  %e{i} = tensor.empty() : {T}"
        yield f"  %r{i} = linalg.fill ins(%x : f32) outs(%e{i} : {T}) -> {T}"
    yield f"  return {', '.join(f'%r{i}' for i in range(n))} : {types}\n}}"


def calls(n: int) -> Lines:
    for i in range(n):
        last = f"call @f{i + 1}(%u, %x, %i) : ({T}, f32, index) -> {T}" if i + 1 < n else f"tensor.cast %u : {T} to {T}"
        yield f"func.func @f{i}(%t: {T}, %x: f32, %i: index) -> {T} {{"
        yield f"  %u = tensor.insert %x into %t[%i] : {T}\n  %r = {last}\n  return %r : {T}\n}}"


def nest(n: int) -> Lines:
    yield "func.func @f(%m: memref<8xf32>, %x: f32, %lo: index, %hi: index, %by: index) {"
    for i in range(n):
        yield f"scf.for %i{i} = %lo to %hi step %by {{"
    yield "%b = memref.alloc() : memref<8xf32>\nlinalg.fill ins(%x : f32) outs(%b : memref<8xf32>)"
    yield "memref.copy %b, %m : memref<8xf32> to memref<8xf32>"
    yield "}" * n + "\nreturn\n}"


def loops(n: int) -> Lines:
    yield "func.func @f(%m: memref<?xf32>, %x: f32, %lo: index, %hi: index, %by: index) {"
    for _ in range(n):
        yield "  scf.for %i = %lo to %hi step %by {\n    memref.store %x, %m[%i] : memref<?xf32>\n  }"
    yield "  return\n}"


def weights(megabytes: int, as_resource: bool) -> Lines:
    size = megabytes << 20
    generator = random.Random(0)
    data = "".join(generator.randbytes(1 << 20).hex() for _ in range(megabytes))
    tensor = f"tensor<{size}xi8>"
    value = "dense_resource<w>" if as_resource else f'dense<"0x{data}">'
    yield f"func.func @f(%i: index) -> i8 {{\n  %w = arith.constant {value} : {tensor}"
    yield f"  %v = tensor.extract %w[%i] : {tensor}\n  return %v : i8\n}}"
    if as_resource:
        yield f'{{-# dialect_resources: {{ builtin: {{ w: "0x04000000{data}" }} }} #-}}'


def funcs(n: int) -> Lines:
    for i in range(n):
        yield f"func.func @f{i}(%t: {T}, %x: f32, %i: index) -> ({T}, f32) {{"
        yield f"  %u = tensor.insert %x into %t[%i] : {T}\n  %e = tensor.extract %t[%i] : {T}"
        yield f"  return %u, %e : {T}, f32\n}}"


def diamond(n: int) -> Lines:
    for i in range(n):
        yield f"func.func {'private ' if i else ''}@f{i}(%t: {T}, %x: f32, %c: i1) -> {T} {{"
        yield f"  %e = tensor.empty() : {T}\n  %f = linalg.fill ins(%x : f32) outs(%e : {T}) -> {T}"
        yield f"  %u = linalg.add ins(%f, %t : {T}, {T}) outs(%f : {T}) -> {T}"
        branch = f"    %v = func.call @f{i + 1}(%u, %x, %c) : ({T}, f32, i1) -> {T}\n    scf.yield %v : {T}"
        if i + 1 < n:
            yield f"  %r = scf.if %c -> {T} {{\n{branch}\n  }} else {{\n{branch}\n  }}"
        yield f"  return {'%r' if i + 1 < n else '%u'} : {T}\n}}"


def ifs(n: int) -> Lines:
    yield f"func.func @f(%c: i1, %x: f32, %i: index, %m0: {M}) -> f32 {{"
    for i in range(n):
        yield f"  %m{i + 1} = scf.if %c -> {M} {{\n    %n = memref.alloc() : {M}"
        yield f"    memref.copy %m{i}, %n : {M} to {M}\n    scf.yield %n : {M}\n  }} else {{"
        yield f"    memref.store %x, %m{i}[%i] : {M}\n    scf.yield %m{i} : {M}\n  }}"
    yield f"  %r = memref.load %m{n}[%i] : {M}\n  return %r : f32\n}}"


def blocks(n: int) -> Lines:
    yield f"func.func @f(%c: i1, %x: f32, %i: index, %a: {M}) {{\n  cf.br ^b0(%a : {M})"
    for i in range(n):
        yield f"^b{i}(%m{i}: {M}):\n  %n{i} = memref.alloc() : {M}\n  memref.copy %m{i}, %n{i} : {M} to {M}"
        yield f"  cf.cond_br %c, ^t{i}, ^b{i + 1}(%m{i} : {M})"
        yield f"^t{i}:\n  memref.store %x, %n{i}[%i] : {M}\n  cf.br ^b{i + 1}(%n{i} : {M})"
    yield f"^b{n}(%m{n}: {M}):\n  memref.copy %m{n}, %a : {M} to {M}\n  return\n}}"


def located(n: int, location: Callable[[int], str]) -> Lines:
    yield '#l0 = loc("model.py":1:1)\n#l1 = loc("model.py":2:1)'
    for i in range(1, n):
        yield f"#l{i + 1} = loc({location(i)})"
    yield f"func.func @f(%t0: {T}, %a: {T}) -> {T} {{"
    for i in range(n):
        yield f"  %t{i + 1} = linalg.add ins(%t{i}, %a : {T}, {T}) outs(%t{i} : {T}) -> {T} loc(#l{i + 1})"
    yield f"  return %t{n} : {T}\n}}"


def arguments(n: int) -> Lines:
    yield f"func.func @f(%x: f32, %i: index, {', '.join(f'%t{i}: {T}' for i in range(n))}) -> f32 {{"
    yield "  %s0 = arith.constant 0.0 : f32"
    for i in range(n):
        yield f"  %u{i} = tensor.insert %s{i} into %t{i}[%i] : {T}\n  %e{i} = tensor.extract %t{i}[%i] : {T}"
        yield f"  %f{i} = tensor.extract %u{i}[%i] : {T}\n  %s{i + 1} = arith.maximumf %e{i}, %f{i} : f32"
    yield f"  return %s{n} : f32\n}}"


def folds(n: int) -> Lines:
    yield "func.func @f() -> i64 {\n  %v0 = arith.constant 1 : i64\n  %k = arith.constant 3 : i64"
    for i in range(n):
        yield f"  %v{i + 1} = arith.addi %v{i}, %k : i64"
    yield f"  return %v{n} : i64\n}}"


def constants(n: int) -> Lines:
    yield "func.func @f(%s0: f32, %i: index, %j: index) -> f32 {"
    for i in range(n):
        yield f"  %c{i} = arith.constant dense<[{i}.0, 1.0]> : tensor<2xf32>"
        yield f"  %u{i} = tensor.insert %s{i} into %c{i}[%i] : tensor<2xf32>"
        yield f"  %s{i + 1} = tensor.extract %u{i}[%j] : tensor<2xf32>"
    yield f"  return %s{n} : f32\n}}"


def users(n: int) -> Lines:
    yield f"func.func @f(%t: {T}, %s0: f32, %i: index) -> {T} {{"
    for i in range(n):
        yield f"  %e{i} = tensor.extract %t[%i] : {T}\n  %s{i + 1} = arith.subf %e{i}, %s{i} : f32"
    yield f"  %u = tensor.insert %s{n} into %t[%i] : {T}\n  return %u : {T}\n}}"


def carried(n: int) -> Lines:
    types = ", ".join([T] * n)
    yield f"func.func @f(%x: f32) -> ({types}) {{\n  %c0 = arith.constant 0 : index"
    yield "  %c1 = arith.constant 1 : index\n  %c8 = arith.constant 8 : index"
    for i in range(n):
        yield f"  %e{i} = tensor.empty() : {T}"
    firsts = ", ".join(f"%a{i} = %e{i}" for i in range(n))
    yield f"  %r:{n} = scf.for %i = %c0 to %c8 step %c1 iter_args({firsts}) -> ({types}) {{"
    for i in range(n):
        yield f"    %u{i} = tensor.insert %x into %a{i}[%i] : {T}"
    yield f"    scf.yield {', '.join(f'%u{i}' for i in range(n))} : {types}\n  }}"
    yield f"  return {', '.join(f'%r#{i}' for i in range(n))} : {types}\n}}"


def modules(n: int) -> Lines:
    for i in range(n):
        yield f"module @m{i} {{"
        yield from funcs(1)
        yield "}"


def switch(n: int) -> Lines:
    yield f"func.func @f(%k: index, %a: {M}) -> {M} {{\n  %r = scf.index_switch %k -> {M}"
    for i in range(n):
        yield f"  case {i} {{\n    %n = memref.alloc() : {M}\n    memref.copy %a, %n : {M} to {M}"
        yield f"    scf.yield %n : {M}\n  }}"
    yield f"  default {{\n    scf.yield %a : {M}\n  }}\n  return %r : {M}\n}}"


def slices(n: int) -> Lines:
    whole = f"tensor<{8 * n}xf32>"
    yield f"func.func @f(%t0: {whole}, %s: {T}) -> {whole} {{"
    for i in range(n):
        yield f"  %t{i + 1} = tensor.insert_slice %s into %t{i}[{8 * i}] [8] [1] : {T} into {whole}"
    yield f"  return %t{n} : {whole}\n}}"


def types(n: int) -> Lines:
    yield "func.func @f(%s0: f32) -> f32 {\n  %i = arith.constant 0 : index"
    for i in range(n):
        own = f"tensor<{i % 64 + 1}x{i // 64 + 1}xf32>"
        yield f"  %e{i} = tensor.empty() : {own}\n  %f{i} = linalg.fill ins(%s{i} : f32) outs(%e{i} : {own}) -> {own}"
        yield f"  %s{i + 1} = tensor.extract %f{i}[%i, %i] : {own}"
    yield f"  return %s{n} : f32\n}}"


def cycles(n: int) -> Lines:
    yield f"func.func @f(%a: {M}) {{\n  %no = arith.constant false\n  %yes = arith.constant true"
    yield "  cf.br ^b0(%yes : i1)"
    for i in range(n):
        yield f"^b{i}(%again{i}: i1):\n  %n{i} = memref.alloc() : {M}\n  memref.copy %a, %n{i} : {M} to {M}"
        yield f"  cf.br ^f{i}\n^f{i}:\n  memref.dealloc %n{i} : {M}"
        yield f"  cf.cond_br %again{i}, ^b{i}(%no : i1), ^b{i + 1}(%yes : i1)"
    yield f"^b{n}(%end: i1):\n  return\n}}"


def views(n: int) -> Lines:
    yield f"func.func @f(%v0: {M}, %out: {M}) {{"
    for i in range(n):
        yield f"  %v{i + 1} = memref.reinterpret_cast %v{i} to offset: [0], sizes: [8], strides: [1] : {M} to {M}"
        yield f"  memref.copy %v{i + 1}, %out : {M} to {M}"
    yield "  return\n}"


def slots(n: int) -> Lines:
    yield "func.func @f(%c: i1, %x: f32, %y: f32) -> f32 {"
    for i in range(n):
        yield f"  %s{i} = memref.alloca() : memref<f32>\n  memref.store %x, %s{i}[] : memref<f32>"
    yield "  cf.cond_br %c, ^write, ^read\n^write:"
    for i in range(n):
        yield f"  memref.store %y, %s{i}[] : memref<f32>"
    yield "  cf.br ^read\n^read:\n  %sum0 = arith.addf %x, %y : f32"
    for i in range(n):
        yield f"  %v{i} = memref.load %s{i}[] : memref<f32>\n  %sum{i + 1} = arith.addf %sum{i}, %v{i} : f32"
    yield f"  return %sum{n} : f32\n}}"


def callers(n: int) -> Lines:
    yield f"func.func private @set(%t: {T}, %x: f32, %i: index) -> {T} {{"
    yield f"  %r = tensor.insert %x into %t[%i] : {T}\n  return %r : {T}\n}}"
    yield f"func.func @f(%t0: {T}, %x: f32, %i: index) -> {T} {{"
    for i in range(n):
        yield f"  %t{i + 1} = call @set(%t{i}, %x, %i) : ({T}, f32, index) -> {T}"
    yield f"  return %t{n} : {T}\n}}"


SHAPES: dict[str, Callable[[int], Lines]] = {
    "results": results,
    "calls": calls,
    "nest": nest,
    "loops": loops,
    "dense": lambda n: weights(n, as_resource=False),
    "resource": lambda n: weights(n, as_resource=True),
    "funcs": funcs,
    "diamond": diamond,
    "ifs": ifs,
    "blocks": blocks,
    "locs": lambda n: located(n, lambda i: f'callsite("layer{i}"("model.py":{i + 2}:1) at #l{i})'),
    "fused": lambda n: located(n, lambda i: f'fused<"f{i}">[#l{i}, #l{i - 1}]'),
    "arguments": arguments,
    "folds": folds,
    "globals": constants,
    "users": users,
    "carried": carried,
    "modules": modules,
    "switch": switch,
    "slices": slices,
    "types": types,
    "cycles": cycles,
    "views": views,
    "slots": slots,
    "callers": callers,
}

if __name__ == "__main__":
    if len(sys.argv) != 3 or sys.argv[1] not in SHAPES or not sys.argv[2].isdigit():
        sys.exit(__doc__)
    for line in SHAPES[sys.argv[1]](int(sys.argv[2])):
        print(line)
