// Run with sparsifier{enable-runtime-library=false}, whose passes run pipelines of their own.
#CSR = #sparse_tensor.encoding<{map = (i,j) -> (i: dense, j: compressed)}>
func.func @mv(%a: tensor<8x8xf32,#CSR>, %b: tensor<8xf32>, %c: tensor<8xf32>) -> tensor<8xf32> {
  %r = linalg.matvec ins(%a,%b: tensor<8x8xf32,#CSR>, tensor<8xf32>) outs(%c: tensor<8xf32>) -> tensor<8xf32>
  return %r : tensor<8xf32>
}
