// Pipeline: builtin.module(transform-preload-library{transform-library-paths=unfused-fill.schedule.mlir},transform-interpreter,canonicalize,cse,one-shot-bufferize{bufferize-function-boundaries},canonicalize,cse,canonicalize)
// Right: the fix is named (fuse the fill into the forall); the session holds the schedule and its handle names; why-not gives the same answer from the stored schedule once the file has changed or is gone; a run from the IR of a step compares as equal.
func.func @layer(%a: tensor<16x16xf32>, %w: tensor<16x16xf32>) -> tensor<16x16xf32> {
  %c = arith.constant 0.0 : f32
  %e = tensor.empty() : tensor<16x16xf32>
  %zero = linalg.fill ins(%c : f32) outs(%e : tensor<16x16xf32>) -> tensor<16x16xf32>
  %0 = linalg.matmul ins(%a, %w : tensor<16x16xf32>, tensor<16x16xf32>) outs(%zero : tensor<16x16xf32>) -> tensor<16x16xf32>
  %act = linalg.tanh ins(%0 : tensor<16x16xf32>) outs(%e : tensor<16x16xf32>) -> tensor<16x16xf32>
  return %act : tensor<16x16xf32>
}
