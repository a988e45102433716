// Pipeline: builtin.module(arith-expand)
// Right: same: the op takes any float as its scale.
func.func @f(%x: f4E2M1FN, %s: f32) -> f32 {
  %r = arith.scaling_extf %x, %s : f4E2M1FN, f32 to f32
  return %r : f32
}
