# Links the worker a second time, with the archives of MLIR and LLVM. It starts in a quarter of the time,
# which a short recording mostly consists of. Plugins need the shared MLIR, and so the first worker.

if(NOT EXISTS ${LLVM_LIBRARY_DIR}/libMLIRRegisterAllPasses.a OR NOT EXISTS ${LLVM_LIBRARY_DIR}/libLLVMCore.a
   OR NOT EXISTS ${LLVM_TOOLS_BINARY_DIR}/ld.lld)
  return()
endif()

# By their files, since their targets would bring the shared libraries along.
file(GLOB archives ${LLVM_LIBRARY_DIR}/libMLIR*.a ${LLVM_LIBRARY_DIR}/libLLVM*.a)
list(FILTER archives EXCLUDE REGEX "CAPI|OptMain|TableGen|Tblgen|Exegesis")
set(wrapped ${IRSCOPE_WRAPPED_DIR}/engine)

add_executable(irscope-static-worker $<TARGET_OBJECTS:irscope_worker_main>)
add_dependencies(irscope-static-worker irscope_engine_wrapped irscope_test_passes)
add_dependencies(irscope-worker irscope-static-worker)
target_link_libraries(irscope-static-worker PRIVATE $<TARGET_FILE:irscope_test_passes> ${wrapped}/libwrapped.a
  irscope_session irscope_input ${archives} ${SECCOMP_LIBRARY} ZLIB::ZLIB)
target_link_options(irscope-static-worker PRIVATE -fuse-ld=lld -B${LLVM_TOOLS_BINARY_DIR} @${wrapped}/wrap.rsp
  -no-pie -static-libstdc++ LINKER:--gc-sections)
set_target_properties(irscope-static-worker PROPERTIES OUTPUT_NAME irscope-worker LINKER_LANGUAGE CXX
  RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/irscope LINK_DEPENDS ${wrapped}/libwrapped.a
  # Native code loads MLIR's runtime library from there.
  BUILD_RPATH ${LLVM_LIBRARY_DIR})

# It is not stripped, since the stack of a crash takes MLIR's names from it.
install(PROGRAMS $<TARGET_FILE:irscope-static-worker> DESTINATION lib/irscope COMPONENT recorder)
