func.func @double(%a: tensor<4xi32>, %b: tensor<4xi32>)
    -> tensor<4xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %r:2 = scf.for %i = %c0 to %c3 step %c1
      iter_args(%x = %a, %y = %b) -> (tensor<4xi32>, tensor<4xi32>) {
    %next = linalg.add ins(%x, %x : tensor<4xi32>, tensor<4xi32>)
        outs(%y : tensor<4xi32>) -> tensor<4xi32>
    scf.yield %next, %x : tensor<4xi32>, tensor<4xi32>
  }
  return %r#0 : tensor<4xi32>
}
