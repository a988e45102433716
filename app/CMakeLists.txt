if(IRSCOPE_RECORDER)
  include(${PROJECT_SOURCE_DIR}/packaging/cmake/TestPasses.cmake)
  add_executable(irscope-worker worker/main.cpp)
  target_link_libraries(irscope-worker PRIVATE irscope_host irscope_test_passes)
  target_link_options(irscope-worker PRIVATE ${IRSCOPE_DEBUGGER_SYMBOLS})
  add_library(irscope-stand-in MODULE worker/StandIn.cpp)
  target_link_libraries(irscope-stand-in PRIVATE irscope_host)

  add_library(irscope_every_run OBJECT capture/EveryRun.cpp)
  target_include_directories(irscope_every_run PUBLIC .)
  target_link_libraries(irscope_every_run PUBLIC irscope_record)
  add_executable(irscope-opt opt/main.cpp)
  target_link_libraries(irscope-opt PRIVATE irscope_every_run irscope_host irscope_test_passes)
  target_link_options(irscope-opt PRIVATE ${IRSCOPE_DEBUGGER_SYMBOLS} LINKER:--undefined=irscopeRewriteBegins)
  add_library(irscope-capture MODULE capture/Preloaded.cpp)
  target_link_libraries(irscope-capture PRIVATE irscope_every_run)

  add_library(irscope-launcher MODULE capture/Launcher.cpp)
  add_library(irscope-late-loader MODULE capture/LateLoader.cpp)
  foreach(library IN ITEMS irscope-launcher irscope-late-loader)
    target_include_directories(${library} PRIVATE . ../core)
    target_compile_definitions(${library} PRIVATE IRSCOPE_MLIR_SONAME="$<TARGET_SONAME_FILE_NAME:MLIR>")
    # They are in every process, and must bring no C++ library into it.
    target_compile_options(${library} PRIVATE -fno-exceptions)
    target_link_options(${library} PRIVATE LINKER:--as-needed)
  endforeach()
  # It starts a program anew before any other library has begun to set itself up.
  target_link_options(irscope-launcher PRIVATE LINKER:-z,initfirst)
  # Its last call must be a jump, in every kind of build.
  target_compile_options(irscope-late-loader PRIVATE -O2)
  set_target_properties(irscope-capture irscope-launcher irscope-late-loader irscope-stand-in PROPERTIES
    LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/irscope)
endif()

file(GLOB commands CONFIGURE_DEPENDS cli/*.cpp)
add_executable(irscope main.cpp ${commands})
irscope_unite(irscope)
target_include_directories(irscope PRIVATE .)
target_link_libraries(irscope PRIVATE irscope_views CLI11::CLI11 nlohmann_json::nlohmann_json)
target_precompile_headers(irscope PRIVATE
  <CLI/CLI.hpp> <nlohmann/json.hpp> <QCoreApplication> <QFileInfo> ${IRSCOPE_STANDARD_HEADERS} <session/Recording.h>)
