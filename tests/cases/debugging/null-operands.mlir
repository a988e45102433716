// Pipeline: builtin.module(remove-dead-values,canonicalize)
// Right: remove-dead-values takes the values of an uncalled private function as dead, and leaves scf.for with null bounds.
func.func private @log_steps(%n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %i = %c0 to %n step %c1 {
    vector.print str "step"
  }
  return
}
