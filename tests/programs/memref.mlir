memref.global "private" constant @table : memref<2x3x4xi32> = dense<[
  [[0, 1, 2, 3], [10, 11, 12, 13], [20, 21, 22, 23]], [[30, 31, 32, 33], [40, 41, 42, 43], [50, 51, 52, 53]]]>
memref.global "private" @counter : memref<f32> = dense<1.5>
func.func private @printMemrefI32(memref<*xi32>)
func.func private @printMemrefF32(memref<*xf32>)
func.func @show(%m: memref<?x?xi32, strided<[?, ?], offset: ?>>) {
  %u = memref.cast %m : memref<?x?xi32, strided<[?, ?], offset: ?>> to memref<*xi32>
  call @printMemrefI32(%u) : (memref<*xi32>) -> ()
  return
}
func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %table = memref.get_global @table : memref<2x3x4xi32>
  %all = memref.cast %table : memref<2x3x4xi32> to memref<*xi32>
  call @printMemrefI32(%all) : (memref<*xi32>) -> ()

  %part = memref.subview %table[1, %c1, 1] [1, %c2, %c2] [1, %c1, %c2] : memref<2x3x4xi32> to memref<?x?xi32, strided<[?, ?], offset: ?>>
  call @show(%part) : (memref<?x?xi32, strided<[?, ?], offset: ?>>) -> ()
  %turned = memref.transpose %part (i, j) -> (j, i) : memref<?x?xi32, strided<[?, ?], offset: ?>> to memref<?x?xi32, strided<[?, ?], offset: ?>>
  call @show(%turned) : (memref<?x?xi32, strided<[?, ?], offset: ?>>) -> ()
  %base, %offset, %sizes:2, %strides:2 = memref.extract_strided_metadata %turned : memref<?x?xi32, strided<[?, ?], offset: ?>> -> memref<i32>, index, index, index, index, index
  %again = memref.reinterpret_cast %base to offset: [%c2], sizes: [%sizes#0, %sizes#1], strides: [%strides#1, %offset] : memref<i32> to memref<?x?xi32, strided<[?, ?], offset: ?>>
  %x0 = memref.load %again[%c1, %c0] : memref<?x?xi32, strided<[?, ?], offset: ?>>
  vector.print %x0 : i32

  %rows = memref.collapse_shape %table [[0], [1, 2]] : memref<2x3x4xi32> into memref<2x12xi32>
  %pairs = memref.expand_shape %rows [[0], [1, 2]] output_shape [2, 6, 2] : memref<2x12xi32> into memref<2x6x2xi32>
  %x1 = memref.load %pairs[%c1, %c4, %c1] : memref<2x6x2xi32>
  vector.print %x1 : i32

  %copy = memref.alloc(%c2, %c2) : memref<?x?xi32>
  memref.copy %turned, %copy : memref<?x?xi32, strided<[?, ?], offset: ?>> to memref<?x?xi32>
  %old = memref.atomic_rmw addi %x1, %copy[%c0, %c1] : (i32, memref<?x?xi32>) -> i32
  %older = memref.atomic_rmw assign %old, %copy[%c1, %c1] : (i32, memref<?x?xi32>) -> i32
  %oldest = memref.generic_atomic_rmw %copy[%c0, %c0] : memref<?x?xi32> {
  ^bb0(%now: i32):
    %next = arith.muli %now, %older : i32
    memref.atomic_yield %next : i32
  }
  %clone = bufferization.clone %copy : memref<?x?xi32> to memref<?x?xi32>
  memref.dealloc %copy : memref<?x?xi32>
  %shown = memref.cast %clone : memref<?x?xi32> to memref<*xi32>
  call @printMemrefI32(%shown) : (memref<*xi32>) -> ()

  %bytes = memref.alloca() : memref<16xi8>
  %floats = memref.view %bytes[%c4][] : memref<16xi8> to memref<3xf32>
  %words = memref.view %bytes[%c0][%c4] : memref<16xi8> to memref<?xi32>
  %counter = memref.get_global @counter : memref<f32>
  %y = memref.load %counter[] : memref<f32>
  memref.store %y, %floats[%c1] : memref<3xf32>
  %bits = memref.load %words[%c2] : memref<?xi32>
  vector.print %bits : i32
  %scalar = memref.cast %counter : memref<f32> to memref<*xf32>
  call @printMemrefF32(%scalar) : (memref<*xf32>) -> ()

  %short = memref.alloc() : memref<2xf32>
  memref.store %y, %short[%c1] : memref<2xf32>
  %long = memref.realloc %short(%c4) : memref<2xf32> to memref<?xf32>
  %z = memref.load %long[%c1] : memref<?xf32>
  %length = memref.dim %long, %c0 : memref<?xf32>
  vector.print %z : f32
  vector.print %length : index
  return
}
