irscope_layer(query)
target_link_libraries(irscope_query PUBLIC irscope_trace irscope_input)
target_precompile_headers(irscope_query PRIVATE
  <algorithm> <functional> <map> <optional> <set> <span> <string> <unordered_map> <unordered_set>)
