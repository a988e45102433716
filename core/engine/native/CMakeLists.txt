irscope_layer(native)
target_compile_options(irscope_native PRIVATE ${IRSCOPE_FLOAT_OPTIONS})
# Not every libMLIR holds the execution engine.
target_link_libraries(irscope_native PUBLIC irscope_interpreter PRIVATE irscope_record MLIRExecutionEngine)
target_precompile_headers(irscope_native REUSE_FROM irscope_interpreter)
target_compile_definitions(irscope_native PRIVATE
  IRSCOPE_RUNNER_UTILS="libmlir_c_runner_utils.so.${LLVM_VERSION_MAJOR}.${LLVM_VERSION_MINOR}")
