// Run: irscope record FILE -o S --cse; irscope report S --json
// Right: No finding. memref.transpose is a view. One buffer is returned through it, and the other is freed through it.
func.func @returned() -> memref<8x4xf32, strided<[1, 8]>> {
  %m = memref.alloc() : memref<4x8xf32>
  %t = memref.transpose %m (i, j) -> (j, i) : memref<4x8xf32> to memref<8x4xf32, strided<[1, 8]>>
  return %t : memref<8x4xf32, strided<[1, 8]>>
}
func.func @freed(%n: index, %x: f32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %i = %c0 to %n step %c1 {
    %m = memref.alloc() : memref<4x8xf32>
    %t = memref.transpose %m (i, j) -> (j, i) : memref<4x8xf32> to memref<8x4xf32, strided<[1, 8]>>
    memref.store %x, %t[%c0, %c0] : memref<8x4xf32, strided<[1, 8]>>
    memref.dealloc %t : memref<8x4xf32, strided<[1, 8]>>
  }
  return
}
