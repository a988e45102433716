irscope_layer(record)
if(NOT LLVM_ENABLE_RTTI)
  target_compile_options(irscope_record PRIVATE -fno-rtti)
endif()
# A hook finds its original by its own address, so it must stay in one piece.
set_source_files_properties(Hooks.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON
  COMPILE_OPTIONS $<$<CXX_COMPILER_ID:GNU>:-fno-reorder-blocks-and-partition>)

target_include_directories(irscope_record SYSTEM PUBLIC
  "$<BUILD_INTERFACE:${MLIR_INCLUDE_DIRS};${LLVM_INCLUDE_DIRS}>")
target_include_directories(irscope_record PUBLIC
  $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
  $<INSTALL_INTERFACE:include>)
target_link_libraries(irscope_record PUBLIC irscope_session PRIVATE irscope_input ${CMAKE_DL_LIBS})
if(TARGET MLIR)
  target_link_libraries(irscope_record PUBLIC MLIR LLVM)
endif()
target_precompile_headers(irscope_record PRIVATE
  <mlir/Dialect/Bufferization/IR/Bufferization.h> <mlir/Dialect/Linalg/IR/Linalg.h>
  <mlir/IR/PatternMatch.h> <mlir/Pass/Pass.h> <mlir/Pass/PassManager.h> ${IRSCOPE_STANDARD_HEADERS})

set(IRSCOPE_WRAPPED_DIR ${CMAKE_CURRENT_BINARY_DIR}/wrapped CACHE INTERNAL "")
irscope_wrap_hooks(irscope_record ${IRSCOPE_WRAPPED_DIR} irscope_wrapped)

if(NOT PROJECT_IS_TOP_LEVEL)
  add_library(irscope_recorder INTERFACE)
  add_library(irscope::recorder ALIAS irscope_recorder)
  add_dependencies(irscope_recorder irscope_wrapped)
  irscope_describe_recorder(irscope_recorder irscope_ ${IRSCOPE_WRAPPED_DIR})
endif()
