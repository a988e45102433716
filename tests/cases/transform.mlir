// Tiles and bufferizes by a script. Run with: transform-interpreter
module attributes {transform.with_named_sequence} {
  func.func @exp(%in: tensor<16xf32>, %out: tensor<16xf32>) -> tensor<16xf32> {
    %r = linalg.exp ins(%in : tensor<16xf32>) outs(%out : tensor<16xf32>) -> tensor<16xf32>
    return %r : tensor<16xf32>
  }
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %exp = transform.structured.match ops{["linalg.exp"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.debug.emit_remark_at %exp, "found" : !transform.any_op
    %tiled, %loop = transform.structured.tile_using_for %exp tile_sizes [4] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %done = transform.bufferization.one_shot_bufferize %root {bufferize_function_boundaries = true} : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
