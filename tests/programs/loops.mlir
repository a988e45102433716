func.func @factorial(%n: i64) -> i64 {
  %one = arith.constant 1 : i64
  %ends = arith.cmpi sle, %n, %one : i64
  cf.cond_br %ends, ^done(%one : i64), ^more
^more:
  %less = arith.subi %n, %one : i64
  %rest = call @factorial(%less) : (i64) -> i64
  %product = arith.muli %n, %rest : i64
  cf.br ^done(%product : i64)
^done(%result: i64):
  return %result : i64
}
func.func @choose(%flag: i32) -> i32 {
  %ten = arith.constant 10 : i32
  cf.switch %flag : i32, [default: ^out(%flag : i32), -1: ^out(%ten : i32), 2: ^double]
^double:
  %twice = arith.addi %flag, %flag : i32
  return %twice : i32
^out(%x: i32):
  return %x : i32
}
func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c7 = arith.constant 7 : index
  %n = arith.constant 12 : i64
  %function = func.constant @factorial : (i64) -> i64
  %f = func.call_indirect %function(%n) : (i64) -> i64
  vector.print %f : i64

  %from = arith.constant -1 : i32
  %to = arith.constant 4 : i32
  %one = arith.constant 1 : i32
  %swapped:2 = scf.for %i = %from to %to step %one iter_args(%a = %from, %b = %to) -> (i32, i32) : i32 {
    %x = func.call @choose(%i) : (i32) -> i32
    vector.print %x : i32
    scf.yield %b, %a : i32, i32
  }
  vector.print %swapped#0 : i32
  %low = arith.constant 126 : i8
  %high = arith.constant 130 : i8
  %two = arith.constant 2 : i8
  scf.for unsigned %i = %low to %high step %two : i8 {
    vector.print %i : i8
  }

  %end:2 = scf.while (%k = %c7) : (index) -> (index, index) {
    %half = index.shru %k, %c1
    %goes = index.cmp ugt(%half, %c0)
    scf.condition(%goes) %half, %k : index, index
  } do {
  ^bb0(%next: index, %last: index):
    %picked = scf.index_switch %next -> index
    case 3 { scf.yield %last : index }
    default { scf.yield %c0 : index }
    vector.print %picked : index
    scf.yield %next : index
  }
  vector.print %end#1 : index

  %sum = scf.parallel (%i, %j) = (%c1, %c0) to (%c7, %c2) step (%c2, %c1) init (%c7) -> index {
    %term = arith.muli %i, %j : index
    scf.reduce(%term : index) {
    ^bb0(%a: index, %b: index):
      %s = arith.addi %a, %b : index
      scf.reduce.return %s : index
    }
  }
  vector.print %sum : index

  %start = arith.constant dense<[1, 2, 3, 4, 5, 6]> : tensor<6xi32>
  %squared = scf.forall (%i) = (0) to (4) step (2) shared_outs(%out = %start) -> tensor<6xi32> {
    %tile = tensor.extract_slice %out[%i] [2] [1] : tensor<6xi32> to tensor<2xi32>
    %square = linalg.mul ins(%tile, %tile : tensor<2xi32>, tensor<2xi32>) outs(%tile : tensor<2xi32>) -> tensor<2xi32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %square into %out[%i] [2] [1] : tensor<2xi32> into tensor<6xi32>
    }
  }
  %v = vector.transfer_read %squared[%c0], %one : tensor<6xi32>, vector<6xi32>
  vector.print %v : vector<6xi32>
  return
}
