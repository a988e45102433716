// One of each op that MLIR's interfaces do not describe in full.
!t = memref<4xf32>
memref.global @g : !t
async.func private @task() -> !async.token
func.func @f(%a: !t, %b: !t, %n: index, %p: i1, %t: tensor<2x2xf32>, %shape: tensor<1xindex>,
             %fast: memref<4xf32, 1>, %tag: memref<1xi32>, %table: memref<!t>, %group: !async.group) {
  %0 = affine.apply affine_map<()[s] -> (s + 1)>()[%n]
  affine.dma_start %a[0], %fast[0], %tag[0], %n : !t, memref<4xf32, 1>, memref<1xi32>
  affine.parallel (%i) = (0) to (4) {
  }
  %1 = arith.xori %p, %p : i1
  %token = async.execute {
    async.yield
  }
  %called = async.call @task() : () -> !async.token
  async.await %token : !async.token
  async.await_all %group
  %2 = bufferization.alloc_tensor(%n) : tensor<?xf32>
  %3 = bufferization.clone %a : !t to !t
  %4 = bufferization.dealloc (%a : !t) if (%p) retain (%b : !t)
  %5 = bufferization.to_buffer %t : tensor<2x2xf32> to memref<2x2xf32>
  %6 = bufferization.to_tensor %a : !t to tensor<4xf32>
  %7 = builtin.unrealized_conversion_cast %a : !t to i64
  %8 = gpu.alloc(%n) : memref<?xf32>
  gpu.dealloc %8 : memref<?xf32>
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %n, %gy = %n, %gz = %n)
             threads(%tx, %ty, %tz) in (%sx = %n, %sy = %n, %sz = %n) {
    gpu.terminator
  }
  %start = gpu.wait async
  %done = gpu.memcpy async [%start] %b, %a : !t, !t
  linalg.copy ins(%a : !t) outs(%b : !t)
  %9 = memref.alloc(%n) : memref<?xf32>
  %10 = memref.alloca(%n) : memref<?xf32>
  memref.copy %a, %b : !t to !t
  memref.dma_start %a[%n], %fast[%n], %n, %tag[%n] : !t, memref<4xf32, 1>, memref<1xi32>
  %11 = memref.extract_aligned_pointer_as_index %a : !t -> index
  %12 = memref.get_global @g : !t
  %13 = memref.realloc %a(%n) : !t to memref<?xf32>
  memref.store %a, %table[] : memref<!t>
  %14 = memref.transpose %a (i) -> (i) : !t to memref<4xf32, strided<[1]>>
  omp.teams {
    omp.terminator
  }
  omp.parallel {
    omp.wsloop {
      omp.loop_nest (%i) : index = (%n) to (%n) step (%n) {
        omp.yield
      }
    }
    omp.terminator
  }
  scf.if %p {
  }
  %15 = tensor.collapse_shape %t [[0, 1]] : tensor<2x2xf32> into tensor<4xf32>
  %16 = tensor.empty(%n) : tensor<?xf32>
  %17 = tensor.reshape %t(%shape) : (tensor<2x2xf32>, tensor<1xindex>) -> tensor<4xf32>
  cf.cond_br %p, ^end, ^end
^end:
  return
}
llvm.func @mgpuMemcpy(!llvm.ptr, !llvm.ptr, i64, !llvm.ptr)
llvm.func @lowered(%from: !llvm.ptr, %to: !llvm.ptr, %size: i64, %q: i1) {
  %0 = llvm.alloca %size x i8 : (i64) -> !llvm.ptr
  llvm.call @mgpuMemcpy(%to, %from, %size, %0) : (!llvm.ptr, !llvm.ptr, i64, !llvm.ptr) -> ()
  "llvm.intr.memcpy"(%to, %from, %size) <{isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i64) -> ()
  "llvm.intr.memmove"(%to, %from, %size) <{isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i64) -> ()
  llvm.cond_br %q, ^end, ^end
^end:
  llvm.return
}
