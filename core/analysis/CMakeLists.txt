irscope_layer(analysis)
target_link_libraries(irscope_analysis PUBLIC irscope_trace)
target_precompile_headers(irscope_analysis PRIVATE
  <algorithm> <functional> <map> <memory> <optional> <set> <span> <string> <unordered_map>
  <unordered_set> <variant>)
