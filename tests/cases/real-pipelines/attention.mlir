// Twelve heads of attention over 512 tokens, 403 million multiplications.
// Pipeline: builtin.module(func.func(tosa-to-linalg-named,tosa-to-linalg,tosa-to-tensor,tosa-to-arith{include-apply-rescale}),canonicalize,transform-preload-library{transform-library-paths=tiles.schedule.mlir},transform-interpreter,canonicalize,linalg-fuse-elementwise-ops,one-shot-bufferize{bufferize-function-boundaries function-boundary-type-conversion=identity-layout-map},canonicalize,cse,buffer-deallocation-pipeline,convert-bufferization-to-memref,scf-forall-to-for,func.func(convert-linalg-to-loops,lower-vector-multi-reduction),convert-vector-to-scf{full-unroll},expand-strided-metadata,lower-affine,convert-scf-to-cf,convert-vector-to-llvm,convert-math-to-llvm,convert-to-llvm,reconcile-unrealized-casts)
// Right: check says same on ordinary arguments, from the input to the last step.
func.func @attend(%q: tensor<12x512x64xf32>, %k: tensor<12x512x64xf32>, %v: tensor<12x512x64xf32>, %mask: tensor<1x512x512xf32>) -> tensor<12x512x64xf32> {
  %zero = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %shift = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %scale = "tosa.const"() <{values = dense<0.125> : tensor<1x1x1xf32>}> : () -> tensor<1x1x1xf32>
  %kt = tosa.transpose %k {perms = array<i32: 0, 2, 1>} : (tensor<12x512x64xf32>) -> tensor<12x64x512xf32>
  %qk = tosa.matmul %q, %kt, %zero, %zero : (tensor<12x512x64xf32>, tensor<12x64x512xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<12x512x512xf32>
  %scaled = tosa.mul %qk, %scale, %shift : (tensor<12x512x512xf32>, tensor<1x1x1xf32>, tensor<1xi8>) -> tensor<12x512x512xf32>
  %masked = tosa.add %scaled, %mask : (tensor<12x512x512xf32>, tensor<1x512x512xf32>) -> tensor<12x512x512xf32>
  %most = tosa.reduce_max %masked {axis = 2 : i32} : (tensor<12x512x512xf32>) -> tensor<12x512x1xf32>
  %below = tosa.sub %masked, %most : (tensor<12x512x512xf32>, tensor<12x512x1xf32>) -> tensor<12x512x512xf32>
  %e = tosa.exp %below : (tensor<12x512x512xf32>) -> tensor<12x512x512xf32>
  %sum = tosa.reduce_sum %e {axis = 2 : i32} : (tensor<12x512x512xf32>) -> tensor<12x512x1xf32>
  %inverse = tosa.reciprocal %sum : (tensor<12x512x1xf32>) -> tensor<12x512x1xf32>
  %weights = tosa.mul %e, %inverse, %shift : (tensor<12x512x512xf32>, tensor<12x512x1xf32>, tensor<1xi8>) -> tensor<12x512x512xf32>
  %out = tosa.matmul %weights, %v, %zero, %zero : (tensor<12x512x512xf32>, tensor<12x512x64xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<12x512x64xf32>
  return %out : tensor<12x512x64xf32>
}
