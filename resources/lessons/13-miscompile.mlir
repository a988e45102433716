#diagonal = affine_map<(i) -> (i, i)>
func.func @set_diagonal(%x: i32) -> tensor<2x2xi32> {
  %base = arith.constant dense<[[1, 2], [3, 4]]> : tensor<2x2xi32>
  %r = linalg.generic
      {indexing_maps = [#diagonal], iterator_types = ["parallel"]}
      outs(%base : tensor<2x2xi32>) {
  ^bb0(%old: i32):
    linalg.yield %x : i32
  } -> tensor<2x2xi32>
  return %r : tensor<2x2xi32>
}
