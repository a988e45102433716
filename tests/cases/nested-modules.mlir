// Run with builtin.module(builtin.module(one-shot-bufferize{bufferize-function-boundaries})).
module {
module @a {
func.func @f(%t: tensor<4xf32>, %v: f32, %i: index) -> (tensor<4xf32>, f32) {
  %r = tensor.insert %v into %t[%i] : tensor<4xf32>
  %x = tensor.extract %t[%i] : tensor<4xf32>
  return %r, %x : tensor<4xf32>, f32
}
}
module @b {
func.func @f(%v: f32) -> tensor<400xf32> {
  %r = tensor.splat %v : tensor<400xf32>
  return %r : tensor<400xf32>
}
func.func @g(%v: f32) -> tensor<400xf32> {
  %r = call @f(%v) : (f32) -> tensor<400xf32>
  return %r : tensor<400xf32>
}
}
}
