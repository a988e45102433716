#each = affine_map<(i) -> (i)>
func.func @gather(%table: tensor<4xi32>, %picks: tensor<4xindex>,
                  %out: tensor<4xi32>) -> tensor<4xi32> {
  %picked = linalg.generic
      {indexing_maps = [#each, #each], iterator_types = ["parallel"]}
      ins(%picks : tensor<4xindex>) outs(%out : tensor<4xi32>) {
  ^bb0(%at: index, %unused: i32):
    %v = tensor.extract %table[%at] : tensor<4xi32>
    linalg.yield %v : i32
  } -> tensor<4xi32>
  return %picked : tensor<4xi32>
}
