// A loop that fills a buffer and one that reads it, which affine-loop-fusion makes one.
func.func @f(%a: memref<8xf32>, %out: memref<8xf32>) {
  %tmp = memref.alloc() : memref<8xf32>
  affine.for %i = 0 to 8 {
    %x = affine.load %a[%i] : memref<8xf32>
    %n = arith.negf %x : f32
    affine.store %n, %tmp[%i] : memref<8xf32>
  }
  affine.for %j = 0 to 8 {
    %y = affine.load %tmp[%j] : memref<8xf32>
    %p = math.exp %y : f32
    affine.store %p, %out[%j] : memref<8xf32>
  }
  return
}
