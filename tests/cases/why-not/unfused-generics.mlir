// In each function, something else keeps linalg-fuse-elementwise-ops from fusing two ops.
#each = affine_map<(i) -> (i)>
#grid = affine_map<(i, j) -> (i, j)>
#row = affine_map<(i, j) -> (i)>
#negate = {indexing_maps = [#each, #each], iterator_types = ["parallel"]}

func.func @after_reduction(%x: tensor<4x8xf32>, %out: tensor<4xf32>) -> tensor<4xf32> {
  %sums = linalg.generic {indexing_maps = [#grid, #row], iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<4x8xf32>) outs(%out : tensor<4xf32>) {
  ^bb0(%in: f32, %sum: f32):
    %s = arith.addf %in, %sum : f32
    linalg.yield %s : f32
  } -> tensor<4xf32>
  %r = linalg.generic #negate ins(%sums : tensor<4xf32>) outs(%out : tensor<4xf32>) {
  ^bb0(%in: f32, %old: f32):
    %n = arith.negf %in : f32
    linalg.yield %n : f32
  } -> tensor<4xf32>
  return %r : tensor<4xf32>
}

func.func @named(%x: tensor<4xf32>, %out: tensor<4xf32>) -> tensor<4xf32> {
  %powers = linalg.exp ins(%x : tensor<4xf32>) outs(%out : tensor<4xf32>) -> tensor<4xf32>
  %after_named = linalg.generic #negate ins(%powers : tensor<4xf32>) outs(%out : tensor<4xf32>) {
  ^bb0(%in: f32, %old: f32):
    %n = arith.negf %in : f32
    linalg.yield %n : f32
  } -> tensor<4xf32>
  return %after_named : tensor<4xf32>
}

func.func @sliced(%x: tensor<8xf32>, %out: tensor<4xf32>) -> tensor<4xf32> {
  %whole = linalg.generic #negate ins(%x : tensor<8xf32>) outs(%x : tensor<8xf32>) {
  ^bb0(%in: f32, %old: f32):
    %n = math.exp %in : f32
    linalg.yield %n : f32
  } -> tensor<8xf32>
  %half = tensor.extract_slice %whole[0] [4] [1] : tensor<8xf32> to tensor<4xf32>
  %r = linalg.generic #negate ins(%half : tensor<4xf32>) outs(%out : tensor<4xf32>) {
  ^bb0(%in: f32, %old: f32):
    %n = arith.negf %in : f32
    linalg.yield %n : f32
  } -> tensor<4xf32>
  return %r : tensor<4xf32>
}

func.func @accumulated(%x: tensor<4xf32>, %out: tensor<4xf32>) -> tensor<4xf32> {
  %start = linalg.generic #negate ins(%x : tensor<4xf32>) outs(%out : tensor<4xf32>) {
  ^bb0(%in: f32, %old: f32):
    %n = math.exp %in : f32
    linalg.yield %n : f32
  } -> tensor<4xf32>
  %r = linalg.generic #negate ins(%x : tensor<4xf32>) outs(%start : tensor<4xf32>) {
  ^bb0(%in: f32, %old: f32):
    %n = arith.addf %in, %old : f32
    linalg.yield %n : f32
  } -> tensor<4xf32>
  return %r : tensor<4xf32>
}

// These two are fused.
func.func @fusable(%x: tensor<4xf32>, %out: tensor<4xf32>) -> tensor<4xf32> {
  %fused = linalg.generic #negate ins(%x : tensor<4xf32>) outs(%out : tensor<4xf32>) {
  ^bb0(%in: f32, %old: f32):
    %n = math.exp %in : f32
    linalg.yield %n : f32
  } -> tensor<4xf32>
  %r = linalg.generic #negate ins(%fused : tensor<4xf32>) outs(%out : tensor<4xf32>) {
  ^bb0(%in: f32, %old: f32):
    %n = arith.negf %in : f32
    linalg.yield %n : f32
  } -> tensor<4xf32>
  return %r : tensor<4xf32>
}
