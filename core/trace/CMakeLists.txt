irscope_layer(trace)
target_link_libraries(irscope_trace PUBLIC irscope_support PRIVATE zstd::libzstd_shared)
target_precompile_headers(irscope_trace PRIVATE ${IRSCOPE_STANDARD_HEADERS})
