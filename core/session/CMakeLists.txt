irscope_layer(session)

foreach(schema IN ITEMS session evaluation playback)
  add_custom_command(OUTPUT ${schema}_generated.h
    COMMAND ${FLATC} --cpp ${CMAKE_CURRENT_SOURCE_DIR}/${schema}.fbs
    DEPENDS ${schema}.fbs)
  target_sources(irscope_session PRIVATE ${schema}_generated.h)
endforeach()
target_include_directories(irscope_session SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_include_directories(irscope_session PRIVATE ${FLATBUFFERS_INCLUDE_DIR})
target_link_libraries(irscope_session PUBLIC irscope_trace PRIVATE zstd::libzstd_shared Threads::Threads)
target_precompile_headers(irscope_session REUSE_FROM irscope_trace)
