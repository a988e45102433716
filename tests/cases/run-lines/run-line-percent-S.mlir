// Run: irscope record FILE -o S --run-line 1
// Right: Exit code 0, and the second arith.muli is removed. To lit, %S is the folder of this file, which holds run-line-percent-S-lib.mlir.
// RUN: mlir-opt %s --transform-preload-library="transform-library-paths=%S/run-line-percent-S-lib.mlir" --transform-interpreter
func.func @f(%a: i32) -> i32 {
  %x = arith.muli %a, %a : i32
  %y = arith.muli %a, %a : i32
  %z = arith.addi %x, %y : i32
  return %z : i32
}
