// Pipeline: builtin.module(canonicalize)
// Right: same: the function with no body fills the buffer.
func.func private @read_count(memref<i32>)
func.func @f(%a: i32) -> i32 {
  %m = memref.alloca() : memref<i32>
  func.call @read_count(%m) : (memref<i32>) -> ()
  %v = memref.load %m[] : memref<i32>
  %z = arith.constant 0 : i32
  %c = arith.cmpi sgt, %v, %z : i32
  cf.cond_br %c, ^a, ^b
^a: return %a : i32
^b: return %z : i32
}
