// Pipeline: builtin.module(func.func(tosa-layerwise-constant-fold),canonicalize)
// Right: tosa-layerwise-constant-fold has no pattern for tosa.add, and the op's folder takes only splat constants.
func.func @bias() -> tensor<3xf32> {
  %a = arith.constant dense<[0.5, 1.5, 2.5]> : tensor<3xf32>
  %b = arith.constant dense<[3.0, 2.0, 7.0]> : tensor<3xf32>
  %sum = tosa.add %a, %b : (tensor<3xf32>, tensor<3xf32>) -> tensor<3xf32>
  return %sum : tensor<3xf32>
}
