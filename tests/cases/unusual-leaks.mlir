// Run with func.func(buffer-hoisting,buffer-loop-hoisting).
func.func private @use(memref<4xf32>)
func.func private @free_it(%m: memref<4xf32>) {
  memref.dealloc %m : memref<4xf32>
  return
}
func.func @callee_frees(%n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %i = %c0 to %n step %c1 {
    %a = memref.alloc() : memref<4xf32>
    func.call @free_it(%a) : (memref<4xf32>) -> ()
  }
  return
}
func.func @cfloop(%c: i1) {
  cf.br ^l
^l:
  %a = memref.alloc() : memref<4xf32>
  func.call @use(%a) : (memref<4xf32>) -> ()
  cf.cond_br %c, ^l, ^e
^e:
  return
}
func.func @omp(%n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  omp.parallel {
    omp.wsloop {
      omp.loop_nest (%i) : index = (%c0) to (%n) step (%c1) {
        %m = memref.alloc() : memref<4xf32>
        func.call @use(%m) : (memref<4xf32>) -> ()
        omp.yield
      }
    }
    omp.terminator
  }
  return
}
func.func @last(%n: index, %v: f32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %z = memref.alloc() : memref<4xf32>
  %r = scf.for %k = %c0 to %n step %c1 iter_args(%p = %z) -> memref<4xf32> {
    %m = memref.alloc() : memref<4xf32>
    memref.copy %p, %m : memref<4xf32> to memref<4xf32>
    scf.yield %m : memref<4xf32>
  }
  memref.dealloc %r : memref<4xf32>
  return
}
