// Run: irscope record FILE -o A --pass-pipeline "one-shot-bufferize{bufferize-function-boundaries},convert-to-llvm"; irscope record FILE -o B --pass-pipeline "one-shot-bufferize{bufferize-function-boundaries copy-before-write},convert-to-llvm"; irscope compare A B --fail-on-regression
// Right: Exit code 5. B ends with calls to malloc and memrefCopy, and A has neither.
func.func @f(%t: tensor<8xf32>, %x: f32, %i: index) -> tensor<8xf32> {
  %r = tensor.insert %x into %t[%i] : tensor<8xf32>
  return %r : tensor<8xf32>
}
