irscope_layer(session)

add_custom_command(OUTPUT session_generated.h
  COMMAND ${FLATC} --cpp ${CMAKE_CURRENT_SOURCE_DIR}/session.fbs
  DEPENDS session.fbs)
target_sources(irscope_session PRIVATE session_generated.h)
target_include_directories(irscope_session SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_include_directories(irscope_session PRIVATE ${FLATBUFFERS_INCLUDE_DIR})
target_link_libraries(irscope_session PUBLIC irscope_trace PRIVATE zstd::libzstd_shared Threads::Threads)
target_link_libraries(irscope_session PRIVATE $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
