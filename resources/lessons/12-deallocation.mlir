func.func @squares(%in: memref<4xi32>) -> memref<4xi32> {
  %temp = memref.alloc() : memref<4xi32>
  %result = memref.alloc() : memref<4xi32>
  linalg.add ins(%in, %in : memref<4xi32>, memref<4xi32>)
      outs(%temp : memref<4xi32>)
  linalg.mul ins(%temp, %temp : memref<4xi32>, memref<4xi32>)
      outs(%result : memref<4xi32>)
  return %result : memref<4xi32>
}
