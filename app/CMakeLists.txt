if(IRSCOPE_RECORDER)
  add_executable(irscope-worker worker/main.cpp)
  target_link_libraries(irscope-worker PRIVATE irscope_host)
  # A debugger finds these in a stripped worker too.
  target_link_options(irscope-worker PRIVATE LINKER:--export-dynamic-symbol=irscopeRewriteBegins
    LINKER:--export-dynamic-symbol=irscopeDestination)

  add_library(irscope_every_run OBJECT capture/EveryRun.cpp)
  target_include_directories(irscope_every_run PUBLIC .)
  target_link_libraries(irscope_every_run PUBLIC irscope_record)
  add_executable(irscope-opt opt/main.cpp)
  target_link_libraries(irscope-opt PRIVATE irscope_every_run irscope_host)
  add_library(irscope-capture MODULE capture/Preloaded.cpp)
  target_link_libraries(irscope-capture PRIVATE irscope_every_run)

  add_library(irscope-launcher MODULE capture/Launcher.cpp)
  target_include_directories(irscope-launcher PRIVATE .)
  target_compile_definitions(irscope-launcher PRIVATE IRSCOPE_MLIR_SONAME="$<TARGET_SONAME_FILE_NAME:MLIR>")
  # It starts a program anew before any other library has begun to set itself up.
  target_link_options(irscope-launcher PRIVATE LINKER:-z,initfirst LINKER:--as-needed)
  set_target_properties(irscope-capture irscope-launcher PROPERTIES
    LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/irscope)
endif()

file(GLOB commands CONFIGURE_DEPENDS cli/*.cpp)
add_executable(irscope main.cpp ${commands})
irscope_unite(irscope)
target_include_directories(irscope PRIVATE .)
target_link_libraries(irscope PRIVATE irscope_views CLI11::CLI11 nlohmann_json::nlohmann_json)
target_precompile_headers(irscope PRIVATE
  <CLI/CLI.hpp> <nlohmann/json.hpp> <QCoreApplication> <QFileInfo> ${IRSCOPE_STANDARD_HEADERS} <session/Recording.h>)
