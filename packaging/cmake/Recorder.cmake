# irscope::recorder, for an installed irscope and for one in a project's own tree. A program gets the
# recorder for a static MLIR if its property IRSCOPE_STATIC_MLIR is set, and else for the shared one.

# A debugger finds these in a stripped worker too.
set(IRSCOPE_DEBUGGER_SYMBOLS LINKER:--export-dynamic-symbol=irscopeRewriteBegins
  LINKER:--export-dynamic-symbol=irscopeDestination)

# Whether `target` links MLIR's archives, by itself or through the project's libraries, and not libMLIR.
function(irscope_links_static_mlir target result)
  set(open ${target})
  set(seen irscope::recorder irscope_recorder irscope::opt)
  set(archives "")
  while(open)
    list(POP_FRONT open library)
    string(REGEX REPLACE "^\\$<[A-Z_]+:(.*)>$" "\\1" library "${library}")
    if(library IN_LIST seen OR NOT library)
      continue()
    endif()
    list(APPEND seen ${library})
    if(TARGET ${library})
      get_property(isImported TARGET ${library} PROPERTY IMPORTED)
    endif()
    if(TARGET ${library} AND NOT isImported)
      get_property(own TARGET ${library} PROPERTY LINK_LIBRARIES)
      get_property(handedOn TARGET ${library} PROPERTY INTERFACE_LINK_LIBRARIES)
      list(APPEND open ${own} ${handedOn})
    elseif(library MATCHES "^MLIR.")
      list(APPEND archives ${library})
    endif()
  endwhile()
  if(archives AND NOT MLIR IN_LIST seen)
    set(${result} ON PARENT_SCOPE)
  else()
    set(${result} OFF PARENT_SCOPE)
  endif()
endfunction()

function(irscope_mark_static_programs folder)
  get_directory_property(targets DIRECTORY ${folder} BUILDSYSTEM_TARGETS)
  foreach(target IN LISTS targets)
    get_property(isChosen TARGET ${target} PROPERTY IRSCOPE_STATIC_MLIR SET)
    get_property(type TARGET ${target} PROPERTY TYPE)
    if(NOT isChosen AND type MATCHES "EXECUTABLE|SHARED|MODULE")
      irscope_links_static_mlir(${target} isStatic)
      set_property(TARGET ${target} PROPERTY IRSCOPE_STATIC_MLIR ${isStatic})
    endif()
  endforeach()
  get_directory_property(folders DIRECTORY ${folder} SUBDIRECTORIES)
  foreach(inner IN LISTS folders)
    irscope_mark_static_programs(${inner})
  endforeach()
endfunction()

# `layers` is how the names of irscope's libraries begin, and `wrapped` is where WrapHooks.cmake wrote.
# With SHARED and STATIC, the target stands for more than the recorder.
function(irscope_describe_recorder target layers wrapped)
  cmake_parse_arguments(more "" "" "SHARED;STATIC" ${ARGN})
  set(static 1)
  if(TARGET MLIR)
    set(static $<BOOL:$<TARGET_PROPERTY:IRSCOPE_STATIC_MLIR>>)
    cmake_language(DEFER DIRECTORY ${CMAKE_SOURCE_DIR} CALL irscope_mark_static_programs ${CMAKE_SOURCE_DIR})
  endif()
  set(archives ${wrapped}/libwrapped.a ${layers}session ${layers}input ${CMAKE_DL_LIBS} ${more_STATIC}
    MLIRBufferizationTransforms MLIRLinalgTransforms MLIRParser MLIRTransformDialect MLIRTransforms)
  set(shared ${more_SHARED} ${layers}record)
  list(TRANSFORM archives REPLACE ".+" "$<${static}:\\0>")
  list(TRANSFORM shared REPLACE ".+" "$<$<NOT:${static}>:\\0>")
  target_link_libraries(${target} INTERFACE ${shared} ${archives})
  # Other linkers do not wrap the calls within the file that defines a function.
  target_link_options(${target} INTERFACE
    "$<${static}:-fuse-ld=lld;-B${LLVM_TOOLS_BINARY_DIR};@${wrapped}/wrap.rsp>")
  target_include_directories(${target} SYSTEM INTERFACE ${MLIR_INCLUDE_DIRS} ${LLVM_INCLUDE_DIRS}
    $<TARGET_PROPERTY:${layers}record,INTERFACE_INCLUDE_DIRECTORIES>)
endfunction()
