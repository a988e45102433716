#id = affine_map<(i, j) -> (i, j)>
#row = affine_map<(i, j) -> (i)>
func.func private @printMemrefF32(tensor<*xf32>)
func.func @show(%t: tensor<?x?xf32>) {
  %u = tensor.cast %t : tensor<?x?xf32> to tensor<*xf32>
  call @printMemrefF32(%u) : (tensor<*xf32>) -> ()
  return
}
func.func @pattern(%m: index, %n: index) -> tensor<?x?xf32> {
  %empty = tensor.empty(%m, %n) : tensor<?x?xf32>
  %r = linalg.generic {indexing_maps = [#id], iterator_types = ["parallel", "parallel"]} outs(%empty : tensor<?x?xf32>) {
  ^bb0(%old: f32):
    %i = linalg.index 0 : index
    %j = linalg.index 1 : index
    %k = affine.apply affine_map<(i, j) -> ((i * 7 + j * 3) mod 11 - 4)>(%i, %j)
    %w = arith.index_cast %k : index to i32
    %x = arith.sitofp %w : i32 to f32
    linalg.yield %x : f32
  } -> tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}
func.func @main() {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %c4 = arith.constant 4 : index
  // More than one batch.
  %long = arith.constant 700 : index
  %a = call @pattern(%c3, %long) : (index, index) -> tensor<?x?xf32>
  %b = call @pattern(%long, %c4) : (index, index) -> tensor<?x?xf32>
  %c = call @pattern(%c3, %c4) : (index, index) -> tensor<?x?xf32>
  %product = linalg.matmul ins(%a, %b : tensor<?x?xf32>, tensor<?x?xf32>) outs(%c : tensor<?x?xf32>) -> tensor<?x?xf32>
  call @show(%product) : (tensor<?x?xf32>) -> ()

  %d = call @pattern(%c4, %long) : (index, index) -> tensor<?x?xf32>
  %turned = linalg.matmul indexing_maps = [affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (j, k)>, affine_map<(i, j, k) -> (i, j)>]
      ins(%a, %d : tensor<?x?xf32>, tensor<?x?xf32>) outs(%c : tensor<?x?xf32>) -> tensor<?x?xf32>
  call @show(%turned) : (tensor<?x?xf32>) -> ()

  %window = call @pattern(%c2, %c3) : (index, index) -> tensor<?x?xf32>
  %convolved = linalg.conv_2d ins(%d, %window : tensor<?x?xf32>, tensor<?x?xf32>) outs(%c : tensor<?x?xf32>) -> tensor<?x?xf32>
  call @show(%convolved) : (tensor<?x?xf32>) -> ()

  // The last of the largest, which depends on the order of the iterations.
  %lowest = arith.constant dense<-9.0> : tensor<3xf32>
  %nowhere = arith.constant dense<0> : tensor<3xindex>
  %most, %at = linalg.generic {indexing_maps = [#id, #row, #row], iterator_types = ["parallel", "reduction"]}
      ins(%a : tensor<?x?xf32>) outs(%lowest, %nowhere : tensor<3xf32>, tensor<3xindex>) {
  ^bb0(%x: f32, %best: f32, %where: index):
    %j = linalg.index 1 : index
    %wins = arith.cmpf oge, %x, %best : f32
    %y = arith.maximumf %x, %best : f32
    %k = arith.select %wins, %j, %where : index
    linalg.yield %y, %k : f32, index
  } -> (tensor<3xf32>, tensor<3xindex>)
  %places = vector.transfer_read %at[%c0], %c0 : tensor<3xindex>, vector<3xindex>
  vector.print %places : vector<3xindex>

  %gathered = linalg.generic {indexing_maps = [#row, affine_map<(i, j) -> (2 - i, j floordiv 2)>, #id], iterator_types = ["parallel", "parallel"]}
      ins(%at, %a : tensor<3xindex>, tensor<?x?xf32>) outs(%c : tensor<?x?xf32>) {
  ^bb0(%k: index, %x: f32, %old: f32):
    %j = linalg.index 1 : index
    %y = tensor.extract %b[%k, %j] : tensor<?x?xf32>
    %z = arith.subf %x, %y : f32
    linalg.yield %z : f32
  } -> tensor<?x?xf32>
  call @show(%gathered) : (tensor<?x?xf32>) -> ()

  %column = tensor.cast %most : tensor<3xf32> to tensor<?xf32>
  %spread = linalg.broadcast ins(%column : tensor<?xf32>) outs(%c : tensor<?x?xf32>) dimensions = [1]
  %mapped = linalg.map { arith.mulf } ins(%spread, %c : tensor<?x?xf32>, tensor<?x?xf32>) outs(%c : tensor<?x?xf32>)
  %empty = tensor.empty(%c4, %c3) : tensor<?x?xf32>
  %flipped = linalg.transpose ins(%mapped : tensor<?x?xf32>) outs(%empty : tensor<?x?xf32>) permutation = [1, 0]
  call @show(%flipped) : (tensor<?x?xf32>) -> ()
  %zero = arith.constant dense<0.0> : tensor<f32>
  %total = linalg.reduce { arith.addf } ins(%a : tensor<?x?xf32>) outs(%zero : tensor<f32>) dimensions = [0, 1]
  %sum = tensor.extract %total[] : tensor<f32>
  vector.print %sum : f32

  // Each iteration reads what the one before it wrote.
  %one = arith.constant 1.0 : f32
  %line = memref.alloca() : memref<6xf32>
  linalg.fill ins(%one : f32) outs(%line : memref<6xf32>)
  %left = memref.subview %line[0] [5] [1] : memref<6xf32> to memref<5xf32, strided<[1]>>
  %right = memref.subview %line[1] [5] [1] : memref<6xf32> to memref<5xf32, strided<[1], offset: 1>>
  linalg.add ins(%left, %right : memref<5xf32, strided<[1]>>, memref<5xf32, strided<[1], offset: 1>>) outs(%right : memref<5xf32, strided<[1], offset: 1>>)
  %sums = vector.load %line[%c0] : memref<6xf32>, vector<6xf32>
  vector.print %sums : vector<6xf32>
  return
}
