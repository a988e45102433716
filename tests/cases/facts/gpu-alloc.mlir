// Run: irscope record FILE -o S --cse; irscope report S --json
// Right: 1 allocation and 2 copies. gpu.alloc makes a buffer, and gpu.memcpy copies one.
func.func @f(%host: memref<256xf32>) {
  %device = gpu.alloc() : memref<256xf32>
  gpu.memcpy %device, %host : memref<256xf32>, memref<256xf32>
  gpu.memcpy %host, %device : memref<256xf32>, memref<256xf32>
  gpu.dealloc %device : memref<256xf32>
  return
}
