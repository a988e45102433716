// Two products accumulate into one fill, and a third into a constant.
func.func @products(%a: tensor<?x4xf32>, %b: tensor<4x4xf32>, %n: index) -> (tensor<?x4xf32>, tensor<?x4xf32>, tensor<4x4xf32>) {
  %zero = arith.constant 0.0 : f32
  %ones = arith.constant dense<1.0> : tensor<4x4xf32> // the bias
  %c0 = arith.constant 0 : index
  %rows = tensor.dim %a, %c0 : tensor<?x4xf32>
  %empty = tensor.empty(%rows) : tensor<?x4xf32>
  %zeros = linalg.fill ins(%zero : f32) outs(%empty : tensor<?x4xf32>) -> tensor<?x4xf32>
  // The query, with "%zeros" in a comment {
  %q = linalg.matmul ins(%a, %b : tensor<?x4xf32>, tensor<4x4xf32>)
                     outs(%zeros : tensor<?x4xf32>) -> tensor<?x4xf32>
  %k = linalg.matmul ins(%q, %b : tensor<?x4xf32>, tensor<4x4xf32>) outs(%zeros : tensor<?x4xf32>) -> tensor<?x4xf32>
  %0 = linalg.matmul ins(%ones, %b : tensor<4x4xf32>, tensor<4x4xf32>) outs(%ones : tensor<4x4xf32>) -> tensor<4x4xf32>
  return %q, %k, %0 : tensor<?x4xf32>, tensor<?x4xf32>, tensor<4x4xf32>
}
