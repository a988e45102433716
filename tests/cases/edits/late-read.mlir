// Each branch reads the old tensor after the write, and both use the same names.
func.func @swap(%t: tensor<8xf32>, %v: f32, %first: i1) -> (tensor<8xf32>, f32) {
  %c1 = arith.constant 1 : index
  %r:2 = scf.if %first -> (tensor<8xf32>, f32) {
    %0 = tensor.insert %v into %t[%c1] : tensor<8xf32>
    %1 = arith.subi %c1, %c1 : index
    // What was there before.
    %2 = tensor.extract %t[%1] : tensor<8xf32> // the head
    scf.yield %0, %2 : tensor<8xf32>, f32
  } else {
    %0 = tensor.insert %v into %t[%c1] : tensor<8xf32> %1 = tensor.extract %t[%c1] : tensor<8xf32>
    scf.yield %0, %1 : tensor<8xf32>, f32
  }
  return %r#0, %r#1 : tensor<8xf32>, f32
}
