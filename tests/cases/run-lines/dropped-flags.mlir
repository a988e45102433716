// Run: irscope record FILE -o S --no-implicit-module --symbol-dce; irscope show S
// Right: The run fails, or the flag is refused. With it the function is the top op, and mlir-opt fails because that is not a symbol table.
func.func private @f(%a: i32) -> i32 {
  %x = arith.muli %a, %a : i32
  %y = arith.muli %a, %a : i32
  %z = arith.addi %x, %y : i32
  return %z : i32
}
