// Run: irscope record FILE -o S --cse; irscope memory S --json
// Right: peak_bytes is null, and the peak says that it depends on the depth. Each call holds 1 KiB during the next, so the peak is (%n + 1) KiB.
func.func @f(%n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %b = memref.alloc() : memref<128xindex>
  memref.store %n, %b[%c0] : memref<128xindex>
  %more = arith.cmpi ne, %n, %c0 : index
  scf.if %more {
    %m = arith.subi %n, %c1 : index
    func.call @f(%m) : (index) -> ()
  }
  memref.dealloc %b : memref<128xindex>
  return
}
