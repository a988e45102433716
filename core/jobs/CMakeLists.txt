irscope_layer(jobs)
target_link_libraries(irscope_jobs PUBLIC irscope_input irscope_session irscope_tuning irscope_graph irscope_lessons Qt6::Core)
