func.func @sweep(%n: index) {
  %cells = memref.alloca() : memref<4x8xindex>
  affine.for %i = 0 to 4 {
    affine.for %j = 0 to 8 {
      %x = affine.apply affine_map<(i, j)[n] -> ((j - 5) floordiv 2 + (i - n) mod 3 * 10 + (j - 3) ceildiv 4 + 100)>(%i, %j)[%n]
      affine.store %x, %cells[3 - %i, %j] : memref<4x8xindex>
    }
  }
  affine.for %i = max affine_map<()[n] -> (n - 9, 0)>()[%n] to min affine_map<()[n] -> (n, 4)>()[%n] step 2 {
    %v = affine.vector_load %cells[%i, 1] : memref<4x8xindex>, vector<6xindex>
    vector.print %v : vector<6xindex>
    affine.vector_store %v, %cells[%i + 1, 2] : memref<4x8xindex>, vector<6xindex>
    %picked = affine.if affine_set<(i)[n] : (i - 2 == 0, n - i >= 0)>(%i)[%n] -> index {
      %x = affine.load %cells[%i + 1, symbol(%n)] : memref<4x8xindex>
      affine.yield %x : index
    } else {
      %x = affine.max affine_map<(i)[n] -> (i, n, 3)>(%i)[%n]
      affine.yield %x : index
    }
    vector.print %picked : index
  }
  %sum, %product = affine.parallel (%i, %j) = (0, 1) to (4, min(symbol(%n), 8)) step (1, 2) reduce ("addi", "muli") -> (i64, i64) {
    %x = affine.load %cells[%i, %j] : memref<4x8xindex>
    %y = arith.index_cast %x : index to i64
    affine.yield %y, %y : i64, i64
  }
  vector.print %sum : i64
  vector.print %product : i64
  %flat = arith.index_cast %sum : i64 to index
  %parts:3 = affine.delinearize_index %flat into (%n, 7) : index, index, index
  %back = affine.linearize_index [%parts#2, %parts#1, %parts#0] by (7, %n, 100) : index
  vector.print %parts#1 : index
  vector.print %back : index
  return
}
func.func @main() {
  %n = arith.constant 5 : index
  call @sweep(%n) : (index) -> ()
  return
}
