// Empty tensors that eliminate-empty-tensors leaves.
func.func @returned(%x: f32) -> tensor<4xf32> {
  %returned = tensor.empty() : tensor<4xf32>
  %r = linalg.fill ins(%x : f32) outs(%returned : tensor<4xf32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}

func.func @late_offset(%t: tensor<8xf32>, %x: f32, %i: memref<index>) -> tensor<8xf32> {
  %early = tensor.empty() : tensor<4xf32>
  %filled = linalg.fill ins(%x : f32) outs(%early : tensor<4xf32>) -> tensor<4xf32>
  %offset = memref.load %i[] : memref<index>
  %r = tensor.insert_slice %filled into %t[%offset] [4] [1] : tensor<4xf32> into tensor<8xf32>
  return %r : tensor<8xf32>
}

func.func @reshaped(%t: tensor<8xf32>, %x: f32) -> tensor<8xf32> {
  %square = tensor.empty() : tensor<2x2xf32>
  %filled = linalg.fill ins(%x : f32) outs(%square : tensor<2x2xf32>) -> tensor<2x2xf32>
  %flat = tensor.collapse_shape %filled [[0, 1]] : tensor<2x2xf32> into tensor<4xf32>
  %r = tensor.insert_slice %flat into %t[0] [4] [1] : tensor<4xf32> into tensor<8xf32>
  return %r : tensor<8xf32>
}

// This one is eliminated, though it stays in the IR.
func.func @inserted(%t: tensor<8xf32>, %x: f32) -> tensor<8xf32> {
  %eliminated = tensor.empty() : tensor<4xf32>
  %filled = linalg.fill ins(%x : f32) outs(%eliminated : tensor<4xf32>) -> tensor<4xf32>
  %r = tensor.insert_slice %filled into %t[0] [4] [1] : tensor<4xf32> into tensor<8xf32>
  return %r : tensor<8xf32>
}

func.func @destination(%x: f32) -> tensor<8xf32> {
  %whole = tensor.empty() : tensor<8xf32>
  %part = tensor.empty() : tensor<4xf32>
  %filled = linalg.fill ins(%x : f32) outs(%part : tensor<4xf32>) -> tensor<4xf32>
  %r = tensor.insert_slice %filled into %whole[0] [4] [1] : tensor<4xf32> into tensor<8xf32>
  return %r : tensor<8xf32>
}
