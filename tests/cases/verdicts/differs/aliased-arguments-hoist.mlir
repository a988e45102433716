// Pipeline: builtin.module(func.func(affine-loop-invariant-code-motion))
// Right: differs: with one buffer of 2.0 for both arguments, the last cell was 8 and is now 4.
func.func @scale(%out: memref<4xf32>, %factor: memref<4xf32>) {
  affine.for %i = 0 to 4 {
    %k = affine.load %factor[0] : memref<4xf32>
    %v = affine.load %out[%i] : memref<4xf32>
    %p = arith.mulf %v, %k : f32
    affine.store %p, %out[%i] : memref<4xf32>
  }
  return
}
