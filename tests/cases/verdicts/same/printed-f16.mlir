// Pipeline: builtin.module(math-uplift-to-fma)
// Right: same: one unit in the last place of an f16.
func.func @main() {
  %a = arith.constant 1.1 : f16
  %b = arith.constant 1.3 : f16
  %c = arith.constant -0.9 : f16
  %p = arith.mulf %a, %b fastmath<contract> : f16
  %s = arith.addf %p, %c fastmath<contract> : f16
  vector.print %s : f16
  return
}
