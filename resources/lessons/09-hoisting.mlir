func.func private @use(memref<4xf32>)
func.func private @use_any(memref<?xf32>)

func.func @sequential(%lo: index, %hi: index, %by: index) {
  scf.for %i = %lo to %hi step %by {
    %free = memref.alloc() : memref<4xf32>
    func.call @use(%free) : (memref<4xf32>) -> ()
    %sized = memref.alloc(%i) : memref<?xf32>
    func.call @use_any(%sized) : (memref<?xf32>) -> ()
  }
  return
}

func.func @threads(%lo: index, %hi: index, %by: index) {
  scf.parallel (%i) = (%lo) to (%hi) step (%by) {
    scf.for %j = %lo to %hi step %by {
      %own = memref.alloc() : memref<4xf32>
      func.call @use(%own) : (memref<4xf32>) -> ()
    }
  }
  return
}

func.func @race() {
  affine.parallel (%i) = (0) to (16) {
    %shared = memref.alloc() : memref<4xf32>
    func.call @use(%shared) : (memref<4xf32>) -> ()
  }
  return
}
