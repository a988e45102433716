#matrix = affine_map<(i, j) -> (i, j)>
#row = affine_map<(i, j) -> (i)>

// The same function three times. Each stands at another depth, so that a pass can pick it.
func.func @plain(%m: memref<4x8xindex>, %sums: memref<4xindex>) {
  linalg.generic {indexing_maps = [#matrix, #row], iterator_types = ["parallel", "reduction"]}
      ins(%m : memref<4x8xindex>) outs(%sums : memref<4xindex>) {
  ^bb0(%in: index, %sum: index):
    %column = linalg.index 1 : index
    %weighted = arith.muli %in, %column : index
    %next = arith.addi %sum, %weighted : index
    linalg.yield %next : index
  }
  return
}

module {
func.func @parallel(%m: memref<4x8xindex>, %sums: memref<4xindex>) {
  linalg.generic {indexing_maps = [#matrix, #row], iterator_types = ["parallel", "reduction"]}
      ins(%m : memref<4x8xindex>) outs(%sums : memref<4xindex>) {
  ^bb0(%in: index, %sum: index):
    %column = linalg.index 1 : index
    %weighted = arith.muli %in, %column : index
    %next = arith.addi %sum, %weighted : index
    linalg.yield %next : index
  }
  return
}

module {
func.func @affine(%m: memref<4x8xindex>, %sums: memref<4xindex>) {
  linalg.generic {indexing_maps = [#matrix, #row], iterator_types = ["parallel", "reduction"]}
      ins(%m : memref<4x8xindex>) outs(%sums : memref<4xindex>) {
  ^bb0(%in: index, %sum: index):
    %column = linalg.index 1 : index
    %weighted = arith.muli %in, %column : index
    %next = arith.addi %sum, %weighted : index
    linalg.yield %next : index
  }
  return
}
}
}
