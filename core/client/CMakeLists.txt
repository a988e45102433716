irscope_layer(client)
target_link_libraries(irscope_client PUBLIC irscope_explain irscope_logs Qt6::Core)
target_precompile_headers(irscope_client PRIVATE
  <QCoreApplication> <QFileInfo> ${IRSCOPE_STANDARD_HEADERS} <session/Recording.h>)
