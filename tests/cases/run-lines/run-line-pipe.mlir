// Run: irscope record FILE -o S --run-line 1; irscope report S --json
// Right: The pipeline bufferizes and then runs convert-linalg-to-loops, as the pipe does. Or a warning says that the second command is left out.
// RUN: mlir-opt %s --one-shot-bufferize="bufferize-function-boundaries" | mlir-opt --convert-linalg-to-loops
func.func @f(%t: tensor<8xf32>, %x: f32) -> tensor<8xf32> {
  %r = linalg.fill ins(%x : f32) outs(%t : tensor<8xf32>) -> tensor<8xf32>
  return %r : tensor<8xf32>
}
