// Pipeline: builtin.module(canonicalize)
// Right: unknown: the input is at fault, since it writes to a clone.
func.func @f(%a: memref<f32>, %y: f32) -> f32 {
  %b = bufferization.clone %a : memref<f32> to memref<f32>
  memref.store %y, %b[] : memref<f32>
  %v = memref.load %a[] : memref<f32>
  memref.dealloc %b : memref<f32>
  return %v : f32
}
