// Pipeline: builtin.module(transform-interpreter)
// Right: hoist_redundant_vector_transfers leaves %acc because it reads a memref.subview. With fold-memref-alias-ops first it is hoisted.
module attributes {transform.with_named_sequence} {
func.func @sum_rows(%a: memref<32x16xf32>, %out: memref<16xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c8 = arith.constant 8 : index
  %c16 = arith.constant 16 : index
  %c32 = arith.constant 32 : index
  %z = arith.constant 0.0 : f32
  scf.for %j = %c0 to %c16 step %c8 {
    %tile = memref.subview %out[%j] [8] [1] : memref<16xf32> to memref<8xf32, strided<[1], offset: ?>>
    scf.for %k = %c0 to %c32 step %c1 {
      %row = vector.transfer_read %a[%k, %j], %z {in_bounds = [true]} : memref<32x16xf32>, vector<8xf32>
      %acc = vector.transfer_read %tile[%c0], %z {in_bounds = [true]} : memref<8xf32, strided<[1], offset: ?>>, vector<8xf32>
      %sum = arith.addf %acc, %row : vector<8xf32>
      vector.transfer_write %sum, %tile[%c0] {in_bounds = [true]} : vector<8xf32>, memref<8xf32, strided<[1], offset: ?>>
    }
  }
  return
}
transform.named_sequence @__transform_main(%m: !transform.any_op {transform.readonly}) {
  %f = transform.structured.match ops{["func.func"]} in %m : (!transform.any_op) -> !transform.any_op
  %h = transform.structured.hoist_redundant_vector_transfers %f : (!transform.any_op) -> !transform.any_op
  transform.yield
}
}
