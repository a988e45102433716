#!/usr/bin/env bash
# Builds the recorder from source inside the toy compiler's project, against any MLIR 21 or 22, and has
# irscope read what it records. For MLIR 21:
#
#   micromamba create -p ~/mlir-21 -c conda-forge mlir=21.1.8 llvmdev=21.1.8
#   check-source.sh build/bin/irscope ~/mlir-21 [CMAKE_OPTION...]
set -euo pipefail
here="$(realpath "$(dirname "$0")")"
irscope="$(realpath "${1:?usage: $0 IRSCOPE MLIR_PREFIX [CMAKE_OPTION...]}")"
prefix="$(realpath "$2")"
work="$(mktemp -d)"
trap 'rm -rf "$work"' EXIT
cd "$work"

cmake -S "$here" -B toy -DIRSCOPE_SOURCE="$here/../.." -DMLIR_DIR="$prefix/lib/cmake/mlir" \
  -DLLVM_DIR="$prefix/lib/cmake/llvm" "${@:3}" >/dev/null
cmake --build toy --parallel "$(nproc)"

passes='toy-simplify,one-shot-bufferize{bufferize-function-boundaries},canonicalize'
passes+=',func.func(buffer-hoisting,buffer-loop-hoisting,convert-linalg-to-loops)'
for compiler in toy/toy-compiler*; do
  for input in "$here/toy.mlir" "$here"/../cases/{conflict,hoisting,calls}.mlir; do
    "$compiler" "$input" "$passes" run.irscope >expected.mlir
    "$irscope" show run.irscope >shown.mlir
    "$compiler" shown.mlir cse again.irscope >shown-again.mlir
    "$compiler" expected.mlir cse again.irscope | diff - shown-again.mlir
    "$irscope" report run.irscope --json | jq --exit-status --compact-output \
      'select(.fallbacks == [] and .hoisting != [] and all(.inserted[]; .cause != "unknown")) | [.mlir, .totals]'
  done
done
"$irscope" run.irscope --screenshot run.png
