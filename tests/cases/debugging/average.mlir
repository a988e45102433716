// Only the second division can have a negative dividend, for which a shift rounds the other way.
func.func @average(%x: i32, %y: i32) -> i32 {
  %c2 = arith.constant 2 : i32
  %c4 = arith.constant 4 : i32
  %c255 = arith.constant 255 : i32
  %byte = arith.andi %x, %c255 : i32
  %quarter = arith.divsi %byte, %c4 : i32
  %sum = arith.addi %quarter, %y : i32
  %half = arith.divsi %sum, %c2 : i32
  return %half : i32
}
