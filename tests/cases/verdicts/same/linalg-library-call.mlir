// Pipeline: builtin.module(convert-linalg-to-std)
// Right: unknown: the library's function has no body here.
func.func @f(%a: memref<4xf32>, %b: memref<4xf32>, %c: memref<f32>) {
  linalg.dot ins(%a, %b : memref<4xf32>, memref<4xf32>) outs(%c : memref<f32>)
  return
}
