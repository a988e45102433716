// Control flow and ops whose reasons are easy to get wrong.
// The analysis does not see that an index_switch passes on what it yields.
func.func @sw(%t: tensor<8xf32>, %v: f32, %n: index) -> tensor<8xf32> {
  %r = scf.index_switch %n -> tensor<8xf32>
  case 1 {
    %e = tensor.splat %v : tensor<8xf32>
    scf.yield %e : tensor<8xf32>
  }
  default {
    scf.yield %t : tensor<8xf32>
  }
  return %r : tensor<8xf32>
}
func.func @wh(%t: tensor<8xf32>, %v: f32, %n: index) -> (tensor<8xf32>, tensor<8xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r:2 = scf.while (%a = %t, %i = %c0) : (tensor<8xf32>, index) -> (tensor<8xf32>, index) {
    %c = arith.cmpi slt, %i, %n : index
    scf.condition(%c) %a, %i : tensor<8xf32>, index
  } do {
  ^bb0(%b: tensor<8xf32>, %j: index):
    %x = tensor.insert %v into %b[%j] : tensor<8xf32>
    %k = arith.addi %j, %c1 : index
    scf.yield %x, %k : tensor<8xf32>, index
  }
  return %r#0, %t : tensor<8xf32>, tensor<8xf32>
}
func.func @cf(%t: tensor<4xf32>, %c: i1, %v: f32, %i: index) -> tensor<4xf32> {
  %e = tensor.from_elements %v, %v, %v, %v : tensor<4xf32>
  cf.cond_br %c, ^a(%t : tensor<4xf32>), ^b
^b:
  vector.print %v : f32
  cf.br ^a(%e : tensor<4xf32>)
^a(%x: tensor<4xf32>):
  %y = tensor.insert %v into %x[%i] : tensor<4xf32>
  return %y : tensor<4xf32>
}
func.func @multi(%a: tensor<4xf32>) -> (tensor<4xf32>, tensor<4xf32>) {
  %e = tensor.empty() : tensor<4xf32>
  %r:2 = linalg.generic {indexing_maps=[affine_map<(i)->(i)>,affine_map<(i)->(i)>,affine_map<(i)->(i)>], iterator_types=["parallel"]} ins(%a: tensor<4xf32>) outs(%e, %e : tensor<4xf32>, tensor<4xf32>) {
  ^bb0(%x: f32, %y: f32, %z: f32):
    %n = arith.negf %x : f32
    linalg.yield %x, %n : f32, f32
  } -> (tensor<4xf32>, tensor<4xf32>)
  return %r#0, %r#1 : tensor<4xf32>, tensor<4xf32>
}
ml_program.global private mutable @g(dense<0.0> : tensor<4xf32>) : tensor<4xf32>
func.func @glob(%v: f32, %i: index) -> f32 {
  %t = ml_program.global_load @g : tensor<4xf32>
  %u = tensor.insert %v into %t[%i] : tensor<4xf32>
  ml_program.global_store @g = %u : tensor<4xf32>
  %x = tensor.extract %u[%i] : tensor<4xf32>
  return %x : f32
}
func.func @constant() -> tensor<4xf32> {
  %k = arith.constant dense<1.0> : tensor<4xf32>
  return %k : tensor<4xf32>
}
func.func @trips(%t: tensor<4xf32>, %v: f32) {
  %c0 = arith.constant 0 : index
  scf.forall (%i, %j) = (2, 0) to (10, 6) step (4, 2) {
    %u = tensor.insert %v into %t[%i] : tensor<4xf32>
    %x = tensor.extract %u[%j] : tensor<4xf32>
    vector.print %x : f32
  }
  affine.for %i = 3 to 10 step 3 {
    affine.parallel (%j) = (0) to (10) step (4) {
    %u = tensor.insert %v into %t[%i] : tensor<4xf32>
    %x = tensor.extract %u[%j] : tensor<4xf32>
    vector.print %x : f32
    }
  }
  return
}
