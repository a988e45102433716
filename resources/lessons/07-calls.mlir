func.func private @update(%t: tensor<8xf32>, %v: f32, %i: index) -> tensor<8xf32> {
  %r = tensor.insert %v into %t[%i] : tensor<8xf32>
  return %r : tensor<8xf32>
}

func.func private @log(tensor<8xf32>)

func.func @caller(%v: f32, %i: index) -> f32 {
  %empty = tensor.empty() : tensor<8xf32>
  %a = linalg.fill ins(%v : f32) outs(%empty : tensor<8xf32>) -> tensor<8xf32>
  %b = call @update(%a, %v, %i) : (tensor<8xf32>, f32, index) -> tensor<8xf32>
  call @log(%b) : (tensor<8xf32>) -> ()
  %x = tensor.extract %b[%i] : tensor<8xf32>
  return %x : f32
}
