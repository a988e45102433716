!dense = memref<3xi32>
!any = memref<3xi32, strided<[?], offset: ?>>
!column = memref<3xi32, strided<[2]>>

func.func @same_type(%m: !dense) -> !dense {
  %t = bufferization.to_tensor %m : !dense to tensor<3xi32>
  %b = bufferization.to_buffer %t : tensor<3xi32> to !dense
  return %b : !dense
}
func.func @forget(%m: !dense) -> !any {
  %t = bufferization.to_tensor %m : !dense to tensor<3xi32>
  %b = bufferization.to_buffer %t : tensor<3xi32> to !any
  return %b : !any
}
func.func @first_column(%m: memref<3x2xi32>) -> !dense {
  %c = memref.subview %m[0, 0] [3, 1] [1, 1]
      : memref<3x2xi32> to !column
  %t = bufferization.to_tensor %c : !column to tensor<3xi32>
  %b = bufferization.to_buffer %t : tensor<3xi32> to !dense
  return %b : !dense
}
