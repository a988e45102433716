if(IRSCOPE_RECORDER)
  add_executable(irscope-record recorder/main.cpp recorder/Watchdog.cpp)
  target_include_directories(irscope-record PRIVATE .)
  target_link_libraries(irscope-record PRIVATE irscope_record irscope_input CLI11::CLI11)

  add_executable(irscope-evaluate evaluator/main.cpp)
  target_link_libraries(irscope-evaluate PRIVATE irscope_evaluate irscope_session)
endif()

file(GLOB commands CONFIGURE_DEPENDS cli/*.cpp)
add_executable(irscope main.cpp ${commands})
target_include_directories(irscope PRIVATE .)
target_link_libraries(irscope PRIVATE irscope_views CLI11::CLI11 nlohmann_json::nlohmann_json)
target_precompile_headers(irscope PRIVATE
  <CLI/CLI.hpp> <nlohmann/json.hpp> <QCoreApplication> <QFileInfo> ${IRSCOPE_STANDARD_HEADERS} <trace/Recording.h>)
