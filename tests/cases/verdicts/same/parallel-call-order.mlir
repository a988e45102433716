// Pipeline: builtin.module(func.func(scf-parallel-loop-tiling{parallel-loop-tile-sizes=2,2}))
// Right: same: the iterations may run in any order.
func.func private @work(index, index)
func.func @f() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  scf.parallel (%i, %j) = (%c0, %c0) to (%c4, %c4) step (%c1, %c1) {
    func.call @work(%i, %j) : (index, index) -> ()
  }
  return
}
