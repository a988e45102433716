#each = affine_map<(i) -> (i)>
func.func @gather(%table: tensor<32xf32>, %picks: tensor<8xindex>,
                  %out: tensor<8xf32>) -> tensor<8xf32> {
  %picked = linalg.generic {indexing_maps = [#each, #each], iterator_types = ["parallel"]}
      ins(%picks : tensor<8xindex>) outs(%out : tensor<8xf32>) {
  ^bb0(%at: index, %unused: f32):
    %v = tensor.extract %table[%at] : tensor<32xf32>
    linalg.yield %v : f32
  } -> tensor<8xf32>
  return %picked : tensor<8xf32>
}
