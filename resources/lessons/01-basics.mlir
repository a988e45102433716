func.func @on_tensor(%t: tensor<4xi32>) -> tensor<4xi32> {
  %c1 = arith.constant 1 : index
  %c99 = arith.constant 99 : i32
  %u = tensor.insert %c99 into %t[%c1] : tensor<4xi32>
  return %u : tensor<4xi32>
}

func.func @on_memref(%m: memref<4xi32>) {
  %c1 = arith.constant 1 : index
  %c99 = arith.constant 99 : i32
  memref.store %c99, %m[%c1] : memref<4xi32>
  return
}
