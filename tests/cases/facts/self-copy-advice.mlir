// Run: irscope record FILE -o S --cse --canonicalize; irscope report S --json
// Right: The self-copy finding does not promise that cse and canonicalize remove the copy. MLIR does not fold this cast into the copy, so both passes leave it.
func.func @f(%m: memref<?xf32>) {
  %c = memref.cast %m : memref<?xf32> to memref<8xf32>
  memref.copy %m, %c : memref<?xf32> to memref<8xf32>
  return
}
