func.func @swap_in(%t: tensor<4xi32>, %v: i32, %i: index)
    -> (tensor<4xi32>, i32) {
  %new = tensor.insert %v into %t[%i] : tensor<4xi32>
  %old = tensor.extract %t[%i] : tensor<4xi32>
  return %new, %old : tensor<4xi32>, i32
}
