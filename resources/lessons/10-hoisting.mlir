func.func @in_order(%out: memref<3xindex>) {
  affine.for %i = 0 to 3 {
    %reused = memref.alloc() : memref<index>
    memref.store %i, %reused[] : memref<index>
    %x = memref.load %reused[] : memref<index>
    memref.store %x, %out[%i] : memref<3xindex>
  }
  return
}
func.func @threads(%out: memref<3xindex>) {
  scf.forall (%i) in (3) {
    %cell = memref.alloc() : memref<index>
    memref.store %i, %cell[] : memref<index>
    %x = memref.load %cell[] : memref<index>
    memref.store %x, %out[%i] : memref<3xindex>
  }
  return
}
func.func @spread(%out: memref<3xindex>) {
  affine.parallel (%i) = (0) to (3) {
    %slot = memref.alloc() : memref<index>
    memref.store %i, %slot[] : memref<index>
    %x = memref.load %slot[] : memref<index>
    memref.store %x, %out[%i] : memref<3xindex>
  }
  return
}
