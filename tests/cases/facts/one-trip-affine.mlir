// Run: irscope record FILE -o S --preset hoist; irscope report S --json
// Right: No unsafe hoist. Each loop has one iteration: 0 to min(1, 4), and %n to %n + 1.
func.func @parallel(%x: f32, %out: memref<1xf32>) {
  affine.parallel (%i) = (0) to (min(1, 4)) {
    %b = memref.alloc() : memref<f32>
    affine.store %x, %b[] : memref<f32>
    %v = affine.load %b[] : memref<f32>
    affine.store %v, %out[%i] : memref<1xf32>
  }
  return
}
func.func @sequential(%x: f32, %n: index, %out: memref<?xf32>) {
  affine.for %i = %n to affine_map<()[s] -> (s + 1)>()[%n] {
    %b = memref.alloc() : memref<f32>
    affine.store %x, %b[] : memref<f32>
    %v = affine.load %b[] : memref<f32>
    affine.store %v, %out[%i] : memref<?xf32>
    memref.dealloc %b : memref<f32>
  }
  return
}
