func.func private @id(%x: i32) -> i32 { return %x : i32 }
func.func private @sq(%x: i32) -> i32 {
  %y = arith.muli %x, %x : i32
  return %y : i32
}
func.func private @br(%c: i1, %x: i32) -> i32 {
  cf.cond_br %c, ^a, ^b
^a:
  %s = call @sq(%x) : (i32) -> i32
  return %s : i32
^b:
  return %x : i32
}
func.func @main(%c: i1, %x: i32, %n: index) -> i32 {
  %a = call @id(%x) : (i32) -> i32
  %b = call @sq(%a) : (i32) -> i32
  %d = call @br(%c, %b) : (i1, i32) -> i32
  %r = scf.for %i = %n to %n step %n iter_args(%t = %d) -> i32 {
    %e = func.call @sq(%t) : (i32) -> i32
    scf.yield %e : i32
  }
  %f = call @id(%r) : (i32) -> i32
  return %f : i32
}
