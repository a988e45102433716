// Pipeline: builtin.module(canonicalize)
// Right: canonicalize merges the blocks of a loop that has become unreachable, so arith.addi uses its own result and is rewritten forever.
func.func @count(%stop: i1, %from: i64) -> i64 {
  %skip = arith.constant true
  %step = arith.constant 2 : i64
  cf.cond_br %skip, ^done, ^head(%from : i64)
^head(%n: i64):
  cf.cond_br %stop, ^done, ^body
^body:
  %m = arith.addi %n, %step : i64
  cf.br ^head(%m : i64)
^done:
  return %from : i64
}
