irscope_layer(graph)
target_link_libraries(irscope_graph PUBLIC irscope_explain PRIVATE nlohmann_json::nlohmann_json)
