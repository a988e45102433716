func.func @scale(%in: tensor<4xi32>, %out: tensor<4xi32>,
                 %k: i32) -> tensor<4xi32> {
  %scratch = tensor.empty() : tensor<4xi32>
  %factor = linalg.fill ins(%k : i32)
      outs(%scratch : tensor<4xi32>) -> tensor<4xi32>
  %scaled = linalg.mul
      ins(%in, %factor : tensor<4xi32>, tensor<4xi32>)
      outs(%out : tensor<4xi32>) -> tensor<4xi32>
  return %scaled : tensor<4xi32>
}
