// A first look: one copy for a conflict, one scratch tensor to hoist, and one linalg op to lower.
func.func @f(%t: tensor<64xf32>, %v: f32, %i: index, %n: index) -> (f32, f32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %new = tensor.insert %v into %t[%i] : tensor<64xf32>
  %sum = scf.for %k = %c0 to %n step %c1 iter_args(%acc = %v) -> f32 {
    %tmp = tensor.empty() : tensor<64xf32>
    %e = linalg.exp ins(%new : tensor<64xf32>) outs(%tmp : tensor<64xf32>) -> tensor<64xf32>
    %x = tensor.extract %e[%k] : tensor<64xf32>
    %next = arith.addf %acc, %x : f32
    scf.yield %next : f32
  }
  %old = tensor.extract %t[%i] : tensor<64xf32>
  return %sum, %old : f32, f32
}
