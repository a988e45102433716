// Run: irscope record FILE -o S --one-shot-bufferize; irscope report S --json; irscope suggest S
// Right: The copy is there because bufferize-function-boundaries is off. Without it MLIR never writes an argument and ignores bufferization.writable. With it there is no copy.
func.func @f(%t: tensor<8xf32> {bufferization.writable = true}, %x: f32, %i: index) -> tensor<8xf32> {
  %r = tensor.insert %x into %t[%i] : tensor<8xf32>
  return %r : tensor<8xf32>
}
