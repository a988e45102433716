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
set(script ${PROJECT_SOURCE_DIR}/packaging/cmake/WrapHooks.cmake)
add_custom_command(OUTPUT wrapped/libirscope_record_wrapped.a wrapped/wrap.rsp
  COMMAND ${CMAKE_COMMAND} -DARCHIVE=$<TARGET_FILE:irscope_record> -DFOLDER=${IRSCOPE_WRAPPED_DIR}
    -DNM=${CMAKE_NM} -DOBJCOPY=${CMAKE_OBJCOPY} -DAR=${CMAKE_AR} -DCOMPILER=${CMAKE_C_COMPILER} -P ${script}
  DEPENDS irscope_record ${script})
add_custom_target(irscope_wrapped ALL DEPENDS wrapped/libirscope_record_wrapped.a)

if(NOT PROJECT_IS_TOP_LEVEL)
  include(${PROJECT_SOURCE_DIR}/packaging/cmake/Recorder.cmake)
  add_library(irscope_recorder INTERFACE)
  add_library(irscope::recorder ALIAS irscope_recorder)
  add_dependencies(irscope_recorder irscope_wrapped)
  irscope_describe_recorder(irscope_recorder irscope_ ${IRSCOPE_WRAPPED_DIR})
endif()
