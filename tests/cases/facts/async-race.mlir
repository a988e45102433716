// Run: irscope record FILE -o S --preset hoist; irscope report S --json
// Right: An unsafe hoist in each function. MLIR moves %b above the loop, so four tasks that run at the same time share it.
func.func @made_in_task(%out: memref<4xindex>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %group = async.create_group %c4 : !async.group
  scf.for %i = %c0 to %c4 step %c1 {
    %token, %value = async.execute -> !async.value<memref<index>> {
      %b = memref.alloc() : memref<index>
      memref.store %i, %b[] : memref<index>
      %v = memref.load %b[] : memref<index>
      memref.store %v, %out[%i] : memref<4xindex>
      async.yield %b : memref<index>
    }
    %rank = async.add_to_group %token, %group : !async.token
  }
  async.await_all %group
  return
}
func.func @used_in_task(%out: memref<4xindex>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %group = async.create_group %c4 : !async.group
  scf.for %i = %c0 to %c4 step %c1 {
    %b = memref.alloc() : memref<index>
    memref.store %i, %b[] : memref<index>
    %token = async.execute {
      %v = memref.load %b[] : memref<index>
      memref.store %v, %out[%i] : memref<4xindex>
      async.yield
    }
    %rank = async.add_to_group %token, %group : !async.token
  }
  async.await_all %group
  return
}
