// Pipeline: builtin.module(math-uplift-to-fma)
// Right: same: contract allows the fused multiply-add.
func.func @f(%x: vector<8xf32>) -> vector<8xf32> {
  %e = math.exp %x : vector<8xf32>
  %sq = arith.mulf %e, %e fastmath<contract> : vector<8xf32>
  %mean = arith.mulf %e, %e : vector<8xf32>
  %neg = arith.negf %mean : vector<8xf32>
  %r = arith.addf %sq, %neg fastmath<contract> : vector<8xf32>
  return %r : vector<8xf32>
}
