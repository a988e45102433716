// Pipeline: builtin.module(func.func(lower-quant-ops),canonicalize,one-shot-bufferize{bufferize-function-boundaries},convert-linalg-to-loops,convert-vector-to-scf,expand-strided-metadata,lower-affine,convert-scf-to-cf,convert-vector-to-llvm,convert-math-to-llvm,finalize-memref-to-llvm,convert-arith-to-llvm,convert-index-to-llvm,convert-ub-to-llvm,convert-func-to-llvm,convert-cf-to-llvm,reconcile-unrealized-casts)
// Right: lower-quant-ops makes arith ops on tensors. convert-elementwise-to-linalg just before one-shot-bufferize gets it to LLVM IR.
!q = !quant.uniform<i8:f32, 0.25:3>
func.func @quantize(%x: tensor<6xf32>) -> tensor<6xi8> {
  %q = quant.qcast %x : tensor<6xf32> to tensor<6x!q>
  %y = quant.scast %q : tensor<6x!q> to tensor<6xi8>
  return %y : tensor<6xi8>
}
