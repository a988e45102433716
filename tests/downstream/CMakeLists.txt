# A compiler of someone else's, built against an installed irscope, or with the one in IRSCOPE_SOURCE.
cmake_minimum_required(VERSION 3.25)
project(toy LANGUAGES C CXX)

set(CMAKE_CXX_STANDARD 17)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
if(IRSCOPE_SOURCE)
  find_package(MLIR REQUIRED CONFIG)
  add_subdirectory(${IRSCOPE_SOURCE} irscope)
else()
  find_package(irscope REQUIRED)
endif()

add_library(toy OBJECT Toy.cpp Plugin.cpp)
target_include_directories(toy SYSTEM PUBLIC ${MLIR_INCLUDE_DIRS} ${LLVM_INCLUDE_DIRS})

add_library(toy-plugin MODULE)
target_link_libraries(toy-plugin PRIVATE toy MLIR LLVM)

add_executable(toy-compiler Compiler.cpp)
target_link_libraries(toy-compiler PRIVATE toy irscope::recorder)

add_executable(toy-compiler-static Compiler.cpp)
target_link_libraries(toy-compiler-static PRIVATE toy irscope::recorder)
if(TARGET MLIRRegisterAllPasses)
  target_link_libraries(toy-compiler-static PRIVATE MLIRRegisterAllDialects MLIRRegisterAllPasses)
else()
  target_link_libraries(toy-compiler-static PRIVATE ${MLIR_DIALECT_LIBS} ${MLIR_CONVERSION_LIBS})
endif()

if(TARGET irscope::opt)
  add_executable(toy-opt-static Opt.cpp)
  target_link_libraries(toy-opt-static PRIVATE toy irscope::opt MLIRRegisterAllDialects MLIRRegisterAllPasses)
endif()
