#!/usr/bin/env bash
# Installs irscope, moves the installed tree, and builds a plugin and a compiler against it.
#
#   check.sh BUILD_FOLDER CXX_COMPILER
set -euo pipefail
here="$(realpath "$(dirname "$0")")"
work="$(mktemp -d)"
trap 'rm -rf "$work"' EXIT

cmake --install "$1" --prefix "$work/first" >/dev/null
cd "$work"
mv first prefix
cmake -S "$here" -B toy -DCMAKE_PREFIX_PATH="$work/prefix" -DCMAKE_CXX_COMPILER="$2" >/dev/null
cmake --build toy --parallel 2

irscope=prefix/bin/irscope
passes='toy-simplify,one-shot-bufferize{bufferize-function-boundaries}'
plugins=(--load-dialect-plugin=toy/libtoy-plugin.so --load-pass-plugin=toy/libtoy-plugin.so)
"$irscope" record "$here/toy.mlir" -o plugin.irscope --audit "${plugins[@]}" -p "$passes"
toy/toy-compiler "$here/toy.mlir" "$passes" embedded.irscope >/dev/null
mlir-opt-22 "$here/toy.mlir" "${plugins[@]}" --pass-pipeline="builtin.module($passes)" >expected.mlir

for session in plugin.irscope embedded.irscope; do
  "$irscope" show "$session" | mlir-opt-22 "${plugins[@]}" | diff - expected.mlir
  "$irscope" steps "$session" >steps.txt
  grep 'DoubleNegation on toy.negate' steps.txt
  grep 'Bufferize toy.negate' steps.txt
  "$irscope" report "$session" >report.txt
  grep 'tensor.extract on line 5 still reads .* which toy.negate on line [24]' report.txt
done

# MLIR's order of work depends on addresses.
steps() { "$irscope" steps "$1" --json | jq 'map([.pass, .kind, .name, .function, (.inserted, .erased | length)]) | sort'; }

# With static MLIR the steps are the same, and either way a crash leaves them.
ldd toy/toy-compiler-static | grep libMLIR && exit 1
lowering="$passes,canonicalize,func.func(buffer-loop-hoisting,convert-linalg-to-loops),convert-scf-to-cf,convert-to-llvm"
for compiler in toy-compiler toy-compiler-static; do
  for input in toy ../cases/hoisting; do
    "toy/$compiler" "$here/$input.mlir" "$lowering" steps.irscope
    steps steps.irscope
  done >"$compiler.txt"
  (ulimit -c 0 && "toy/$compiler" "$here/../cases/crash-in-bufferize.mlir" "$passes" crash.irscope) && exit 1
  "$irscope" report crash.irscope --json | jq --exit-status '.status == "crashed"'
  rm crash.irscope
done
diff toy-compiler.txt toy-compiler-static.txt

"$irscope" capture -o runs -- mlir-opt-22 "$here/toy.mlir" "${plugins[@]}" --pass-pipeline="builtin.module($passes)" |
  diff - expected.mlir
"$irscope-opt" "$here/toy.mlir" "${plugins[@]}" --pass-pipeline="builtin.module($passes)" | diff - expected.mlir
for session in runs/0001-toy.irscope toy.irscope; do
  diff <(steps "$session") <(steps plugin.irscope)
done

# A tool with static MLIR and one call of irscope's is a worker, and still an opt tool.
ldd toy/toy-opt-static | grep libMLIR && exit 1
toy/toy-opt-static "$here/toy.mlir" --pass-pipeline="builtin.module($passes)" | diff - expected.mlir
tool=(--compiler toy/toy-opt-static)
"$irscope" record "$here/toy.mlir" -o tool.irscope --audit "${tool[@]}" -p "$passes"
diff <(steps tool.irscope) <(steps plugin.irscope)
"$irscope" where tool.irscope --step 1 "${tool[@]}" | grep DoubleNegation
"$irscope" fork tool.irscope --skip 1 -o skipped.irscope "${tool[@]}"

# What the toy ops do to buffers is known from their interfaces alone.
holds() { # COMMAND INPUT PASSES CONDITION
  "$irscope" record "$here/$2.mlir" -o facts.irscope --audit "${plugins[@]}" -p "$3"
  "$irscope" "$1" facts.irscope --json | tee facts.json | jq --exit-status "$4" || {
    cat facts.json
    exit 1
  }
}
holds report buffers toy-simplify '.totals | [.allocations, .copies, .peak_bytes] == [2, 0, 256]'
holds report buffers toy-simplify '[.findings[] | [.kind, .function]] == [["leak", "threads"]]'
holds aliases buffers toy-simplify 'any(.values == ["%a", "%part"])'
holds report buffers toy-hoist '.totals.peak_bytes == 64 and any(.findings[]; .kind == "hoisted-past-parallel")'
holds report toy toy-bufferize '.totals.copies > 0 and
  .totals.copies == ([.inserted[] | select(.name == "toy.move" and .cause != "unknown")] | length)'

# A session opens without the plugin that made it.
rm -r toy
"$irscope" plugin.irscope --screenshot plugin.png
"$irscope" embedded.irscope --screenshot embedded.png
"$irscope" --lesson conflict --screenshot lesson.png
