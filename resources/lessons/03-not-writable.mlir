func.func @patch_table(%v: f32, %i: index) -> tensor<4xf32> {
  %table = arith.constant dense<[1.0, 2.0, 3.0, 4.0]> : tensor<4xf32>
  %patched = tensor.insert %v into %table[%i] : tensor<4xf32>
  return %patched : tensor<4xf32>
}

func.func @patch_input(%in: tensor<4xf32> {bufferization.writable = false},
                       %v: f32, %i: index) -> tensor<4xf32> {
  %changed = tensor.insert %v into %in[%i] : tensor<4xf32>
  return %changed : tensor<4xf32>
}
