# The tests spend their time in the product, so optimizing them would only slow the build.
add_compile_options(-O0)

add_library(irscope_test_support STATIC support/Main.cpp support/Support.cpp)
target_include_directories(irscope_test_support PUBLIC .)
target_link_libraries(irscope_test_support PUBLIC irscope_client Qt6::Test)
set_source_files_properties(support/Support.cpp PROPERTIES
  COMPILE_DEFINITIONS "IRSCOPE_TESTS_DIR=\"${CMAKE_CURRENT_SOURCE_DIR}\"")
target_compile_definitions(irscope_test_support PUBLIC IRSCOPE_LLVM_TOOLS="${LLVM_TOOLS_BINARY_DIR}")
target_precompile_headers(irscope_test_support PRIVATE
  <QJsonArray> <QJsonDocument> <QJsonObject> <QProcess> <QTemporaryDir> <QTest>
  ${IRSCOPE_STANDARD_HEADERS} <session/Recording.h> <trace/Snapshot.h>)

add_library(irscope_in_process STATIC support/InProcess.cpp)
target_link_libraries(irscope_in_process PRIVATE irscope_test_support irscope_host)
target_precompile_headers(irscope_in_process REUSE_FROM irscope_test_support)

add_library(irscope_window_support STATIC support/Main.cpp support/Driver.cpp)
target_link_libraries(irscope_window_support PUBLIC irscope_test_support irscope_views)
target_precompile_headers(irscope_window_support PRIVATE
  <QApplication> <QJsonArray> <QJsonDocument> <QJsonObject> <QLabel> <QMainWindow>
  <QPushButton> <QTest> <QToolButton> <QTreeView> ${IRSCOPE_STANDARD_HEADERS} <views/window/MainWindow.h>)

# glibc then overwrites what is freed, so a use after free fails every time and not by chance.
set(environment QT_QPA_PLATFORM=offscreen MALLOC_PERTURB_=165
  GLIBC_TUNABLES=glibc.malloc.tcache_count=0 )

# Builds all sources below `folder` into one program, such as test-core-input. Each NameTest.cpp
# holds the class NameTest, which becomes a test of its own, such as core/input/Name.
function(irscope_tests folder support)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} ${folder}/*.cpp)
  if(NOT sources)
    return()
  endif()
  string(REPLACE / - program test-${folder})
  add_library(${program}-objects OBJECT ${sources})
  set_target_properties(${program}-objects PROPERTIES AUTOMOC ON)
  irscope_unite(${program}-objects)
  target_link_libraries(${program}-objects PUBLIC ${support} ${ARGN})
  target_precompile_headers(${program}-objects REUSE_FROM ${support})
  add_executable(${program})
  target_link_libraries(${program} PRIVATE ${program}-objects)
  list(FILTER sources INCLUDE REGEX "Test\\.cpp$")
  foreach(source IN LISTS sources)
    cmake_path(GET source STEM class)
    string(REGEX REPLACE "Test\\.cpp$" "" name ${source})
    add_test(NAME ${name} COMMAND ${program} ${class})
    set_tests_properties(${name} PROPERTIES ENVIRONMENT "${environment}")
  endforeach()
endfunction()

foreach(layer IN ITEMS trace session input logs protocol analysis explain client suggest graph lessons
    engine/record engine/interpreter engine/playback)
  cmake_path(GET layer FILENAME name)
  irscope_tests(core/${layer} irscope_test_support irscope_${name} irscope_in_process)
endforeach()
foreach(layer IN ITEMS record playback)
  target_link_libraries(test-core-engine-${layer}-objects PUBLIC irscope_host)
endforeach()
irscope_tests(app irscope_test_support irscope_lessons)
irscope_tests(packaging irscope_test_support)
irscope_tests(views irscope_window_support)

add_library(test-plugin MODULE support/programs/TestPlugin.cpp)
add_library(pattern-plugin MODULE support/programs/PatternPlugin.cpp)
target_compile_options(pattern-plugin PRIVATE -g1)
set_target_properties(test-plugin pattern-plugin PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
add_executable(shared-context support/programs/SharedContext.cpp)
# The same compiler, for a program that loads it as it runs.
add_library(shared-context-library MODULE support/programs/SharedContext.cpp)
set_target_properties(shared-context-library PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
foreach(target IN ITEMS test-plugin pattern-plugin shared-context shared-context-library)
  target_include_directories(${target} SYSTEM PRIVATE ${MLIR_INCLUDE_DIRS} ${LLVM_INCLUDE_DIRS})
  target_link_libraries(${target} PRIVATE MLIR LLVM)
endforeach()

add_executable(benchmark-window benchmarks/Window.cpp)
target_link_libraries(benchmark-window PRIVATE irscope_views)

find_package(Python3 QUIET COMPONENTS Interpreter)
if(Python3_FOUND)
  foreach(check IN ITEMS default loops analysis full llvm rejected dumps opt)
    add_test(NAME corpus-${check}
      COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/corpus/check_corpus.py $<TARGET_FILE:irscope> ${check})
    set_tests_properties(corpus-${check} PROPERTIES SKIP_RETURN_CODE 77 PROCESSORS 2)
  endforeach()
  foreach(check IN ITEMS default full mutations models)
    add_test(NAME corpus-verdicts-${check}
      COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/corpus/check_verdicts.py $<TARGET_FILE:irscope> ${check})
    set_tests_properties(corpus-verdicts-${check} PROPERTIES SKIP_RETURN_CODE 77 PROCESSORS 2)
  endforeach()
  foreach(check IN ITEMS lowered lit)
    add_test(NAME corpus-pipelines-${check}
      COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/corpus/check_pipelines.py $<TARGET_FILE:irscope> ${check})
    set_tests_properties(corpus-pipelines-${check} PROPERTIES SKIP_RETURN_CODE 77 PROCESSORS 2)
  endforeach()
  
  add_test(NAME corpus-lit
    COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/corpus/check_lit.py $<TARGET_FILE:irscope-opt>)
  set(runner ${CMAKE_CURRENT_SOURCE_DIR}/corpus/check_runner.py $<TARGET_FILE:irscope>)
  file(GLOB programs CONFIGURE_DEPENDS programs/*.mlir)
  add_test(NAME corpus-runner COMMAND Python3::Interpreter ${runner})
  add_test(NAME runner-programs COMMAND Python3::Interpreter ${runner} ${programs})
  add_test(NAME runner-scalar-ops
    COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/corpus/check_scalar_ops.py $<TARGET_FILE:irscope>)
  set_tests_properties(corpus-lit corpus-runner runner-programs runner-scalar-ops PROPERTIES SKIP_RETURN_CODE 77 PROCESSORS 2)
endif()

add_test(NAME downstream
  COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/downstream/check.sh ${PROJECT_BINARY_DIR} ${CMAKE_CXX_COMPILER})
# Compiled only by that test; this gives clang-tidy its flags.
add_library(downstream_sources OBJECT EXCLUDE_FROM_ALL downstream/Compiler.cpp downstream/Opt.cpp downstream/Plugin.cpp
  downstream/Toy.cpp)
target_link_libraries(downstream_sources PRIVATE irscope_record)
add_library(fuzz_sources OBJECT fuzz/FuzzSession.cpp fuzz/FuzzText.cpp)
target_link_libraries(fuzz_sources PRIVATE irscope_suggest irscope_graph irscope_lessons)
