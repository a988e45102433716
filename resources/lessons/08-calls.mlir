func.func private @update(%t: tensor<4xi32>, %i: index)
    -> tensor<4xi32> {
  %c99 = arith.constant 99 : i32
  %r = tensor.insert %c99 into %t[%i] : tensor<4xi32>
  return %r : tensor<4xi32>
}
func.func private @log(tensor<4xi32>)

func.func @caller(%a: tensor<4xi32>, %i: index) -> i32 {
  %b = call @update(%a, %i) : (tensor<4xi32>, index) -> tensor<4xi32>
  call @log(%b) : (tensor<4xi32>) -> ()
  %x = tensor.extract %b[%i] : tensor<4xi32>
  return %x : i32
}
