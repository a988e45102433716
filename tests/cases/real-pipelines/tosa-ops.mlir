// Each TOSA op that MLIR lowers to linalg, tensor or scf, in a function of its own.
// Pipeline: builtin.module(func.func(tosa-to-scf,tosa-optional-decompositions,tosa-to-linalg-named,tosa-to-linalg,tosa-to-tensor,tosa-to-arith{include-apply-rescale}),one-shot-bufferize{bufferize-function-boundaries allow-return-allocs-from-loops},convert-linalg-to-loops,expand-strided-metadata,lower-affine,convert-scf-to-cf,convert-math-to-llvm,convert-math-to-libm,convert-to-llvm,reconcile-unrealized-casts)
func.func @abs_f(%a0: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %r0 = tosa.abs %a0 : (tensor<2x3xf32>) -> tensor<2x3xf32>
  return %r0 : tensor<2x3xf32>
}
func.func @ceil_f(%a0: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %r0 = tosa.ceil %a0 : (tensor<2x3xf32>) -> tensor<2x3xf32>
  return %r0 : tensor<2x3xf32>
}
func.func @cos_f(%a0: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %r0 = tosa.cos %a0 : (tensor<2x3xf32>) -> tensor<2x3xf32>
  return %r0 : tensor<2x3xf32>
}
func.func @erf_f(%a0: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %r0 = tosa.erf %a0 : (tensor<2x3xf32>) -> tensor<2x3xf32>
  return %r0 : tensor<2x3xf32>
}
func.func @exp_f(%a0: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %r0 = tosa.exp %a0 : (tensor<2x3xf32>) -> tensor<2x3xf32>
  return %r0 : tensor<2x3xf32>
}
func.func @floor_f(%a0: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %r0 = tosa.floor %a0 : (tensor<2x3xf32>) -> tensor<2x3xf32>
  return %r0 : tensor<2x3xf32>
}
func.func @log_f(%a0: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %r0 = tosa.log %a0 : (tensor<2x3xf32>) -> tensor<2x3xf32>
  return %r0 : tensor<2x3xf32>
}
func.func @reciprocal_f(%a0: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %r0 = tosa.reciprocal %a0 : (tensor<2x3xf32>) -> tensor<2x3xf32>
  return %r0 : tensor<2x3xf32>
}
func.func @rsqrt_f(%a0: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %r0 = tosa.rsqrt %a0 : (tensor<2x3xf32>) -> tensor<2x3xf32>
  return %r0 : tensor<2x3xf32>
}
func.func @sigmoid_f(%a0: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %r0 = tosa.sigmoid %a0 : (tensor<2x3xf32>) -> tensor<2x3xf32>
  return %r0 : tensor<2x3xf32>
}
func.func @sin_f(%a0: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %r0 = tosa.sin %a0 : (tensor<2x3xf32>) -> tensor<2x3xf32>
  return %r0 : tensor<2x3xf32>
}
func.func @tanh_f(%a0: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %r0 = tosa.tanh %a0 : (tensor<2x3xf32>) -> tensor<2x3xf32>
  return %r0 : tensor<2x3xf32>
}
func.func @identity_f(%a0: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %r0 = tosa.identity %a0 : (tensor<2x3xf32>) -> tensor<2x3xf32>
  return %r0 : tensor<2x3xf32>
}
func.func @abs_i(%a0: tensor<2x3xi32>) -> tensor<2x3xi32> {
  %r0 = tosa.abs %a0 : (tensor<2x3xi32>) -> tensor<2x3xi32>
  return %r0 : tensor<2x3xi32>
}
func.func @bitwise_not_i(%a0: tensor<2x3xi32>) -> tensor<2x3xi32> {
  %r0 = tosa.bitwise_not %a0 : (tensor<2x3xi32>) -> tensor<2x3xi32>
  return %r0 : tensor<2x3xi32>
}
func.func @clz_i(%a0: tensor<2x3xi32>) -> tensor<2x3xi32> {
  %r0 = tosa.clz %a0 : (tensor<2x3xi32>) -> tensor<2x3xi32>
  return %r0 : tensor<2x3xi32>
}
func.func @add_f(%a0: tensor<2x3xf32>, %a1: tensor<1x3xf32>) -> tensor<2x3xf32> {
  %r0 = tosa.add %a0, %a1 : (tensor<2x3xf32>, tensor<1x3xf32>) -> tensor<2x3xf32>
  return %r0 : tensor<2x3xf32>
}
func.func @sub_f(%a0: tensor<2x3xf32>, %a1: tensor<1x3xf32>) -> tensor<2x3xf32> {
  %r0 = tosa.sub %a0, %a1 : (tensor<2x3xf32>, tensor<1x3xf32>) -> tensor<2x3xf32>
  return %r0 : tensor<2x3xf32>
}
func.func @maximum_f(%a0: tensor<2x3xf32>, %a1: tensor<1x3xf32>) -> tensor<2x3xf32> {
  %r0 = tosa.maximum %a0, %a1 : (tensor<2x3xf32>, tensor<1x3xf32>) -> tensor<2x3xf32>
  return %r0 : tensor<2x3xf32>
}
func.func @minimum_f(%a0: tensor<2x3xf32>, %a1: tensor<1x3xf32>) -> tensor<2x3xf32> {
  %r0 = tosa.minimum %a0, %a1 : (tensor<2x3xf32>, tensor<1x3xf32>) -> tensor<2x3xf32>
  return %r0 : tensor<2x3xf32>
}
func.func @pow_f(%a0: tensor<2x3xf32>, %a1: tensor<1x3xf32>) -> tensor<2x3xf32> {
  %r0 = tosa.pow %a0, %a1 : (tensor<2x3xf32>, tensor<1x3xf32>) -> tensor<2x3xf32>
  return %r0 : tensor<2x3xf32>
}
func.func @add_i(%a0: tensor<2x1xi32>, %a1: tensor<2x3xi32>) -> tensor<2x3xi32> {
  %r0 = tosa.add %a0, %a1 : (tensor<2x1xi32>, tensor<2x3xi32>) -> tensor<2x3xi32>
  return %r0 : tensor<2x3xi32>
}
func.func @sub_i(%a0: tensor<2x1xi32>, %a1: tensor<2x3xi32>) -> tensor<2x3xi32> {
  %r0 = tosa.sub %a0, %a1 : (tensor<2x1xi32>, tensor<2x3xi32>) -> tensor<2x3xi32>
  return %r0 : tensor<2x3xi32>
}
func.func @maximum_i(%a0: tensor<2x1xi32>, %a1: tensor<2x3xi32>) -> tensor<2x3xi32> {
  %r0 = tosa.maximum %a0, %a1 : (tensor<2x1xi32>, tensor<2x3xi32>) -> tensor<2x3xi32>
  return %r0 : tensor<2x3xi32>
}
func.func @minimum_i(%a0: tensor<2x1xi32>, %a1: tensor<2x3xi32>) -> tensor<2x3xi32> {
  %r0 = tosa.minimum %a0, %a1 : (tensor<2x1xi32>, tensor<2x3xi32>) -> tensor<2x3xi32>
  return %r0 : tensor<2x3xi32>
}
func.func @intdiv_i(%a0: tensor<2x1xi32>, %a1: tensor<2x3xi32>) -> tensor<2x3xi32> {
  %r0 = tosa.intdiv %a0, %a1 : (tensor<2x1xi32>, tensor<2x3xi32>) -> tensor<2x3xi32>
  return %r0 : tensor<2x3xi32>
}
func.func @bitwise_and_i(%a0: tensor<2x1xi32>, %a1: tensor<2x3xi32>) -> tensor<2x3xi32> {
  %r0 = tosa.bitwise_and %a0, %a1 : (tensor<2x1xi32>, tensor<2x3xi32>) -> tensor<2x3xi32>
  return %r0 : tensor<2x3xi32>
}
func.func @bitwise_or_i(%a0: tensor<2x1xi32>, %a1: tensor<2x3xi32>) -> tensor<2x3xi32> {
  %r0 = tosa.bitwise_or %a0, %a1 : (tensor<2x1xi32>, tensor<2x3xi32>) -> tensor<2x3xi32>
  return %r0 : tensor<2x3xi32>
}
func.func @bitwise_xor_i(%a0: tensor<2x1xi32>, %a1: tensor<2x3xi32>) -> tensor<2x3xi32> {
  %r0 = tosa.bitwise_xor %a0, %a1 : (tensor<2x1xi32>, tensor<2x3xi32>) -> tensor<2x3xi32>
  return %r0 : tensor<2x3xi32>
}
func.func @logical_left_shift_i(%a0: tensor<2x1xi32>, %a1: tensor<2x3xi32>) -> tensor<2x3xi32> {
  %r0 = tosa.logical_left_shift %a0, %a1 : (tensor<2x1xi32>, tensor<2x3xi32>) -> tensor<2x3xi32>
  return %r0 : tensor<2x3xi32>
}
func.func @logical_right_shift_i(%a0: tensor<2x1xi32>, %a1: tensor<2x3xi32>) -> tensor<2x3xi32> {
  %r0 = tosa.logical_right_shift %a0, %a1 : (tensor<2x1xi32>, tensor<2x3xi32>) -> tensor<2x3xi32>
  return %r0 : tensor<2x3xi32>
}
func.func @logical_and(%a0: tensor<2x3xi1>, %a1: tensor<2x3xi1>) -> tensor<2x3xi1> {
  %r0 = tosa.logical_and %a0, %a1 : (tensor<2x3xi1>, tensor<2x3xi1>) -> tensor<2x3xi1>
  return %r0 : tensor<2x3xi1>
}
func.func @logical_or(%a0: tensor<2x3xi1>, %a1: tensor<2x3xi1>) -> tensor<2x3xi1> {
  %r0 = tosa.logical_or %a0, %a1 : (tensor<2x3xi1>, tensor<2x3xi1>) -> tensor<2x3xi1>
  return %r0 : tensor<2x3xi1>
}
func.func @logical_xor(%a0: tensor<2x3xi1>, %a1: tensor<2x3xi1>) -> tensor<2x3xi1> {
  %r0 = tosa.logical_xor %a0, %a1 : (tensor<2x3xi1>, tensor<2x3xi1>) -> tensor<2x3xi1>
  return %r0 : tensor<2x3xi1>
}
func.func @logical_not(%a0: tensor<2x3xi1>) -> tensor<2x3xi1> {
  %r0 = tosa.logical_not %a0 : (tensor<2x3xi1>) -> tensor<2x3xi1>
  return %r0 : tensor<2x3xi1>
}
func.func @equal_f(%a0: tensor<2x3xf32>, %a1: tensor<2x3xf32>) -> tensor<2x3xi1> {
  %r0 = tosa.equal %a0, %a1 : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xi1>
  return %r0 : tensor<2x3xi1>
}
func.func @equal_i(%a0: tensor<2x3xi32>, %a1: tensor<2x3xi32>) -> tensor<2x3xi1> {
  %r0 = tosa.equal %a0, %a1 : (tensor<2x3xi32>, tensor<2x3xi32>) -> tensor<2x3xi1>
  return %r0 : tensor<2x3xi1>
}
func.func @greater_f(%a0: tensor<2x3xf32>, %a1: tensor<2x3xf32>) -> tensor<2x3xi1> {
  %r0 = tosa.greater %a0, %a1 : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xi1>
  return %r0 : tensor<2x3xi1>
}
func.func @greater_i(%a0: tensor<2x3xi32>, %a1: tensor<2x3xi32>) -> tensor<2x3xi1> {
  %r0 = tosa.greater %a0, %a1 : (tensor<2x3xi32>, tensor<2x3xi32>) -> tensor<2x3xi1>
  return %r0 : tensor<2x3xi1>
}
func.func @greater_equal_f(%a0: tensor<2x3xf32>, %a1: tensor<2x3xf32>) -> tensor<2x3xi1> {
  %r0 = tosa.greater_equal %a0, %a1 : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xi1>
  return %r0 : tensor<2x3xi1>
}
func.func @greater_equal_i(%a0: tensor<2x3xi32>, %a1: tensor<2x3xi32>) -> tensor<2x3xi1> {
  %r0 = tosa.greater_equal %a0, %a1 : (tensor<2x3xi32>, tensor<2x3xi32>) -> tensor<2x3xi1>
  return %r0 : tensor<2x3xi1>
}
func.func @maximum_ignoring(%a0: tensor<2x3xf32>, %a1: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %r0 = tosa.maximum %a0, %a1 {nan_mode = IGNORE} : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  return %r0 : tensor<2x3xf32>
}
func.func @add_dynamic(%a0: tensor<?x3xf32>, %a1: tensor<?x1xf32>) -> tensor<?x3xf32> {
  %r0 = tosa.add %a0, %a1 : (tensor<?x3xf32>, tensor<?x1xf32>) -> tensor<?x3xf32>
  return %r0 : tensor<?x3xf32>
}
func.func @shift_rounding(%a0: tensor<2x3xi32>, %a1: tensor<2x3xi32>) -> tensor<2x3xi32> {
  %r0 = tosa.arithmetic_right_shift %a0, %a1 {round = true} : (tensor<2x3xi32>, tensor<2x3xi32>) -> tensor<2x3xi32>
  return %r0 : tensor<2x3xi32>
}
func.func @mul_f(%a0: tensor<2x3xf32>, %a1: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %a2 = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %r0 = tosa.mul %a0, %a1, %a2 : (tensor<2x3xf32>, tensor<2x3xf32>, tensor<1xi8>) -> tensor<2x3xf32>
  return %r0 : tensor<2x3xf32>
}
func.func @mul_shifted(%a0: tensor<2x3xi32>, %a1: tensor<2x3xi32>) -> tensor<2x3xi32> {
  %a2 = "tosa.const"() <{values = dense<3> : tensor<1xi8>}> : () -> tensor<1xi8>
  %r0 = tosa.mul %a0, %a1, %a2 : (tensor<2x3xi32>, tensor<2x3xi32>, tensor<1xi8>) -> tensor<2x3xi32>
  return %r0 : tensor<2x3xi32>
}
func.func @mul_widening(%a0: tensor<2x3xi8>, %a1: tensor<2x3xi8>) -> tensor<2x3xi32> {
  %a2 = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %r0 = tosa.mul %a0, %a1, %a2 : (tensor<2x3xi8>, tensor<2x3xi8>, tensor<1xi8>) -> tensor<2x3xi32>
  return %r0 : tensor<2x3xi32>
}
func.func @negate_f(%a0: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %a1 = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %a2 = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %r0 = tosa.negate %a0, %a1, %a2 : (tensor<2x3xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<2x3xf32>
  return %r0 : tensor<2x3xf32>
}
func.func @negate_i8(%a0: tensor<8xi8>) -> tensor<8xi8> {
  %a1 = "tosa.const"() <{values = dense<7> : tensor<1xi8>}> : () -> tensor<1xi8>
  %a2 = "tosa.const"() <{values = dense<-20> : tensor<1xi8>}> : () -> tensor<1xi8>
  %r0 = tosa.negate %a0, %a1, %a2 : (tensor<8xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<8xi8>
  return %r0 : tensor<8xi8>
}
func.func @select(%a0: tensor<2x3xi1>, %a1: tensor<2x3xf32>, %a2: tensor<1x1xf32>) -> tensor<2x3xf32> {
  %r0 = tosa.select %a0, %a1, %a2 : (tensor<2x3xi1>, tensor<2x3xf32>, tensor<1x1xf32>) -> tensor<2x3xf32>
  return %r0 : tensor<2x3xf32>
}
func.func @clamp_f(%a0: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %r0 = tosa.clamp %a0 {min_val = -0.5 : f32, max_val = 6.0 : f32} : (tensor<2x3xf32>) -> tensor<2x3xf32>
  return %r0 : tensor<2x3xf32>
}
func.func @clamp_i(%a0: tensor<8xi8>) -> tensor<8xi8> {
  %r0 = tosa.clamp %a0 {min_val = -3 : i8, max_val = 90 : i8} : (tensor<8xi8>) -> tensor<8xi8>
  return %r0 : tensor<8xi8>
}
func.func @table_i8(%a0: tensor<8xi8>, %a1: tensor<256xi8>) -> tensor<8xi8> {
  %r0 = tosa.table %a0, %a1 : (tensor<8xi8>, tensor<256xi8>) -> tensor<8xi8>
  return %r0 : tensor<8xi8>
}
func.func @table_i16(%a0: tensor<8xi16>, %a1: tensor<513xi16>) -> tensor<8xi32> {
  %r0 = tosa.table %a0, %a1 : (tensor<8xi16>, tensor<513xi16>) -> tensor<8xi32>
  return %r0 : tensor<8xi32>
}
func.func @cast_f32_i8(%a0: tensor<8xf32>) -> tensor<8xi8> {
  %r0 = tosa.cast %a0 : (tensor<8xf32>) -> tensor<8xi8>
  return %r0 : tensor<8xi8>
}
func.func @cast_f32_i32(%a0: tensor<8xf32>) -> tensor<8xi32> {
  %r0 = tosa.cast %a0 : (tensor<8xf32>) -> tensor<8xi32>
  return %r0 : tensor<8xi32>
}
func.func @cast_f32_i1(%a0: tensor<8xf32>) -> tensor<8xi1> {
  %r0 = tosa.cast %a0 : (tensor<8xf32>) -> tensor<8xi1>
  return %r0 : tensor<8xi1>
}
func.func @cast_f32_f16(%a0: tensor<8xf32>) -> tensor<8xf16> {
  %r0 = tosa.cast %a0 : (tensor<8xf32>) -> tensor<8xf16>
  return %r0 : tensor<8xf16>
}
func.func @cast_f16_f32(%a0: tensor<8xf16>) -> tensor<8xf32> {
  %r0 = tosa.cast %a0 : (tensor<8xf16>) -> tensor<8xf32>
  return %r0 : tensor<8xf32>
}
func.func @cast_i1_i32(%a0: tensor<8xi1>) -> tensor<8xi32> {
  %r0 = tosa.cast %a0 : (tensor<8xi1>) -> tensor<8xi32>
  return %r0 : tensor<8xi32>
}
func.func @cast_i1_f32(%a0: tensor<8xi1>) -> tensor<8xf32> {
  %r0 = tosa.cast %a0 : (tensor<8xi1>) -> tensor<8xf32>
  return %r0 : tensor<8xf32>
}
func.func @cast_i8_i32(%a0: tensor<8xi8>) -> tensor<8xi32> {
  %r0 = tosa.cast %a0 : (tensor<8xi8>) -> tensor<8xi32>
  return %r0 : tensor<8xi32>
}
func.func @cast_i32_i8(%a0: tensor<8xi32>) -> tensor<8xi8> {
  %r0 = tosa.cast %a0 : (tensor<8xi32>) -> tensor<8xi8>
  return %r0 : tensor<8xi8>
}
func.func @cast_i32_f32(%a0: tensor<8xi32>) -> tensor<8xf32> {
  %r0 = tosa.cast %a0 : (tensor<8xi32>) -> tensor<8xf32>
  return %r0 : tensor<8xf32>
}
func.func @cast_i16_i1(%a0: tensor<8xi16>) -> tensor<8xi1> {
  %r0 = tosa.cast %a0 : (tensor<8xi16>) -> tensor<8xi1>
  return %r0 : tensor<8xi1>
}
func.func @rescale(%a0: tensor<4x2xi32>) -> tensor<4x2xi8> {
  %a1 = "tosa.const"() <{values = dense<[1395864371, 1073741824]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %a2 = "tosa.const"() <{values = dense<[37, 33]> : tensor<2xi8>}> : () -> tensor<2xi8>
  %a3 = "tosa.const"() <{values = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>
  %a4 = "tosa.const"() <{values = dense<-5> : tensor<1xi8>}> : () -> tensor<1xi8>
  %r0 = tosa.rescale %a0, %a1, %a2, %a3, %a4 {scale32 = true, rounding_mode = DOUBLE_ROUND, per_channel = true, input_unsigned = false, output_unsigned = false} : (tensor<4x2xi32>, tensor<2xi32>, tensor<2xi8>, tensor<1xi32>, tensor<1xi8>) -> tensor<4x2xi8>
  return %r0 : tensor<4x2xi8>
}
func.func @rescale_unsigned(%a0: tensor<8xi8>) -> tensor<8xi8> {
  %a1 = "tosa.const"() <{values = dense<19689> : tensor<1xi16>}> : () -> tensor<1xi16>
  %a2 = "tosa.const"() <{values = dense<15> : tensor<1xi8>}> : () -> tensor<1xi8>
  %a3 = "tosa.const"() <{values = dense<-128> : tensor<1xi8>}> : () -> tensor<1xi8>
  %a4 = "tosa.const"() <{values = dense<22> : tensor<1xi8>}> : () -> tensor<1xi8>
  %r0 = tosa.rescale %a0, %a1, %a2, %a3, %a4 {scale32 = false, rounding_mode = SINGLE_ROUND, per_channel = false, input_unsigned = true, output_unsigned = true} : (tensor<8xi8>, tensor<1xi16>, tensor<1xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<8xi8>
  return %r0 : tensor<8xi8>
}
func.func @reduce_sum_f(%a0: tensor<2x5x3xf32>) -> tensor<2x1x3xf32> {
  %r0 = tosa.reduce_sum %a0 {axis = 1 : i32} : (tensor<2x5x3xf32>) -> tensor<2x1x3xf32>
  return %r0 : tensor<2x1x3xf32>
}
func.func @reduce_product_f(%a0: tensor<2x5x3xf32>) -> tensor<2x1x3xf32> {
  %r0 = tosa.reduce_product %a0 {axis = 1 : i32} : (tensor<2x5x3xf32>) -> tensor<2x1x3xf32>
  return %r0 : tensor<2x1x3xf32>
}
func.func @reduce_max_f(%a0: tensor<2x5x3xf32>) -> tensor<2x1x3xf32> {
  %r0 = tosa.reduce_max %a0 {axis = 1 : i32} : (tensor<2x5x3xf32>) -> tensor<2x1x3xf32>
  return %r0 : tensor<2x1x3xf32>
}
func.func @reduce_min_f(%a0: tensor<2x5x3xf32>) -> tensor<2x1x3xf32> {
  %r0 = tosa.reduce_min %a0 {axis = 1 : i32} : (tensor<2x5x3xf32>) -> tensor<2x1x3xf32>
  return %r0 : tensor<2x1x3xf32>
}
func.func @reduce_sum_i(%a0: tensor<2x3xi32>) -> tensor<2x1xi32> {
  %r0 = tosa.reduce_sum %a0 {axis = 1 : i32} : (tensor<2x3xi32>) -> tensor<2x1xi32>
  return %r0 : tensor<2x1xi32>
}
func.func @reduce_max_i(%a0: tensor<2x3xi32>) -> tensor<2x1xi32> {
  %r0 = tosa.reduce_max %a0 {axis = 1 : i32} : (tensor<2x3xi32>) -> tensor<2x1xi32>
  return %r0 : tensor<2x1xi32>
}
func.func @reduce_min_i(%a0: tensor<2x3xi32>) -> tensor<2x1xi32> {
  %r0 = tosa.reduce_min %a0 {axis = 1 : i32} : (tensor<2x3xi32>) -> tensor<2x1xi32>
  return %r0 : tensor<2x1xi32>
}
func.func @reduce_all(%a0: tensor<2x3xi1>) -> tensor<1x3xi1> {
  %r0 = tosa.reduce_all %a0 {axis = 0 : i32} : (tensor<2x3xi1>) -> tensor<1x3xi1>
  return %r0 : tensor<1x3xi1>
}
func.func @reduce_any(%a0: tensor<2x3xi1>) -> tensor<1x3xi1> {
  %r0 = tosa.reduce_any %a0 {axis = 0 : i32} : (tensor<2x3xi1>) -> tensor<1x3xi1>
  return %r0 : tensor<1x3xi1>
}
func.func @argmax_f(%a0: tensor<3x5xf32>) -> tensor<3xi32> {
  %r0 = tosa.argmax %a0 {axis = 1 : i32} : (tensor<3x5xf32>) -> tensor<3xi32>
  return %r0 : tensor<3xi32>
}
func.func @argmax_i(%a0: tensor<5x3xi8>) -> tensor<3xi32> {
  %r0 = tosa.argmax %a0 {axis = 0 : i32} : (tensor<5x3xi8>) -> tensor<3xi32>
  return %r0 : tensor<3xi32>
}
func.func @concat(%a0: tensor<2x3xf32>, %a1: tensor<2x1xf32>) -> tensor<2x4xf32> {
  %r0 = tosa.concat %a0, %a1 {axis = 1 : i32} : (tensor<2x3xf32>, tensor<2x1xf32>) -> tensor<2x4xf32>
  return %r0 : tensor<2x4xf32>
}
func.func @pad(%a0: tensor<2x3xf32>) -> tensor<3x8xf32> {
  %a1 = tosa.const_shape {values = dense<[1, 0, 2, 3]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %a2 = "tosa.const"() <{values = dense<1.5> : tensor<1xf32>}> : () -> tensor<1xf32>
  %r0 = tosa.pad %a0, %a1, %a2 : (tensor<2x3xf32>, !tosa.shape<4>, tensor<1xf32>) -> tensor<3x8xf32>
  return %r0 : tensor<3x8xf32>
}
func.func @reshape(%a0: tensor<2x3xf32>) -> tensor<3x2xf32> {
  %a1 = tosa.const_shape {values = dense<[3, -1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %r0 = tosa.reshape %a0, %a1 : (tensor<2x3xf32>, !tosa.shape<2>) -> tensor<3x2xf32>
  return %r0 : tensor<3x2xf32>
}
func.func @reverse(%a0: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %r0 = tosa.reverse %a0 {axis = 1 : i32} : (tensor<2x3xf32>) -> tensor<2x3xf32>
  return %r0 : tensor<2x3xf32>
}
func.func @slice(%a0: tensor<4x5xf32>) -> tensor<2x3xf32> {
  %a1 = tosa.const_shape {values = dense<[1, 2]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %a2 = tosa.const_shape {values = dense<[2, 3]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %r0 = tosa.slice %a0, %a1, %a2 : (tensor<4x5xf32>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<2x3xf32>
  return %r0 : tensor<2x3xf32>
}
func.func @tile(%a0: tensor<2x3xf32>) -> tensor<4x9xf32> {
  %a1 = tosa.const_shape {values = dense<[2, 3]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %r0 = tosa.tile %a0, %a1 : (tensor<2x3xf32>, !tosa.shape<2>) -> tensor<4x9xf32>
  return %r0 : tensor<4x9xf32>
}
func.func @transpose(%a0: tensor<2x3x4xf32>) -> tensor<4x2x3xf32> {
  %r0 = tosa.transpose %a0 {perms = array<i32: 2, 0, 1>} : (tensor<2x3x4xf32>) -> tensor<4x2x3xf32>
  return %r0 : tensor<4x2x3xf32>
}
func.func @gather(%a0: tensor<2x9x3xf32>, %a1: tensor<2x4xi32>) -> tensor<2x4x3xf32> {
  %r0 = tosa.gather %a0, %a1 : (tensor<2x9x3xf32>, tensor<2x4xi32>) -> tensor<2x4x3xf32>
  return %r0 : tensor<2x4x3xf32>
}
func.func @scatter(%a0: tensor<1x9x3xf32>, %a2: tensor<1x2x3xf32>) -> tensor<1x9x3xf32> {
  %a1 = "tosa.const"() <{values = dense<[[7, 2]]> : tensor<1x2xi32>}> : () -> tensor<1x2xi32>
  %r0 = tosa.scatter %a0, %a1, %a2 : (tensor<1x9x3xf32>, tensor<1x2xi32>, tensor<1x2x3xf32>) -> tensor<1x9x3xf32>
  return %r0 : tensor<1x9x3xf32>
}
func.func @matmul_f(%a0: tensor<2x9x17xf32>, %a1: tensor<2x17x70xf32>) -> tensor<2x9x70xf32> {
  %a2 = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %a3 = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %r0 = tosa.matmul %a0, %a1, %a2, %a3 : (tensor<2x9x17xf32>, tensor<2x17x70xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<2x9x70xf32>
  return %r0 : tensor<2x9x70xf32>
}
func.func @matmul_i8(%a0: tensor<2x3x4xi8>, %a1: tensor<2x4x5xi8>) -> tensor<2x3x5xi32> {
  %a2 = "tosa.const"() <{values = dense<-3> : tensor<1xi8>}> : () -> tensor<1xi8>
  %a3 = "tosa.const"() <{values = dense<5> : tensor<1xi8>}> : () -> tensor<1xi8>
  %r0 = tosa.matmul %a0, %a1, %a2, %a3 : (tensor<2x3x4xi8>, tensor<2x4x5xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<2x3x5xi32>
  return %r0 : tensor<2x3x5xi32>
}
func.func @conv2d_f(%a0: tensor<1x6x5x2xf32>, %a1: tensor<3x3x2x2xf32>, %a2: tensor<3xf32>) -> tensor<1x3x6x3xf32> {
  %a3 = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %a4 = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %r0 = tosa.conv2d %a0, %a1, %a2, %a3, %a4 {acc_type = f32, pad = array<i64: 1, 0, 2, 1>, stride = array<i64: 2, 1>, dilation = array<i64: 1, 2>} : (tensor<1x6x5x2xf32>, tensor<3x3x2x2xf32>, tensor<3xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x3x6x3xf32>
  return %r0 : tensor<1x3x6x3xf32>
}
func.func @conv2d_i8(%a0: tensor<1x6x5x2xi8>, %a1: tensor<3x3x2x2xi8>, %a2: tensor<3xi32>) -> tensor<1x3x6x3xi32> {
  %a3 = "tosa.const"() <{values = dense<-3> : tensor<1xi8>}> : () -> tensor<1xi8>
  %a4 = "tosa.const"() <{values = dense<5> : tensor<1xi8>}> : () -> tensor<1xi8>
  %r0 = tosa.conv2d %a0, %a1, %a2, %a3, %a4 {acc_type = i32, pad = array<i64: 1, 0, 2, 1>, stride = array<i64: 2, 1>, dilation = array<i64: 1, 2>} : (tensor<1x6x5x2xi8>, tensor<3x3x2x2xi8>, tensor<3xi32>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x3x6x3xi32>
  return %r0 : tensor<1x3x6x3xi32>
}
func.func @depthwise_f(%a0: tensor<1x6x5x2xf32>, %a1: tensor<3x2x2x3xf32>, %a2: tensor<6xf32>) -> tensor<1x3x6x6xf32> {
  %a3 = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %a4 = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %r0 = tosa.depthwise_conv2d %a0, %a1, %a2, %a3, %a4 {acc_type = f32, pad = array<i64: 1, 0, 2, 1>, stride = array<i64: 2, 1>, dilation = array<i64: 1, 2>} : (tensor<1x6x5x2xf32>, tensor<3x2x2x3xf32>, tensor<6xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x3x6x6xf32>
  return %r0 : tensor<1x3x6x6xf32>
}
func.func @depthwise_i8(%a0: tensor<1x6x5x2xi8>, %a1: tensor<3x2x2x3xi8>, %a2: tensor<1xi32>) -> tensor<1x3x6x6xi32> {
  %a3 = "tosa.const"() <{values = dense<-3> : tensor<1xi8>}> : () -> tensor<1xi8>
  %a4 = "tosa.const"() <{values = dense<5> : tensor<1xi8>}> : () -> tensor<1xi8>
  %r0 = tosa.depthwise_conv2d %a0, %a1, %a2, %a3, %a4 {acc_type = i32, pad = array<i64: 1, 0, 2, 1>, stride = array<i64: 2, 1>, dilation = array<i64: 1, 2>} : (tensor<1x6x5x2xi8>, tensor<3x2x2x3xi8>, tensor<1xi32>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x3x6x6xi32>
  return %r0 : tensor<1x3x6x6xi32>
}
func.func @conv3d(%a0: tensor<1x3x4x3x2xf32>, %a1: tensor<2x2x3x1x2xf32>, %a2: tensor<2xf32>) -> tensor<1x3x2x2x2xf32> {
  %a3 = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %a4 = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %r0 = tosa.conv3d %a0, %a1, %a2, %a3, %a4 {acc_type = f32, pad = array<i64: 1, 0, 0, 0, 0, 0>, stride = array<i64: 1, 1, 2>, dilation = array<i64: 1, 1, 1>} : (tensor<1x3x4x3x2xf32>, tensor<2x2x3x1x2xf32>, tensor<2xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x3x2x2x2xf32>
  return %r0 : tensor<1x3x2x2x2xf32>
}
func.func @transpose_conv2d(%a0: tensor<1x3x2x2xf32>, %a1: tensor<3x3x2x2xf32>, %a2: tensor<3xf32>) -> tensor<1x8x5x3xf32> {
  %a3 = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %a4 = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %r0 = tosa.transpose_conv2d %a0, %a1, %a2, %a3, %a4 {acc_type = f32, out_pad = array<i64: 0, 1, 0, 0>, stride = array<i64: 2, 3>} : (tensor<1x3x2x2xf32>, tensor<3x3x2x2xf32>, tensor<3xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x8x5x3xf32>
  return %r0 : tensor<1x8x5x3xf32>
}
func.func @max_pool_f(%a0: tensor<1x5x4x2xf32>) -> tensor<1x3x4x2xf32> {
  %r0 = tosa.max_pool2d %a0 {kernel = array<i64: 3, 2>, pad = array<i64: 1, 1, 0, 1>, stride = array<i64: 2, 1>} : (tensor<1x5x4x2xf32>) -> tensor<1x3x4x2xf32>
  return %r0 : tensor<1x3x4x2xf32>
}
func.func @max_pool_i8(%a0: tensor<1x5x4x2xi8>) -> tensor<1x3x4x2xi8> {
  %r0 = tosa.max_pool2d %a0 {kernel = array<i64: 3, 2>, pad = array<i64: 1, 1, 0, 1>, stride = array<i64: 2, 1>} : (tensor<1x5x4x2xi8>) -> tensor<1x3x4x2xi8>
  return %r0 : tensor<1x3x4x2xi8>
}
func.func @avg_pool_f(%a0: tensor<1x5x4x2xf32>) -> tensor<1x3x4x2xf32> {
  %a1 = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %a2 = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %r0 = tosa.avg_pool2d %a0, %a1, %a2 {acc_type = f32, kernel = array<i64: 3, 2>, pad = array<i64: 1, 1, 0, 1>, stride = array<i64: 2, 1>} : (tensor<1x5x4x2xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x3x4x2xf32>
  return %r0 : tensor<1x3x4x2xf32>
}
func.func @avg_pool_i8(%a0: tensor<1x5x4x2xi8>) -> tensor<1x3x4x2xi8> {
  %a1 = "tosa.const"() <{values = dense<-3> : tensor<1xi8>}> : () -> tensor<1xi8>
  %a2 = "tosa.const"() <{values = dense<5> : tensor<1xi8>}> : () -> tensor<1xi8>
  %r0 = tosa.avg_pool2d %a0, %a1, %a2 {acc_type = i32, kernel = array<i64: 3, 2>, pad = array<i64: 1, 1, 0, 1>, stride = array<i64: 2, 1>} : (tensor<1x5x4x2xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x3x4x2xi8>
  return %r0 : tensor<1x3x4x2xi8>
}
func.func @resize_bilinear_f32(%a0: tensor<1x3x4x2xf32>) -> tensor<1x6x12x2xf32> {
  %a1 = tosa.const_shape {values = dense<[4, 2, 6, 2]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %a2 = tosa.const_shape {values = dense<[-1, -2]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %a3 = tosa.const_shape {values = dense<[1, 2]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %r0 = tosa.resize %a0, %a1, %a2, %a3 {mode = BILINEAR} : (tensor<1x3x4x2xf32>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x6x12x2xf32>
  return %r0 : tensor<1x6x12x2xf32>
}
func.func @resize_bilinear_i8(%a0: tensor<1x3x4x2xi8>) -> tensor<1x6x12x2xi32> {
  %a1 = tosa.const_shape {values = dense<[4, 2, 6, 2]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %a2 = tosa.const_shape {values = dense<[1, 2]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %a3 = tosa.const_shape {values = dense<[3, 6]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %r0 = tosa.resize %a0, %a1, %a2, %a3 {mode = BILINEAR} : (tensor<1x3x4x2xi8>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x6x12x2xi32>
  return %r0 : tensor<1x6x12x2xi32>
}
func.func @resize_nearest_neighbor_f32(%a0: tensor<1x3x4x2xf32>) -> tensor<1x6x12x2xf32> {
  %a1 = tosa.const_shape {values = dense<[4, 2, 6, 2]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %a2 = tosa.const_shape {values = dense<[-1, -2]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %a3 = tosa.const_shape {values = dense<[1, 2]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %r0 = tosa.resize %a0, %a1, %a2, %a3 {mode = NEAREST_NEIGHBOR} : (tensor<1x3x4x2xf32>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x6x12x2xf32>
  return %r0 : tensor<1x6x12x2xf32>
}
func.func @resize_nearest_neighbor_i8(%a0: tensor<1x3x4x2xi8>) -> tensor<1x6x12x2xi8> {
  %a1 = tosa.const_shape {values = dense<[4, 2, 6, 2]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %a2 = tosa.const_shape {values = dense<[-1, -2]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %a3 = tosa.const_shape {values = dense<[1, 2]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %r0 = tosa.resize %a0, %a1, %a2, %a3 {mode = NEAREST_NEIGHBOR} : (tensor<1x3x4x2xi8>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x6x12x2xi8>
  return %r0 : tensor<1x6x12x2xi8>
}
func.func @fft2d(%a0: tensor<1x2x4xf32>, %a1: tensor<1x2x4xf32>) -> (tensor<1x2x4xf32>, tensor<1x2x4xf32>) {
  %r0, %r1 = tosa.fft2d %a0, %a1 {inverse = true} : (tensor<1x2x4xf32>, tensor<1x2x4xf32>) -> (tensor<1x2x4xf32>, tensor<1x2x4xf32>)
  return %r0, %r1 : tensor<1x2x4xf32>, tensor<1x2x4xf32>
}
func.func @rfft2d(%a0: tensor<1x4x4xf32>) -> (tensor<1x4x3xf32>, tensor<1x4x3xf32>) {
  %r0, %r1 = tosa.rfft2d %a0 : (tensor<1x4x4xf32>) -> (tensor<1x4x3xf32>, tensor<1x4x3xf32>)
  return %r0, %r1 : tensor<1x4x3xf32>, tensor<1x4x3xf32>
}
func.func @branch(%c: tensor<i1>, %a: tensor<3xf32>, %b: tensor<3xf32>) -> tensor<3xf32> {
  %r = "tosa.cond_if"(%c, %a, %b) ({
  ^bb0(%x: tensor<3xf32>, %y: tensor<3xf32>):
    %s = tosa.add %x, %y : (tensor<3xf32>, tensor<3xf32>) -> tensor<3xf32>
    tosa.yield %s : tensor<3xf32>
  }, {
  ^bb0(%x: tensor<3xf32>, %y: tensor<3xf32>):
    tosa.yield %y : tensor<3xf32>
  }) : (tensor<i1>, tensor<3xf32>, tensor<3xf32>) -> tensor<3xf32>
  return %r : tensor<3xf32>
}
func.func @loop(%start: tensor<i8>) -> tensor<i32> {
  %wide = tosa.cast %start : (tensor<i8>) -> tensor<i32>
  %r = "tosa.while_loop"(%wide) ({
  ^bb0(%n: tensor<i32>):
    %end = "tosa.const"() <{values = dense<20> : tensor<i32>}> : () -> tensor<i32>
    %more = tosa.greater %end, %n : (tensor<i32>, tensor<i32>) -> tensor<i1>
    tosa.yield %more : tensor<i1>
  }, {
  ^bb0(%n: tensor<i32>):
    %step = "tosa.const"() <{values = dense<7> : tensor<i32>}> : () -> tensor<i32>
    %next = tosa.add %n, %step : (tensor<i32>, tensor<i32>) -> tensor<i32>
    tosa.yield %next : tensor<i32>
  }) : (tensor<i32>) -> tensor<i32>
  return %r : tensor<i32>
}
