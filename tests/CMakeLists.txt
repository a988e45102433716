add_library(irscope_test_support STATIC support/Support.cpp)
target_include_directories(irscope_test_support PUBLIC .)
target_link_libraries(irscope_test_support PUBLIC irscope_jobs Qt6::Test)
target_compile_definitions(irscope_test_support PRIVATE IRSCOPE_TESTS_DIR="${CMAKE_CURRENT_SOURCE_DIR}")
add_dependencies(irscope_test_support irscope irscope-record)

# A suite with no corpus skips those of its tests that need one.
function(irscope_suite name)
  add_executable(test-${name} ${name}.cpp)
  set_target_properties(test-${name} PROPERTIES AUTOMOC ON)
  target_link_libraries(test-${name} PRIVATE irscope_test_support ${ARGN})
  add_test(NAME ${name} COMMAND test-${name})
  # glibc then overwrites what is freed, so a use after free fails every time and not by chance.
  set_tests_properties(${name} PROPERTIES ENVIRONMENT
    "QT_QPA_PLATFORM=offscreen;MALLOC_PERTURB_=165;GLIBC_TUNABLES=glibc.malloc.tcache_count=0")
endfunction()

add_library(irscope_window_support STATIC support/Driver.cpp)
target_link_libraries(irscope_window_support PUBLIC irscope_test_support irscope_views)

irscope_suite(Traces)
irscope_suite(Sessions)
irscope_suite(Inputs)
irscope_suite(Recorder irscope_record)
irscope_suite(Explanations)
irscope_suite(Costs)
irscope_suite(CommandLine)
irscope_suite(Failures)
irscope_suite(Exports)
irscope_suite(Debugging irscope_window_support)
irscope_suite(Workflows irscope_window_support)
irscope_suite(Keeping irscope_window_support)

add_executable(benchmark-window benchmarks/Window.cpp)
target_link_libraries(benchmark-window PRIVATE irscope_views)

find_package(Python3 QUIET COMPONENTS Interpreter)
if(Python3_FOUND)
  foreach(check IN ITEMS default loops analysis full rejected dumps)
    add_test(NAME corpus-${check}
      COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/corpus/check_corpus.py $<TARGET_FILE:irscope> ${check})
    set_tests_properties(corpus-${check} PROPERTIES SKIP_RETURN_CODE 77 PROCESSORS 2)
  endforeach()
endif()

add_test(NAME downstream
  COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/downstream/check.sh ${PROJECT_BINARY_DIR} ${CMAKE_CXX_COMPILER})
# Compiled only by that test; this gives clang-tidy its flags.
add_library(downstream_sources OBJECT EXCLUDE_FROM_ALL downstream/Compiler.cpp downstream/Plugin.cpp downstream/Toy.cpp)
target_link_libraries(downstream_sources PRIVATE irscope_record)
add_library(fuzz_sources OBJECT fuzz/FuzzSession.cpp fuzz/FuzzText.cpp)
target_link_libraries(fuzz_sources PRIVATE irscope_jobs)
