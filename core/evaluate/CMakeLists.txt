irscope_layer(evaluate)

target_include_directories(irscope_evaluate SYSTEM PUBLIC ${MLIR_INCLUDE_DIRS} ${LLVM_INCLUDE_DIRS})
target_link_libraries(irscope_evaluate PUBLIC irscope_trace MLIR LLVM)
# A product is rounded before it is added, on every processor.
target_compile_options(irscope_evaluate PRIVATE -ffp-contract=off -fno-math-errno)
target_precompile_headers(irscope_evaluate PRIVATE
  <mlir/Dialect/Arith/IR/Arith.h> <mlir/Dialect/MemRef/IR/MemRef.h> <mlir/Dialect/Tensor/IR/Tensor.h>
  <mlir/Interfaces/FunctionInterfaces.h> <complex> <deque> ${IRSCOPE_STANDARD_HEADERS})
