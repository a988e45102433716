!strided = memref<?xf32, strided<[?], offset: ?>>

func.func @same_type(%m: memref<?xf32>) -> memref<?xf32> {
  %t = bufferization.to_tensor %m : memref<?xf32> to tensor<?xf32>
  %b = bufferization.to_buffer %t : tensor<?xf32> to memref<?xf32>
  return %b : memref<?xf32>
}

func.func @forgets_layout(%m: memref<?xf32>) -> !strided {
  %t = bufferization.to_tensor %m : memref<?xf32> to tensor<?xf32>
  %b = bufferization.to_buffer %t : tensor<?xf32> to !strided
  return %b : !strided
}

func.func @demands_layout(%any: !strided) -> memref<?xf32> {
  %t = bufferization.to_tensor %any : !strided to tensor<?xf32>
  %b = bufferization.to_buffer %t : tensor<?xf32> to memref<?xf32>
  return %b : memref<?xf32>
}

func.func private @make() -> tensor<4xf32>

func.func @left_over() -> memref<4xf32> {
  %made = call @make() : () -> tensor<4xf32>
  %lone = bufferization.to_buffer %made : tensor<4xf32> to memref<4xf32>
  return %lone : memref<4xf32>
}
