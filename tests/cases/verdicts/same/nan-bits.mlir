// Pipeline: builtin.module(canonicalize)
// Right: same: the sign of the NaN of 0/0 is not fixed.
func.func @f() -> i32 {
  %zero = arith.constant 0.0 : f32
  %nan = arith.divf %zero, %zero : f32
  %bits = arith.bitcast %nan : f32 to i32
  return %bits : i32
}
