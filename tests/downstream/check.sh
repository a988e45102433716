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
toy/toy-compiler "$here/toy.mlir" "$passes" embedded.irscope
mlir-opt-22 "$here/toy.mlir" "${plugins[@]}" --pass-pipeline="builtin.module($passes)" >expected.mlir

for session in plugin.irscope embedded.irscope; do
  "$irscope" show "$session" | mlir-opt-22 "${plugins[@]}" | diff - expected.mlir
  "$irscope" steps "$session" >steps.txt
  grep 'DoubleNegation on toy.negate' steps.txt
  grep 'Bufferize toy.negate' steps.txt
  "$irscope" report "$session" >report.txt
  grep 'tensor.extract on line 5 still reads .* which toy.negate on line [24]' report.txt
done
# A session opens without the plugin that made it.
rm -r toy
"$irscope" plugin.irscope --screenshot plugin.png
"$irscope" embedded.irscope --screenshot embedded.png
"$irscope" --lesson conflict --screenshot lesson.png
