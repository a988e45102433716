#matrix = affine_map<(i, j) -> (i, j)>
#row = affine_map<(i, j) -> (i)>
func.func @weigh(%m: memref<2x3xindex>, %sums: memref<2xindex>) {
  linalg.generic {indexing_maps = [#matrix, #row],
                  iterator_types = ["parallel", "reduction"]}
      ins(%m : memref<2x3xindex>) outs(%sums : memref<2xindex>) {
  ^bb0(%in: index, %sum: index):
    %column = linalg.index 1 : index
    %weighted = arith.muli %in, %column : index
    %next = arith.addi %sum, %weighted : index
    linalg.yield %next : index
  }
  return
}
