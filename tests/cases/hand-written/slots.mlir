func.func @f(%c: i1, %x: i32, %y: i32) -> (i32, i32) {
  %a = memref.alloca() : memref<i32>
  %b = memref.alloca() : memref<i32>
  %d = memref.alloca() : memref<2xi32>
  %c0 = arith.constant 0 : index
  memref.store %x, %a[] : memref<i32>
  memref.store %y, %b[] : memref<i32>
  memref.store %y, %d[%c0] : memref<2xi32>
  cf.cond_br %c, ^t, ^j
^t:
  %v = memref.load %b[] : memref<i32>
  %w = arith.addi %v, %v : i32
  memref.store %w, %a[] : memref<i32>
  cf.br ^j
^j:
  %r = memref.load %a[] : memref<i32>
  %s = memref.load %d[%c0] : memref<2xi32>
  return %r, %s : i32, i32
}
