// A cast hides that a slice is longer than its source, until a pattern folds the cast away.
// Pipeline: builtin.module(one-shot-bufferize{bufferize-function-boundaries},canonicalize)
// Right: canonicalize leaves a memref.subview that does not verify. The step that folds the cast is guilty, not the last.
func.func @before(%x: i32) -> i32 {
  %zero = arith.constant 0 : i32
  %same = arith.addi %x, %zero : i32
  return %same : i32
}

func.func @head(%short: tensor<3xi32>, %x: i32) -> (tensor<7xi32>, i32) {
  %any = tensor.cast %short : tensor<3xi32> to tensor<?xi32>
  %long = tensor.extract_slice %any[0] [7] [1] : tensor<?xi32> to tensor<7xi32>
  %one = arith.constant 1 : i32
  %same = arith.muli %x, %one : i32
  return %long, %same : tensor<7xi32>, i32
}
