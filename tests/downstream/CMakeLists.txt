# A compiler of someone else's, built against an installed irscope.
cmake_minimum_required(VERSION 3.25)
project(toy LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 17)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
find_package(irscope REQUIRED)

add_library(toy OBJECT Toy.cpp Plugin.cpp)
target_include_directories(toy SYSTEM PUBLIC ${MLIR_INCLUDE_DIRS} ${LLVM_INCLUDE_DIRS})
target_link_libraries(toy PUBLIC MLIR LLVM)

add_library(toy-plugin MODULE)
target_link_libraries(toy-plugin PRIVATE toy)

add_executable(toy-compiler Compiler.cpp)
target_link_libraries(toy-compiler PRIVATE toy irscope::recorder)
