// An elementwise op updates a tensor that is returned too.
#id = affine_map<(d0, d1) -> (d0, d1)>
func.func @residual(%x: tensor<2x4xf32>, %y: tensor<2x4xf32>) -> (tensor<2x4xf32>, tensor<2x4xf32>) {
  %sum = linalg.generic {indexing_maps = [#id, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%y : tensor<2x4xf32>) outs(%x : tensor<2x4xf32>) {
  ^bb0(%in: f32, %old: f32):
    %new = arith.subf %in, %old : f32
    linalg.yield %new : f32
  } -> tensor<2x4xf32>
  return %sum, %x : tensor<2x4xf32>, tensor<2x4xf32>
}
