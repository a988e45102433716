// Four layers in a row. Each matmul accumulates into one constant, and so causes a copy.
#id = affine_map<(i, j) -> (i, j)>
!t = tensor<4x4xf32>
func.func @model(%h0: !t, %w: !t) -> !t {
  %zero = arith.constant dense<0.0> : !t

  %m1 = linalg.matmul ins(%h0, %w : !t, !t) outs(%zero : !t) -> !t
  %e1 = tensor.empty() : !t
  %g1 = linalg.generic {indexing_maps = [#id, #id], iterator_types = ["parallel", "parallel"]}
      ins(%m1 : !t) outs(%e1 : !t) {
  ^bb0(%in: f32, %out: f32):
    %n = arith.negf %in : f32
    %x = math.exp %n : f32
    linalg.yield %x : f32
  } -> !t
  %f1 = tensor.empty() : !t
  %h1 = linalg.add ins(%g1, %h0 : !t, !t) outs(%f1 : !t) -> !t

  %m2 = linalg.matmul ins(%h1, %w : !t, !t) outs(%zero : !t) -> !t
  %e2 = tensor.empty() : !t
  %g2 = linalg.generic {indexing_maps = [#id, #id], iterator_types = ["parallel", "parallel"]}
      ins(%m2 : !t) outs(%e2 : !t) {
  ^bb0(%in: f32, %out: f32):
    %n = arith.negf %in : f32
    %x = math.exp %n : f32
    linalg.yield %x : f32
  } -> !t
  %f2 = tensor.empty() : !t
  %h2 = linalg.add ins(%g2, %h1 : !t, !t) outs(%f2 : !t) -> !t

  %m3 = linalg.matmul ins(%h2, %w : !t, !t) outs(%zero : !t) -> !t
  %e3 = tensor.empty() : !t
  %g3 = linalg.generic {indexing_maps = [#id, #id], iterator_types = ["parallel", "parallel"]}
      ins(%m3 : !t) outs(%e3 : !t) {
  ^bb0(%in: f32, %out: f32):
    %n = arith.negf %in : f32
    %x = math.exp %n : f32
    linalg.yield %x : f32
  } -> !t
  %f3 = tensor.empty() : !t
  %h3 = linalg.add ins(%g3, %h2 : !t, !t) outs(%f3 : !t) -> !t

  %m4 = linalg.matmul ins(%h3, %w : !t, !t) outs(%zero : !t) -> !t
  %e4 = tensor.empty() : !t
  %g4 = linalg.generic {indexing_maps = [#id, #id], iterator_types = ["parallel", "parallel"]}
      ins(%m4 : !t) outs(%e4 : !t) {
  ^bb0(%in: f32, %out: f32):
    %n = arith.negf %in : f32
    %x = math.exp %n : f32
    linalg.yield %x : f32
  } -> !t
  %f4 = tensor.empty() : !t
  %h4 = linalg.add ins(%g4, %h3 : !t, !t) outs(%f4 : !t) -> !t
  return %h4 : !t
}

func.func @small(%a: f32) -> f32 {
  %b = math.sqrt %a : f32
  return %b : f32
}
