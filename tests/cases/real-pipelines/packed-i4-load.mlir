// Pipeline: builtin.module(one-shot-bufferize{bufferize-function-boundaries function-boundary-type-conversion=identity-layout-map},convert-vector-to-scf,expand-strided-metadata,lower-affine,convert-scf-to-cf,convert-vector-to-llvm,convert-math-to-llvm,finalize-memref-to-llvm,convert-arith-to-llvm,convert-index-to-llvm,convert-ub-to-llvm,convert-func-to-llvm,convert-cf-to-llvm,reconcile-unrealized-casts)
// Right: Prints 7 6 5 4 3 2 1 5; the pipeline gives 7 0 6 0 5 0 4 0. convert-vector-to-llvm loads packed nibbles from a memref that holds one i4 in each byte.
func.func @dequantize(%w: tensor<8xi4>) -> vector<8xf32> {
  %c0 = arith.constant 0 : index
  %z = arith.constant 0 : i4
  %v = vector.transfer_read %w[%c0], %z {in_bounds = [true]} : tensor<8xi4>, vector<8xi4>
  %i = arith.extui %v : vector<8xi4> to vector<8xi32>
  %f = arith.uitofp %i : vector<8xi32> to vector<8xf32>
  return %f : vector<8xf32>
}
func.func @main() {
  %w = arith.constant dense<[7, 6, 5, 4, 3, 2, 1, 5]> : tensor<8xi4>
  %f = call @dequantize(%w) : (tensor<8xi4>) -> vector<8xf32>
  vector.print %f : vector<8xf32>
  return
}
