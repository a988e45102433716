// Run: irscope record FILE -o S --cse; irscope report S --json
// Right: A leak. The dealloc runs only in the first iteration, so 99 of the 100 buffers are never freed.
func.func private @use(memref<256xf32>)
func.func @f() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c100 = arith.constant 100 : index
  scf.for %i = %c0 to %c100 step %c1 {
    %b = memref.alloc() : memref<256xf32>
    func.call @use(%b) : (memref<256xf32>) -> ()
    %first = arith.cmpi eq, %i, %c0 : index
    scf.if %first {
      memref.dealloc %b : memref<256xf32>
    }
  }
  return
}
