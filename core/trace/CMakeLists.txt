irscope_layer(trace)
