// Pipeline: builtin.module(convert-vector-to-scf,convert-scf-to-cf,convert-vector-to-llvm,convert-to-llvm,reconcile-unrealized-casts)
// Right: the peak counts the ~50 MiB of stack (mlir-runner segfaults); the advice and `suggest` put buffer-loop-hoisting AFTER convert-vector-to-scf, or set full-unroll; `compare --fail-on-regression` against that fixed run exits 5.
func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = arith.constant 100000 : index
  %one = arith.constant dense<1.0> : vector<8x8xf32>
  %pad = arith.constant 0.0 : f32
  %m = memref.alloc() : memref<8x8xf32>
  vector.transfer_write %one, %m[%c0, %c0] {in_bounds = [true, true]} : vector<8x8xf32>, memref<8x8xf32>
  scf.for %i = %c0 to %n step %c1 {
    %v = vector.transfer_read %m[%c0, %c0], %pad {in_bounds = [true, true]} : memref<8x8xf32>, vector<8x8xf32>
    %w = arith.addf %v, %one : vector<8x8xf32>
    vector.transfer_write %w, %m[%c0, %c0] {in_bounds = [true, true]} : vector<8x8xf32>, memref<8x8xf32>
  }
  memref.dealloc %m : memref<8x8xf32>
  return
}
