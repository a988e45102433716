// Pipeline: builtin.module(canonicalize)
// Right: same: arguments that break the promise of disjoint must be dropped.
func.func @f(%row: index, %col: index) -> (index, index) {
  %flat = affine.linearize_index disjoint [%row, %col] by (3, 4) : index
  %back:2 = affine.delinearize_index %flat into (3, 4) : index, index
  return %back#0, %back#1 : index, index
}
