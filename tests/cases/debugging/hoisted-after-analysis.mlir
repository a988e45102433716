// Pipeline: builtin.module(sparsification-and-bufferization,convert-vector-to-scf,expand-strided-metadata,lower-affine,convert-scf-to-cf,convert-vector-to-llvm,convert-math-to-llvm,finalize-memref-to-llvm,convert-arith-to-llvm,convert-index-to-llvm,convert-ub-to-llvm,convert-func-to-llvm,convert-cf-to-llvm,reconcile-unrealized-casts)
// Right: Prints 38; the pipeline gives 49. sparsification-and-bufferization hoists tensor.from_elements out of the loop after the analysis has let tensor.insert write it in place.
func.func @walk(%a: i32, %b: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %r = scf.for %k = %c0 to %c4 step %c1 iter_args(%sum = %a) -> i32 {
    %t = tensor.from_elements %a, %b : tensor<2xi32>
    %p = arith.remui %k, %c2 : index
    %old = tensor.extract %t[%p] : tensor<2xi32>
    %new = arith.addi %old, %sum : i32
    %u = tensor.insert %new into %t[%p] : tensor<2xi32>
    %q = arith.divui %k, %c2 : index
    %v = tensor.extract %u[%q] : tensor<2xi32>
    %n = arith.addi %v, %sum : i32
    scf.yield %n : i32
  }
  return %r : i32
}
func.func @main() {
  %a = arith.constant 1 : i32
  %b = arith.constant 10 : i32
  %r = call @walk(%a, %b) : (i32, i32) -> i32
  vector.print %r : i32
  return
}
