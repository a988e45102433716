# Settings that all of irscope's targets share.

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

add_compile_options(-Wall -Wextra -Wno-missing-field-initializers)
add_compile_definitions(IRSCOPE_VERSION="${PROJECT_VERSION}")
if(IRSCOPE_WERROR)
  add_compile_options(-Werror)
endif()
if(CMAKE_CXX_COMPILER_ID STREQUAL Clang)
  add_compile_options(-fpch-instantiate-templates)
endif()
if(IRSCOPE_FUZZ)
  add_compile_options(-fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all)
  add_link_options(-fsanitize=address,undefined)
endif()

include(${CMAKE_CURRENT_LIST_DIR}/Recorder.cmake)

# What every precompiled header holds.
set(IRSCOPE_STANDARD_HEADERS <algorithm> <array> <chrono> <functional> <map> <memory> <optional> <ranges>
  <set> <span> <stop_token> <string> <unordered_map> <unordered_set> <utility> <variant>)

# Compiles and lints the sources of each folder together, but for those that have a group already.
function(irscope_unite target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${IRSCOPE_UNITY} UNITY_BUILD_MODE GROUP)
  get_target_property(sources ${target} SOURCES)
  foreach(source IN LISTS sources)
    cmake_path(ABSOLUTE_PATH source)
    cmake_path(GET source PARENT_PATH folder)
    cmake_path(GET folder FILENAME group)
    get_source_file_property(own ${source} UNITY_GROUP)
    if(NOT own)
      set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
    endif()
  endforeach()
endfunction()

# Makes the headers of `folder` reachable, as "<folder>/Name.h", only from targets that link
# irscope_<folder>, so the link lists enforce the layers.
function(irscope_export_headers folder scope)
  set(root ${PROJECT_BINARY_DIR}/layers/${folder})
  file(MAKE_DIRECTORY ${root})
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR} ${root}/${folder} SYMBOLIC)
  target_include_directories(irscope_${folder} ${scope} $<BUILD_INTERFACE:${root}>)
endfunction()

# Makes the sources of `folder` the static library irscope_<folder>. With ONE_UNIT, its subfolders
# are compiled together.
function(irscope_layer folder)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp *.h)
  add_library(irscope_${folder} STATIC ${sources})
  if(ONE_UNIT IN_LIST ARGN)
    set_source_files_properties(${sources} PROPERTIES UNITY_GROUP ${folder})
  endif()
  irscope_unite(irscope_${folder})
  irscope_export_headers(${folder} PUBLIC)
endfunction()

# Has `target` write into `folder` the form of the archive `library` that a static MLIR needs.
function(irscope_wrap_hooks library folder target)
  set(script ${PROJECT_SOURCE_DIR}/packaging/cmake/WrapHooks.cmake)
  add_custom_command(OUTPUT ${folder}/libwrapped.a ${folder}/wrap.rsp
    COMMAND ${CMAKE_COMMAND} -DARCHIVE=$<TARGET_FILE:${library}> -DFOLDER=${folder} -DNM=${CMAKE_NM}
      -DOBJCOPY=${CMAKE_OBJCOPY} -DAR=${CMAKE_AR} -DCOMPILER=${CMAKE_C_COMPILER} -P ${script}
    DEPENDS ${library} ${script})
  add_custom_target(${target} ALL DEPENDS ${folder}/libwrapped.a)
endfunction()
