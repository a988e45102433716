// A function for each thing that the memory picture draws.
func.func @conflict(%t: tensor<4xi32>, %v: i32, %i: index) -> (tensor<4xi32>, i32) {
  %new = tensor.insert %v into %t[%i] : tensor<4xi32>
  %old = tensor.extract %t[%i] : tensor<4xi32>
  return %new, %old : tensor<4xi32>, i32
}

func.func @constant(%v: i32, %i: index) -> tensor<4xi32> {
  %table = arith.constant dense<[1, 2, 3, 4]> : tensor<4xi32>
  %patched = tensor.insert %v into %table[%i] : tensor<4xi32>
  return %patched : tensor<4xi32>
}

func.func @views(%m: memref<3x2xi32>) {
  %column = memref.subview %m[0, 1] [3, 1] [1, 1] : memref<3x2xi32> to memref<3xi32, strided<[2], offset: 1>>
  %any = memref.cast %m : memref<3x2xi32> to memref<?x?xi32>
  %dense = memref.alloc() : memref<3xi32>
  %lost = memref.alloc() : memref<2xi32>
  memref.copy %column, %dense : memref<3xi32, strided<[2], offset: 1>> to memref<3xi32>
  memref.dealloc %dense : memref<3xi32>
  return
}

func.func @threads(%out: memref<3xindex>) {
  scf.forall (%i) in (3) {
    %own = memref.alloc() : memref<index>
    memref.store %i, %own[] : memref<index>
    %x = memref.load %own[] : memref<index>
    memref.store %x, %out[%i] : memref<3xindex>
  }
  return
}

func.func @nest(%m: memref<2x3xindex>) {
  linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      outs(%m : memref<2x3xindex>) {
  ^bb0(%unused: index):
    %j = linalg.index 1 : index
    linalg.yield %j : index
  }
  return
}

func.func @large(%m: memref<100x100xf32>) {
  %c50 = arith.constant 50 : index
  %half = arith.constant 0.5 : f32
  memref.store %half, %m[%c50, %c50] : memref<100x100xf32>
  return
}
