irscope_layer(interpreter)

target_include_directories(irscope_interpreter SYSTEM PUBLIC ${MLIR_INCLUDE_DIRS} ${LLVM_INCLUDE_DIRS})
target_link_libraries(irscope_interpreter PUBLIC irscope_session MLIR LLVM)
target_compile_options(irscope_interpreter PRIVATE ${IRSCOPE_FLOAT_OPTIONS})
target_precompile_headers(irscope_interpreter PRIVATE
  <mlir/Dialect/Arith/IR/Arith.h> <mlir/Dialect/LLVMIR/LLVMDialect.h> <mlir/Dialect/MemRef/IR/MemRef.h> <mlir/Dialect/Tensor/IR/Tensor.h>
  <mlir/Interfaces/FunctionInterfaces.h> <complex> <deque> ${IRSCOPE_STANDARD_HEADERS})
