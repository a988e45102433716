irscope_layer(record)

target_include_directories(irscope_record SYSTEM PUBLIC
  "$<BUILD_INTERFACE:${MLIR_INCLUDE_DIRS};${LLVM_INCLUDE_DIRS}>")
target_include_directories(irscope_record PUBLIC
  $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
  $<INSTALL_INTERFACE:include>)
target_link_libraries(irscope_record PUBLIC irscope_trace irscope_session MLIR LLVM
  PRIVATE irscope_input ${CMAKE_DL_LIBS})
target_precompile_headers(irscope_record PRIVATE
  <mlir/Dialect/Bufferization/IR/Bufferization.h> <mlir/Dialect/Linalg/IR/Linalg.h>
  <mlir/IR/PatternMatch.h> <mlir/Pass/Pass.h> <mlir/Pass/PassManager.h> ${IRSCOPE_STANDARD_HEADERS})
