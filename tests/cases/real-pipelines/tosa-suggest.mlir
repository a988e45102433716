// Pipeline: builtin.module(func.func(tosa-to-linalg),one-shot-bufferize{bufferize-function-boundaries},buffer-deallocation-pipeline)
// Right: each suggestion is checked, from the input.
func.func @f(%a: tensor<64xf32>) -> tensor<64xf32> {
  %0 = tosa.exp %a : (tensor<64xf32>) -> tensor<64xf32>
  %1 = tosa.tanh %0 : (tensor<64xf32>) -> tensor<64xf32>
  %2 = tosa.abs %1 : (tensor<64xf32>) -> tensor<64xf32>
  return %2 : tensor<64xf32>
}
