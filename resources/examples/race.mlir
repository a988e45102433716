// A hoist that makes a race: MLIR takes a buffer out of one parallel loop, and leaves it in another.
func.func @shared(%out: memref<4xindex>) {
  affine.parallel (%i) = (0) to (4) {
    %cell = memref.alloc() : memref<index>
    memref.store %i, %cell[] : memref<index>
    %x = memref.load %cell[] : memref<index>
    memref.store %x, %out[%i] : memref<4xindex>
  }
  return
}

func.func @private(%out: memref<4xindex>) {
  scf.forall (%i) in (4) {
    %cell = memref.alloc() : memref<index>
    memref.store %i, %cell[] : memref<index>
    %x = memref.load %cell[] : memref<index>
    memref.store %x, %out[%i] : memref<4xindex>
  }
  return
}
