// A product is computed apart, and then padded.
func.func @padded(%a: tensor<4x4xf32>, %b: tensor<4x4xf32>) -> tensor<6x7xf32> {
  %zero = arith.constant 0.0 : f32
  %empty = tensor.empty() : tensor<4x4xf32>
  %zeros = linalg.fill ins(%zero : f32) outs(%empty : tensor<4x4xf32>) -> tensor<4x4xf32>
  %product = linalg.matmul ins(%a, %b : tensor<4x4xf32>, tensor<4x4xf32>) outs(%zeros : tensor<4x4xf32>) -> tensor<4x4xf32>
  %border = arith.constant -1.0 : f32 // not zero
  %padded = tensor.pad %product low[1, 2] high[1, 1] {
  ^bb0(%i: index, %j: index):
    // The same all around.
    tensor.yield %border : f32
  } : tensor<4x4xf32> to tensor<6x7xf32>
  return %padded : tensor<6x7xf32>
}
