// Pipeline: builtin.module(one-shot-bufferize{bufferize-function-boundaries})
// Right: the lit export of step 1 passes.
func.func @aten.copy_(%t: tensor<4xf32>, %x: f32) -> tensor<4xf32> {
  %c0 = arith.constant 0 : index
  %r = tensor.insert %x into %t[%c0] : tensor<4xf32>
  return %r : tensor<4xf32>
}
