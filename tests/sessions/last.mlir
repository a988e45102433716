module {
  func.func @swap_in(%t: memref<8xf32, strided<[?], offset: ?>>, %v: f32, %i: index) -> (memref<8xf32>, f32) {
    %t_copy_buf = memref.alloc() {alignment = 64 : i64} : memref<8xf32>
    memref.copy %t, %t_copy_buf : memref<8xf32, strided<[?], offset: ?>> to memref<8xf32>
    memref.store %v, %t_copy_buf[%i] : memref<8xf32>
    %old_0 = memref.load %t[%i] : memref<8xf32, strided<[?], offset: ?>>
    return %t_copy_buf, %old_0 : memref<8xf32>, f32
  }
}
