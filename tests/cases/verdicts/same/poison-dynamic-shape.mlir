// Pipeline: builtin.module(canonicalize)
// Right: same: poison may become any tensor.
func.func @f(%c: i1, %t: tensor<?xf32>) -> tensor<?xf32> {
  %p = ub.poison : tensor<?xf32>
  %r = arith.select %c, %t, %p : tensor<?xf32>
  return %r : tensor<?xf32>
}
