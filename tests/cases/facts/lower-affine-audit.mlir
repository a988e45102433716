// Run: irscope record FILE -o S --lower-affine --audit
// Right: Exit code 0. The input is valid, and mlir-opt lowers it with no error.
func.func @f(%m: memref<8xf32>) {
  affine.for %i = 0 to 8 {
    %v = affine.load %m[%i] : memref<8xf32>
    affine.store %v, %m[%i] : memref<8xf32>
  }
  return
}
