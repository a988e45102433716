// Pipeline: builtin.module(func.func(affine-super-vectorize{virtual-vector-size=8 vectorize-reductions=true}))
// Right: same: fast allows another order of the sum.
func.func @f(%m: memref<1000000xf32>) -> f32 {
  %zero = arith.constant 0.0 : f32
  %s = affine.for %i = 0 to 1000000 iter_args(%acc = %zero) -> f32 {
    %v = affine.load %m[%i] : memref<1000000xf32>
    %q = arith.mulf %v, %v fastmath<fast> : f32
    %n = arith.addf %acc, %q fastmath<fast> : f32
    affine.yield %n : f32
  }
  return %s : f32
}
