func.func @scale(%in: tensor<16xf32>, %out: tensor<16xf32>, %k: f32) -> tensor<16xf32> {
  %scratch = tensor.empty() : tensor<16xf32>
  %factor = linalg.fill ins(%k : f32) outs(%scratch : tensor<16xf32>) -> tensor<16xf32>
  %scaled = linalg.mul ins(%in, %factor : tensor<16xf32>, tensor<16xf32>)
                       outs(%out : tensor<16xf32>) -> tensor<16xf32>
  return %scaled : tensor<16xf32>
}
