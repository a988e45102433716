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
    %own = memref.alloc() : memref<index>
    memref.store %i, %own[] : memref<index>
    %x = memref.load %own[] : memref<index>
    memref.store %x, %out[%i] : memref<3xindex>
  }
  return
}
func.func @race(%out: memref<3xindex>) {
  affine.parallel (%i) = (0) to (3) {
    %shared = memref.alloc() : memref<index>
    memref.store %i, %shared[] : memref<index>
    %x = memref.load %shared[] : memref<index>
    memref.store %x, %out[%i] : memref<3xindex>
  }
  return
}
