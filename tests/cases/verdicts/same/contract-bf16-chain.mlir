// Pipeline: builtin.module(arith-emulate-unsupported-floats{source-types=bf16 target-type=f32},canonicalize)
// Right: same: the pass marks its casts contract, and the fold drops one rounding.
func.func @f(%a: bf16, %b: bf16, %c: bf16) -> bf16 {
  %p = arith.mulf %a, %b : bf16
  %s = arith.addf %p, %c : bf16
  return %s : bf16
}
