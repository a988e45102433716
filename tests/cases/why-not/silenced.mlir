// A schedule suppresses two failures to vectorize, and goes on.
module attributes {transform.with_named_sequence} {
  func.func @f(%a: tensor<?xf32>, %b: tensor<16xf32>) -> (tensor<?xf32>, tensor<16xf32>) {
    %dynamic = linalg.exp ins(%a : tensor<?xf32>) outs(%a : tensor<?xf32>) -> tensor<?xf32>
    %wide = linalg.log ins(%b : tensor<16xf32>) outs(%b : tensor<16xf32>) -> tensor<16xf32>
    return %dynamic, %wide : tensor<?xf32>, tensor<16xf32>
  }

  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    transform.sequence %root : !transform.any_op failures(suppress) {
    ^bb0(%all: !transform.any_op):
      %exp = transform.structured.match ops{["linalg.exp"]} in %all : (!transform.any_op) -> !transform.any_op
      %log = transform.structured.match ops{["linalg.log"]} in %all : (!transform.any_op) -> !transform.any_op
      %none = transform.structured.match ops{["linalg.matmul"]} in %all : (!transform.any_op) -> !transform.any_op
      transform.structured.vectorize %exp : !transform.any_op
      transform.structured.vectorize %log vector_sizes [4] : !transform.any_op
    }
    transform.yield
  }
}
