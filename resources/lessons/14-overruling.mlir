func.func @withdraw(%account: tensor<2xi32>, %amount: i32) -> (tensor<2xi32>, i32) {
  %c0 = arith.constant 0 : index
  %had = tensor.extract %account[%c0] : tensor<2xi32>
  %left = arith.subi %had, %amount : i32
  %after = tensor.insert %left into %account[%c0] : tensor<2xi32>
  %receipt = tensor.extract %account[%c0] : tensor<2xi32>
  return %after, %receipt : tensor<2xi32>, i32
}
