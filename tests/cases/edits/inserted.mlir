// Halves are computed apart, and then put together.
func.func @joined(%a: tensor<4xf32>, %b: tensor<4xf32>) -> (tensor<8xf32>, tensor<8xf32>) {
  %e = tensor.empty() : tensor<4xf32>
  %sum = linalg.add ins(%a, %b : tensor<4xf32>, tensor<4xf32>) outs(%e : tensor<4xf32>) -> tensor<4xf32>
  // The upper half.
  %product = linalg.mul ins(%a, %b : tensor<4xf32>, tensor<4xf32>) outs(%e : tensor<4xf32>) -> tensor<4xf32>
  %whole = tensor.empty() : tensor<8xf32>
  %low = tensor.insert_slice %sum into %whole[0] [4] [1] : tensor<4xf32> into tensor<8xf32>
  %both = tensor.insert_slice %product into %low[4] [4] [1] : tensor<4xf32> into tensor<8xf32>

  %f = tensor.empty() : tensor<4xf32>
  %difference = linalg.sub ins(%a, %b : tensor<4xf32>, tensor<4xf32>) outs(%f : tensor<4xf32>) -> tensor<4xf32>
  %reverse = linalg.sub ins(%b, %a : tensor<4xf32>, tensor<4xf32>) outs(%f : tensor<4xf32>) -> tensor<4xf32>
  %pair = tensor.concat dim(0) %difference, %reverse : (tensor<4xf32>, tensor<4xf32>) -> tensor<8xf32>
  return %both, %pair : tensor<8xf32>, tensor<8xf32>
}
