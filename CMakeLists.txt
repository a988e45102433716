cmake_minimum_required(VERSION 3.25)
# MLIR's CMake package needs C as well.
project(irscope VERSION 0.2.0 LANGUAGES C CXX
  DESCRIPTION "Visualizer and stepping debugger for MLIR")

option(IRSCOPE_RECORDER "Build the recorder, which needs MLIR 22" ON)
option(IRSCOPE_STATIC_WORKER "Also link the worker with static MLIR, where that is installed" ON)
option(IRSCOPE_WERROR "Treat warnings as errors" OFF)
option(IRSCOPE_UNITY "Compile each folder as one unit, which is faster for a whole build" ON)
option(IRSCOPE_FUZZ "Build the libFuzzer targets, with ASan and UBSan" OFF)
option(IRSCOPE_TESTS "Build the tests and benchmarks" ON)

include(packaging/cmake/Dependencies.cmake)
include(packaging/cmake/Targets.cmake)

add_subdirectory(core)
# In the tree of another project, irscope is only the library irscope::recorder.
if(NOT PROJECT_IS_TOP_LEVEL)
  return()
endif()
add_subdirectory(views)
add_subdirectory(app)
add_subdirectory(resources)
add_subdirectory(packaging)
if(IRSCOPE_FUZZ)
  add_subdirectory(tests/fuzz)
elseif(IRSCOPE_TESTS AND IRSCOPE_RECORDER)
  enable_testing()
  add_subdirectory(tests)
endif()
