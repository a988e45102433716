// Pipeline: builtin.module(canonicalize,func.func(tosa-to-linalg-named,tosa-to-linalg,tosa-to-arith,tosa-to-tensor),one-shot-bufferize{bufferize-function-boundaries},convert-linalg-to-loops,convert-vector-to-scf,expand-strided-metadata,lower-affine,convert-scf-to-cf,convert-vector-to-llvm,convert-math-to-llvm,finalize-memref-to-llvm,convert-arith-to-llvm,convert-index-to-llvm,convert-ub-to-llvm,convert-func-to-llvm,convert-cf-to-llvm,reconcile-unrealized-casts)
// Right: Prints 1 and 1; the pipeline gives 1 and 0. The folder of tosa.cast, in canonicalize, turns 0.25 into false.
func.func @nonzero(%x: tensor<2xf32>) -> tensor<2xi1> {
  %on = tosa.cast %x : (tensor<2xf32>) -> tensor<2xi1>
  return %on : tensor<2xi1>
}
func.func @main() {
  %c0 = arith.constant 0 : index
  %n = "tosa.const"() <{values = dense<0.25> : tensor<2xf32>}> : () -> tensor<2xf32>
  %late = call @nonzero(%n) : (tensor<2xf32>) -> tensor<2xi1>
  %early = tosa.cast %n : (tensor<2xf32>) -> tensor<2xi1>
  %a = tensor.extract %late[%c0] : tensor<2xi1>
  %b = tensor.extract %early[%c0] : tensor<2xi1>
  vector.print %a : i1
  vector.print %b : i1
  return
}
