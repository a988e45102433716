// convert-scf-to-cf lowers the scf.for, and then fails on an scf.forall that is still on tensors.
func.func @f(%t: tensor<4xf32>, %n: index) -> tensor<4xf32> {
  scf.for %i = %n to %n step %n {
  }
  %r = scf.forall (%i) in (4) shared_outs(%out = %t) -> tensor<4xf32> {
    scf.forall.in_parallel {
    }
  }
  return %r : tensor<4xf32>
}
