// Three dense layers with a capped ReLU, 805 million multiplications.
// Pipeline: builtin.module(func.func(tosa-to-linalg-named,tosa-to-linalg,tosa-to-tensor,tosa-to-arith{include-apply-rescale}),canonicalize,transform-preload-library{transform-library-paths=tiles.schedule.mlir},transform-interpreter,canonicalize,linalg-fuse-elementwise-ops,one-shot-bufferize{bufferize-function-boundaries function-boundary-type-conversion=identity-layout-map},canonicalize,cse,buffer-deallocation-pipeline,convert-bufferization-to-memref,scf-forall-to-for,func.func(convert-linalg-to-loops,lower-vector-multi-reduction),convert-vector-to-scf{full-unroll},expand-strided-metadata,lower-affine,convert-scf-to-cf,convert-vector-to-llvm,convert-math-to-llvm,convert-to-llvm,reconcile-unrealized-casts)
// Right: check says same on ordinary arguments, from the input to the last step.
func.func @forward(%x0: tensor<1x256x1024xf32>, %w0: tensor<1x1024x1024xf32>, %b0: tensor<1x1x1024xf32>, %w1: tensor<1x1024x1024xf32>, %b1: tensor<1x1x1024xf32>, %w2: tensor<1x1024x1024xf32>, %b2: tensor<1x1x1024xf32>) -> tensor<1x256x1024xf32> {
  %zero = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %p0 = tosa.matmul %x0, %w0, %zero, %zero : (tensor<1x256x1024xf32>, tensor<1x1024x1024xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x256x1024xf32>
  %s0 = tosa.add %p0, %b0 : (tensor<1x256x1024xf32>, tensor<1x1x1024xf32>) -> tensor<1x256x1024xf32>
  %x1 = tosa.clamp %s0 {min_val = 0.0 : f32, max_val = 6.0 : f32} : (tensor<1x256x1024xf32>) -> tensor<1x256x1024xf32>
  %p1 = tosa.matmul %x1, %w1, %zero, %zero : (tensor<1x256x1024xf32>, tensor<1x1024x1024xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x256x1024xf32>
  %s1 = tosa.add %p1, %b1 : (tensor<1x256x1024xf32>, tensor<1x1x1024xf32>) -> tensor<1x256x1024xf32>
  %x2 = tosa.clamp %s1 {min_val = 0.0 : f32, max_val = 6.0 : f32} : (tensor<1x256x1024xf32>) -> tensor<1x256x1024xf32>
  %p2 = tosa.matmul %x2, %w2, %zero, %zero : (tensor<1x256x1024xf32>, tensor<1x1024x1024xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x256x1024xf32>
  %s2 = tosa.add %p2, %b2 : (tensor<1x256x1024xf32>, tensor<1x1x1024xf32>) -> tensor<1x256x1024xf32>
  %x3 = tosa.clamp %s2 {min_val = 0.0 : f32, max_val = 6.0 : f32} : (tensor<1x256x1024xf32>) -> tensor<1x256x1024xf32>
  return %x3 : tensor<1x256x1024xf32>
}
