// Run: irscope record FILE -o S --allow-unregistered-dialect --one-shot-bufferize="bufferize-function-boundaries allow-unknown-ops"; irscope report S --json
// Right: The decision on my.op has the cause conflict. MLIR assumes that an unknown op writes %t, and tensor.extract reads %t later. print-conflicts marks that pair.
func.func @f(%t: tensor<8xf32>, %i: index) -> f32 {
  "my.op"(%t) : (tensor<8xf32>) -> ()
  %v = tensor.extract %t[%i] : tensor<8xf32>
  return %v : f32
}
