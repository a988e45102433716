func.func @f(%t: tensor<4xf32>, %i: index) -> (tensor<4xf32>, f32) {
  %once = "toy.negate"(%t) : (tensor<4xf32>) -> tensor<4xf32>
  %twice = "toy.negate"(%once) : (tensor<4xf32>) -> tensor<4xf32>
  %thrice = "toy.negate"(%twice) : (tensor<4xf32>) -> tensor<4xf32>
  %old = tensor.extract %t[%i] : tensor<4xf32>
  return %thrice, %old : tensor<4xf32>, f32
}
