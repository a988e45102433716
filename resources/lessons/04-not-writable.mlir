func.func @patch_table(%v: i32, %i: index) -> tensor<4xi32> {
  %tab = arith.constant dense<[1, 2, 3, 4]> : tensor<4xi32>
  %patched = tensor.insert %v into %tab[%i] : tensor<4xi32>
  return %patched : tensor<4xi32>
}

func.func @patch_input(
    %in: tensor<4xi32> {bufferization.writable = false},
    %v: i32, %i: index) -> tensor<4xi32> {
  %changed = tensor.insert %v into %in[%i] : tensor<4xi32>
  return %changed : tensor<4xi32>
}
