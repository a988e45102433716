// Pipeline: builtin.module(func.func(affine-loop-tile{tile-size=8}))
// Right: affine-loop-tile tiles only the outermost perfect nest, which the store to %done ends. Without that store all three loops are tiled.
func.func @batched_transpose(%in: memref<4x64x64xf32>, %out: memref<4x64x64xf32>, %done: memref<4xi32>) {
  %one = arith.constant 1 : i32
  affine.for %b = 0 to 4 {
    affine.store %one, %done[%b] : memref<4xi32>
    affine.for %i = 0 to 64 {
      affine.for %j = 0 to 64 {
        %v = affine.load %in[%b, %j, %i] : memref<4x64x64xf32>
        affine.store %v, %out[%b, %i, %j] : memref<4x64x64xf32>
      }
    }
  }
  return
}
