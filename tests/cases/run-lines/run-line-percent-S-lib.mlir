// Run: Nothing by itself. This is the library of run-line-percent-S.mlir.
// Right: That file loads it through %S, and it runs cse.
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    transform.apply_cse to %root : !transform.any_op
    transform.yield
  }
}
