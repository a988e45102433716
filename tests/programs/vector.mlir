func.func @rearrange(%a: vector<2x4xi32>, %r: vector<4xi32>, %i: index) {
  %0 = vector.transpose %a, [1, 0] : vector<2x4xi32> to vector<4x2xi32>
  vector.print %0 : vector<4x2xi32>
  %1 = vector.shape_cast %0 : vector<4x2xi32> to vector<2x1x4xi32>
  %2 = vector.broadcast %1 : vector<2x1x4xi32> to vector<1x2x2x4xi32>
  vector.print %2 : vector<1x2x2x4xi32>
  %3 = vector.extract %a[1, %i] : i32 from vector<2x4xi32>
  %4 = vector.insert %3, %a[0, 0] : i32 into vector<2x4xi32>
  %5 = vector.insert %r, %4[1] : vector<4xi32> into vector<2x4xi32>
  vector.print %5 : vector<2x4xi32>
  %6 = vector.extract_strided_slice %a {offsets = [1, 1], sizes = [1, 2], strides = [1, 1]} : vector<2x4xi32> to vector<1x2xi32>
  %7 = vector.extract %6[0] : vector<2xi32> from vector<1x2xi32>
  %8 = vector.insert_strided_slice %7, %a {offsets = [0, 2], strides = [1]} : vector<2xi32> into vector<2x4xi32>
  vector.print %8 : vector<2x4xi32>
  %9 = vector.shuffle %r, %7 [5, 0, 4, 3] : vector<4xi32>, vector<2xi32>
  %10 = vector.interleave %r, %9 : vector<4xi32> -> vector<8xi32>
  vector.print %10 : vector<8xi32>
  %even, %odd = vector.deinterleave %9 : vector<4xi32> -> vector<2xi32>
  %11:2 = vector.to_elements %odd : vector<2xi32>
  %12 = vector.from_elements %11#1, %3, %11#0 : vector<3xi32>
  vector.print %12 : vector<3xi32>
  %13 = vector.bitcast %r : vector<4xi32> to vector<8xi16>
  %14 = vector.bitcast %r : vector<4xi32> to vector<2xi64>
  vector.print %13 : vector<8xi16>
  vector.print %14 : vector<2xi64>
  %15 = vector.step : vector<3xindex>
  %16 = vector.create_mask %i, %i : vector<3x4xi1>
  %17 = vector.constant_mask [1, 2] : vector<2x3xi1>
  %18 = vector.broadcast %3 : i32 to vector<i32>
  vector.print %15 : vector<3xindex>
  vector.print %16 : vector<3x4xi1>
  vector.print %17 : vector<2x3xi1>
  vector.print %18 : vector<i32>
  vector.print punctuation <open>
  vector.print %3 : i32 punctuation <comma>
  vector.print str "done\n"
  return
}
func.func @reduce(%a: vector<2x4xi32>, %r: vector<4xi32>, %i: index) {
  %one = arith.constant 1 : i32
  %pair = arith.constant dense<[100, -100]> : vector<2xi32>
  %mask = vector.create_mask %i : vector<4xi1>
  %0 = vector.reduction <minui>, %r : vector<4xi32> into i32
  %1 = vector.mask %mask { vector.reduction <mul>, %r, %one : vector<4xi32> into i32 } : vector<4xi1> -> i32
  vector.print %0 : i32
  vector.print %1 : i32
  %2 = vector.multi_reduction <maxsi>, %a, %r [0] : vector<2x4xi32> to vector<4xi32>
  %3 = vector.multi_reduction <xor>, %a, %one [0, 1] : vector<2x4xi32> to i32
  vector.print %2 : vector<4xi32>
  vector.print %3 : i32
  %4 = vector.contract {indexing_maps = [affine_map<(i, k) -> (i, k)>, affine_map<(i, k) -> (k)>, affine_map<(i, k) -> (i)>],
      iterator_types = ["parallel", "reduction"]} %a, %r, %pair : vector<2x4xi32>, vector<4xi32> into vector<2xi32>
  %5 = vector.outerproduct %4, %r, %a : vector<2xi32>, vector<4xi32>
  %6 = vector.outerproduct %r, %3 : vector<4xi32>, i32
  vector.print %5 : vector<2x4xi32>
  vector.print %6 : vector<4xi32>
  return
}
func.func @move(%m: memref<3x4xi32>, %a: vector<2x4xi32>, %r: vector<4xi32>, %i: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %pad = arith.constant -9 : i32
  vector.transfer_write %a, %m[%c0, %c0] : vector<2x4xi32>, memref<3x4xi32>
  vector.store %r, %m[%i, %c0] : memref<3x4xi32>, vector<4xi32>
  %0 = vector.transfer_read %m[%i, %c1], %pad : memref<3x4xi32>, vector<2x4xi32>
  %1 = vector.transfer_read %m[%c0, %c1], %pad {permutation_map = affine_map<(i, j) -> (j, i)>} : memref<3x4xi32>, vector<2x3xi32>
  %2 = vector.transfer_read %m[%c1, %c1], %pad {in_bounds = [false, true], permutation_map = affine_map<(i, j) -> (i, 0)>} : memref<3x4xi32>, vector<3x2xi32>
  %corner = vector.create_mask %i, %c1 : vector<3x2xi1>
  %3 = vector.transfer_read %m[%c0, %c0], %pad, %corner {permutation_map = affine_map<(i, j) -> (j, i)>} : memref<3x4xi32>, vector<2x3xi32>
  vector.print %0 : vector<2x4xi32>
  vector.print %1 : vector<2x3xi32>
  vector.print %2 : vector<3x2xi32>
  vector.print %3 : vector<2x3xi32>
  %some = arith.constant dense<[true, false, true, true]> : vector<4xi1>
  %where = arith.constant dense<[3, 100, 0, 6]> : vector<4xi32>
  %4 = vector.maskedload %m[%c1, %c0], %some, %r : memref<3x4xi32>, vector<4xi1>, vector<4xi32> into vector<4xi32>
  %5 = vector.expandload %m[%c0, %c1], %some, %r : memref<3x4xi32>, vector<4xi1>, vector<4xi32> into vector<4xi32>
  %6 = vector.gather %m[%c1, %c0][%where], %some, %r : memref<3x4xi32>, vector<4xi32>, vector<4xi1>, vector<4xi32> into vector<4xi32>
  vector.print %6 : vector<4xi32>
  vector.maskedstore %m[%c0, %c0], %some, %4 : memref<3x4xi32>, vector<4xi1>, vector<4xi32>
  vector.compressstore %m[%i, %c1], %some, %5 : memref<3x4xi32>, vector<4xi1>, vector<4xi32>
  vector.scatter %m[%c0, %c1][%where], %some, %6 : memref<3x4xi32>, vector<4xi32>, vector<4xi1>, vector<4xi32>
  vector.mask %some { vector.transfer_write %r, %m[%c1, %i] : vector<4xi32>, memref<3x4xi32> } : vector<4xi1>
  %whole = vector.type_cast %m : memref<3x4xi32> to memref<vector<3x4xi32>>
  %7 = memref.load %whole[] : memref<vector<3x4xi32>>
  vector.print %7 : vector<3x4xi32>
  return
}
// Each trip makes its vectors where those of the last were, and must not change one that is kept.
func.func @carry() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c6 = arith.constant 6 : index
  %start = arith.constant dense<[1.0, 2.0]> : vector<2xf32>
  %cells = memref.alloca() : memref<8xf32>
  vector.store %start, %cells[%c0] : memref<8xf32>, vector<2xf32>
  %end:3 = scf.for %i = %c0 to %c6 step %c1 iter_args(%sum = %start, %last = %start, %seen = %start) -> (vector<2xf32>, vector<2xf32>, vector<2xf32>) {
    %v = vector.load %cells[%i] : memref<8xf32>, vector<2xf32>
    %x = vector.extract %last[1] : f32 from vector<2xf32>
    %b = vector.broadcast %x : f32 to vector<2xf32>
    %next = vector.fma %v, %start, %sum : vector<2xf32>
    %mixed = arith.subf %b, %seen : vector<2xf32>
    %j = arith.addi %i, %c1 : index
    vector.store %mixed, %cells[%j] : memref<8xf32>, vector<2xf32>
    vector.print %last : vector<2xf32>
    scf.yield %next, %v, %next : vector<2xf32>, vector<2xf32>, vector<2xf32>
  }
  vector.print %end#0 : vector<2xf32>
  vector.print %start : vector<2xf32>
  return
}
// The last trips reach past the end of a row.
func.func @slide(%m: memref<3x4xi32>) {
  %pad = arith.constant -9 : i32
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  affine.for %i = 0 to 4 {
    %v = vector.transfer_read %m[%c0, %i], %pad : memref<3x4xi32>, vector<2xi32>
    vector.transfer_write %v, %m[%c1, %i] : vector<2xi32>, memref<3x4xi32>
    vector.print %v : vector<2xi32>
  }
  %all = vector.transfer_read %m[%c0, %c0], %pad : memref<3x4xi32>, vector<3x4xi32>
  vector.print %all : vector<3x4xi32>
  return
}
func.func @main() {
  %a = arith.constant dense<[[1, 2, 3, 4], [5, -6, 7, 8]]> : vector<2x4xi32>
  %r = arith.constant dense<[70000, -2, 30, 40]> : vector<4xi32>
  %i = arith.constant 2 : index
  %m = memref.alloca() : memref<3x4xi32>
  call @rearrange(%a, %r, %i) : (vector<2x4xi32>, vector<4xi32>, index) -> ()
  call @reduce(%a, %r, %i) : (vector<2x4xi32>, vector<4xi32>, index) -> ()
  call @move(%m, %a, %r, %i) : (memref<3x4xi32>, vector<2x4xi32>, vector<4xi32>, index) -> ()
  call @slide(%m) : (memref<3x4xi32>) -> ()
  call @carry() : () -> ()
  return
}
