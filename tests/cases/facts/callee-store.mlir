// Run: irscope record FILE -o S --preset hoist; irscope report S --json. Then the same with --cse for --preset hoist.
// Right: @keep stores the buffer itself, so it escapes. The hoist is hoisted-escaping-buffer, since all three entries become one buffer. With --cse there is no finding.
func.func private @keep(%cell: memref<index>, %table: memref<3xmemref<index>>, %i: index) {
  memref.store %cell, %table[%i] : memref<3xmemref<index>>
  return
}
func.func @f(%table: memref<3xmemref<index>>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  scf.for %i = %c0 to %c3 step %c1 {
    %cell = memref.alloc() : memref<index>
    memref.store %i, %cell[] : memref<index>
    func.call @keep(%cell, %table, %i) : (memref<index>, memref<3xmemref<index>>, index) -> ()
  }
  return
}
