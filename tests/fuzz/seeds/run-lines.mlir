// RUN: mlir-opt %s -one-shot-bufferize="a=1 b" \
// RUN:   --pass-pipeline='builtin.module(cse)' -o %t | FileCheck %s
func @f(%t: tensor<4xf32>) {
  %e = linalg.init_tensor [%n, 4] : tensor<?x4xf32>
  %m = bufferization.to_memref %t : memref<4xf32, 1>
  %u = bufferization.to_tensor %m : memref<4xf32>
  %x = tensor.expand_shape %t [[0, 1]] : tensor<4xf32> into tensor<2x2xf32>
  %f = linalg.fill(%z, %e) : f32, tensor<?x4xf32> -> tensor<?x4xf32>
}
// -----
{-# external_resources: { mlir_reproducer: { pipeline: "builtin.module(cse{a=\22b\22})" } } #-}
