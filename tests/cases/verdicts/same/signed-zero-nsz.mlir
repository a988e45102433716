// Pipeline: builtin.module(canonicalize)
// Right: same: nsz frees the sign of the zero.
func.func @f(%x: f32) -> f32 {
  %z = arith.constant 0.0 : f32
  %one = arith.constant 1.0 : f32
  %m = arith.mulf %x, %z fastmath<nnan,nsz> : f32
  %r = math.atan2 %m, %x : f32
  return %r : f32
}
