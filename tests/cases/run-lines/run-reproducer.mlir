// Run: irscope record FILE -o S --run-reproducer; irscope report S --json
// Right: The pipeline is builtin.module(cse). With this flag mlir-opt runs the pipeline that the file holds.
func.func @f(%t: tensor<8xf32>) -> tensor<8xf32> {
  return %t : tensor<8xf32>
}
{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(cse)",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
