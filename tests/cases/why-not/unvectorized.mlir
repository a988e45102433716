// Ops of static shape that a schedule does not vectorize.
#each = affine_map<(i, j) -> (i, j)>
#fill = {indexing_maps = [#each], iterator_types = ["parallel", "parallel"]}
!grid = tensor<4x8xf32>
module attributes {transform.with_named_sequence} {
  func.func @f(%a: !grid, %c: tensor<4x8xcomplex<f32>>) -> (!grid, !grid, !grid) {
    %gathered = linalg.generic #fill outs(%a : !grid) {
    ^bb0(%old: f32):
      %i = linalg.index 0 : index
      %v = tensor.extract %a[%i, %i] : !grid
      linalg.yield %v : f32
    } -> !grid
    %abs = linalg.generic {indexing_maps = [#each, #each], iterator_types = ["parallel", "parallel"]}
        ins(%c : tensor<4x8xcomplex<f32>>) outs(%a : !grid) {
    ^bb0(%z: complex<f32>, %old: f32):
      %v = complex.abs %z : complex<f32>
      linalg.yield %v : f32
    } -> !grid

    %called = linalg.generic #fill outs(%a : !grid) {
    ^bb0(%old: f32):
      %v = func.call @scalar(%old) : (f32) -> f32
      linalg.yield %v : f32
    } -> !grid
    return %gathered, %abs, %called : !grid, !grid, !grid
  }
  func.func private @scalar(f32) -> f32

  func.func @g(%image: tensor<6x6xf32>, %filter: tensor<3x3xf32>, %out: tensor<4x4xf32>, %x: f32) -> tensor<6x6xf32> {
    %conv = linalg.conv_2d ins(%image, %filter : tensor<6x6xf32>, tensor<3x3xf32>) outs(%out : tensor<4x4xf32>) -> tensor<4x4xf32>
    %padded = tensor.pad %conv low[1, 1] high[1, 1] {
    ^bb0(%i: index, %j: index):
      tensor.yield %x : f32
    } : tensor<4x4xf32> to tensor<6x6xf32>
    return %padded : tensor<6x6xf32>
  }

  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %all = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.foreach %all : !transform.any_op {
    ^bb0(%one: !transform.any_op):
      %done = transform.structured.vectorize_children_and_apply_patterns %one : (!transform.any_op) -> !transform.any_op
    }
    transform.yield
  }
}
