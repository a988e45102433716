// Run: irscope record FILE -o S --cse; irscope memory S --json
// Right: %a has 160 bytes, since vector<3xf32> is padded to 16. After convert-to-llvm, malloc gets that size plus alignment.
func.func @f() -> memref<10xvector<3xf32>> {
  %a = memref.alloc() : memref<10xvector<3xf32>>
  return %a : memref<10xvector<3xf32>>
}
