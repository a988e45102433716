irscope_layer(trace)
target_precompile_headers(irscope_trace PRIVATE ${IRSCOPE_STANDARD_HEADERS})
