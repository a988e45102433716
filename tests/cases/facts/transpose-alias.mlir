// Run: irscope record FILE -o S --cse; irscope aliases S --json
// Right: %m and %t are in one set. memref.transpose only changes the strides, so a store to %t writes %m.
func.func @f(%m: memref<4x8xf32>, %x: f32, %i: index) {
  %t = memref.transpose %m (i, j) -> (j, i) : memref<4x8xf32> to memref<8x4xf32, strided<[1, 8]>>
  memref.store %x, %t[%i, %i] : memref<8x4xf32, strided<[1, 8]>>
  return
}
