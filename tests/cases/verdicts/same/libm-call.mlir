// Pipeline: builtin.module(convert-math-to-libm)
// Right: same: tanhf is tanh.
func.func @f(%x: f32) -> f32 {
  %y = math.tanh %x : f32
  return %y : f32
}
