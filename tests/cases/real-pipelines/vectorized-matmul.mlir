// A product of 512 x 512 matrices, in vectors of 4 x 16 x 8.
// Pipeline: builtin.module(transform-preload-library{transform-library-paths=tiles.schedule.mlir},transform-interpreter,canonicalize,one-shot-bufferize{bufferize-function-boundaries},canonicalize,cse,scf-forall-to-for)
func.func @main() {
  %one = arith.constant 1.5 : f32
  %zero = arith.constant 0.0 : f32
  %c0 = arith.constant 0 : index
  %e = tensor.empty() : tensor<1x512x512xf32>
  %a = linalg.fill ins(%one : f32) outs(%e : tensor<1x512x512xf32>) -> tensor<1x512x512xf32>
  %c = linalg.fill ins(%zero : f32) outs(%e : tensor<1x512x512xf32>) -> tensor<1x512x512xf32>
  %r = linalg.batch_matmul ins(%a, %a : tensor<1x512x512xf32>, tensor<1x512x512xf32>) outs(%c : tensor<1x512x512xf32>) -> tensor<1x512x512xf32>
  %x = tensor.extract %r[%c0, %c0, %c0] : tensor<1x512x512xf32>
  vector.print %x : f32
  return
}
