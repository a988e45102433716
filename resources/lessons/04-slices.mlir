func.func @clear_row(%m: tensor<4x8xf32>, %i: index, %x: f32) -> tensor<4x8xf32> {
  %row = tensor.extract_slice %m[%i, 0] [1, 8] [1, 1] : tensor<4x8xf32> to tensor<8xf32>
  %filled = linalg.fill ins(%x : f32) outs(%row : tensor<8xf32>) -> tensor<8xf32>
  %result = tensor.insert_slice %filled into %m[%i, 0] [1, 8] [1, 1]
      : tensor<8xf32> into tensor<4x8xf32>
  return %result : tensor<4x8xf32>
}
