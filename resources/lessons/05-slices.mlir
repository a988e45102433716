func.func @fill_row(%m: tensor<3x4xi32>, %i: index, %x: i32)
    -> tensor<3x4xi32> {
  %row = tensor.extract_slice %m[%i, 0] [1, 4] [1, 1]
      : tensor<3x4xi32> to tensor<4xi32>
  %filled = linalg.fill ins(%x : i32)
      outs(%row : tensor<4xi32>) -> tensor<4xi32>
  %result = tensor.insert_slice %filled into %m[%i, 0] [1, 4] [1, 1]
      : tensor<4xi32> into tensor<3x4xi32>
  return %result : tensor<3x4xi32>
}
