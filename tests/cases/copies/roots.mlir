// Each function has copies of one kind of root.
func.func @constant(%a: tensor<8x8xf32>) -> (tensor<8x8xf32>, tensor<8x8xf32>) {
  %zero = arith.constant dense<0.0> : tensor<8x8xf32>
  %p = linalg.matmul ins(%a, %a : tensor<8x8xf32>, tensor<8x8xf32>) outs(%zero : tensor<8x8xf32>) -> tensor<8x8xf32>
  %q = linalg.matmul ins(%a, %p : tensor<8x8xf32>, tensor<8x8xf32>) outs(%zero : tensor<8x8xf32>) -> tensor<8x8xf32>
  return %p, %q : tensor<8x8xf32>, tensor<8x8xf32>
}

func.func @shared(%a: tensor<4x4xf32>, %x: f32) -> (tensor<4x4xf32>, tensor<4x4xf32>) {
  %e = tensor.empty() : tensor<4x4xf32>
  %fill = linalg.fill ins(%x : f32) outs(%e : tensor<4x4xf32>) -> tensor<4x4xf32>
  %first = linalg.matmul ins(%a, %a : tensor<4x4xf32>, tensor<4x4xf32>) outs(%fill : tensor<4x4xf32>) -> tensor<4x4xf32>
  %second = linalg.matmul ins(%a, %first : tensor<4x4xf32>, tensor<4x4xf32>) outs(%fill : tensor<4x4xf32>) -> tensor<4x4xf32>
  return %first, %second : tensor<4x4xf32>, tensor<4x4xf32>
}

func.func @layout(%cache: tensor<4x64xf32>, %i: index) -> f32 {
  %flat = tensor.collapse_shape %cache [[0, 1]] : tensor<4x64xf32> into tensor<256xf32>
  %x = tensor.extract %flat[%i] : tensor<256xf32>
  return %x : f32
}

func.func @insertion(%a: tensor<2xf32>, %whole: tensor<8xf32>) -> tensor<8xf32> {
  %scratch = tensor.empty() : tensor<2xf32>
  %part = linalg.exp ins(%a : tensor<2xf32>) outs(%scratch : tensor<2xf32>) -> tensor<2xf32>
  %r = tensor.insert_slice %part into %whole[2] [2] [1] : tensor<2xf32> into tensor<8xf32>
  return %r : tensor<8xf32>
}
