func.func private @printMemrefI32(tensor<*xi32>)
func.func @show(%t: tensor<?x?xi32>) {
  %u = tensor.cast %t : tensor<?x?xi32> to tensor<*xi32>
  call @printMemrefI32(%u) : (tensor<*xi32>) -> ()
  return
}
func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %c4 = arith.constant 4 : index
  %seven = arith.constant 7 : i32
  %a = tensor.generate %c3, %c4 {
  ^bb0(%i: index, %j: index):
    %n = affine.apply affine_map<(i, j) -> (i * 10 + j)>(%i, %j)
    %x = arith.index_cast %n : index to i32
    tensor.yield %x : i32
  } : tensor<?x?xi32>
  %b = tensor.insert %seven into %a[%c1, %c2] : tensor<?x?xi32>
  call @show(%b) : (tensor<?x?xi32>) -> ()
  call @show(%a) : (tensor<?x?xi32>) -> ()

  %row = tensor.extract_slice %a[2, 1] [1, 2] [1, 2] : tensor<?x?xi32> to tensor<2xi32>
  %c = tensor.insert_slice %row into %a[0, 0] [2, 1] [2, 1] : tensor<2xi32> into tensor<?x?xi32>
  call @show(%c) : (tensor<?x?xi32>) -> ()

  %padded = tensor.pad %a low[1, %c0] high[0, %c2] {
  ^bb0(%i: index, %j: index):
    %n = arith.subi %i, %j : index
    %x = arith.index_cast %n : index to i32
    tensor.yield %x : i32
  } : tensor<?x?xi32> to tensor<?x?xi32>
  call @show(%padded) : (tensor<?x?xi32>) -> ()

  %splat = tensor.splat %seven[%c3, %c1] : tensor<?x?xi32>
  %joined = tensor.concat dim(1) %splat, %a : (tensor<?x?xi32>, tensor<?x?xi32>) -> tensor<?x?xi32>
  call @show(%joined) : (tensor<?x?xi32>) -> ()

  %part = tensor.extract_slice %a[1, 1] [2, 3] [1, 1] : tensor<?x?xi32> to tensor<2x3xi32>
  %flat = tensor.collapse_shape %part [[0, 1]] : tensor<2x3xi32> into tensor<6xi32>
  %tall = tensor.expand_shape %flat [[0, 1]] output_shape [3, 2] : tensor<6xi32> into tensor<3x2xi32>
  %x = tensor.extract %tall[%c1, %c1] : tensor<3x2xi32>
  vector.print %x : i32
  %shape = tensor.from_elements %c4, %c3 : tensor<2xindex>
  %reshaped = tensor.reshape %a(%shape) : (tensor<?x?xi32>, tensor<2xindex>) -> tensor<?x?xi32>
  call @show(%reshaped) : (tensor<?x?xi32>) -> ()
  %size = tensor.dim %joined, %c1 : tensor<?x?xi32>
  %rank = tensor.rank %joined : tensor<?x?xi32>
  vector.print %size : index
  vector.print %rank : index

  %copy = bufferization.alloc_tensor() copy(%b) : tensor<?x?xi32>
  %kept = bufferization.materialize_in_destination %c in %copy : (tensor<?x?xi32>, tensor<?x?xi32>) -> tensor<?x?xi32>
  call @show(%kept) : (tensor<?x?xi32>) -> ()
  return
}
