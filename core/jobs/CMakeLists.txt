irscope_layer(jobs)
target_link_libraries(irscope_jobs PUBLIC irscope_input irscope_session irscope_tuning irscope_graph irscope_lessons Qt6::Core)
target_precompile_headers(irscope_jobs PRIVATE <QCoreApplication> <QFileInfo> ${IRSCOPE_STANDARD_HEADERS} <trace/Recording.h>)
