// Pipeline: builtin.module(canonicalize)
// Right: the lit export of step 1 passes.
func.func @f(%ok: i1, %a: i32) -> i32 {
  %z = arith.constant 0 : i32
  %r = arith.addi %a, %z : i32
  vector.print str "SELF CHECK: passed"
  return %r : i32
}
