// Nothing, a cast or a copy: what a buffer needs when another type is wanted of it.
!plain = memref<4xf32>
!strided = memref<4xf32, strided<[?]>>
func.func @types(%plain: !plain, %strided: !strided) -> (!plain, !strided, !plain) {
  %p = bufferization.to_tensor %plain restrict : !plain to tensor<4xf32>
  %same = bufferization.to_buffer %p read_only : tensor<4xf32> to !plain
  %looser = bufferization.to_buffer %p read_only : tensor<4xf32> to !strided
  %s = bufferization.to_tensor %strided restrict : !strided to tensor<4xf32>
  %stricter = bufferization.to_buffer %s read_only : tensor<4xf32> to !plain
  return %same, %looser, %stricter : !plain, !strided, !plain
}
