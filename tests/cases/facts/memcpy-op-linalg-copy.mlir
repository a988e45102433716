// Run: irscope record FILE -o S --transform-interpreter; irscope report S --json
// Right: totals.copies is 1, and the copy is listed with its cause. MLIR copies %t with a linalg.copy. Only the transform op has this option; the pass has no memcpy-op.
module attributes {transform.with_named_sequence} {
  func.func @f(%t: tensor<8xf32>, %x: f32, %i: index) -> (tensor<8xf32>, f32) {
    %r = tensor.insert %x into %t[%i] : tensor<8xf32>
    %old = tensor.extract %t[%i] : tensor<8xf32>
    return %r, %old : tensor<8xf32>, f32
  }
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    %b = transform.bufferization.one_shot_bufferize %f {memcpy_op = "linalg.copy"} : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
