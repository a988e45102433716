irscope_layer(views)
set_target_properties(irscope_views PROPERTIES AUTOMOC ON)
target_link_libraries(irscope_views PUBLIC irscope_suggest irscope_graph irscope_lessons Qt6::Widgets PRIVATE Qt6::Svg Qt6::DBus)
target_precompile_headers(irscope_views PRIVATE
  <QAbstractItemModel> <QApplication> <QBoxLayout> <QComboBox> <QLabel> <QLineEdit> <QMainWindow> <QMenu>
  <QPainter> <QPlainTextEdit> <QPushButton> <QScrollBar> <QTimer> <QToolButton> <QToolTip> <QTreeView>
  <QtEvents> <filesystem> ${IRSCOPE_STANDARD_HEADERS} <views/state/Workspace.h>)
file(GLOB examples CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/examples/*.mlir)
qt_add_resources(irscope_views resources PREFIX / BASE ${PROJECT_SOURCE_DIR}/resources FILES
  ${examples}
  ${PROJECT_SOURCE_DIR}/resources/example.mlir
  ${PROJECT_SOURCE_DIR}/resources/icons/irscope.svg
  ${PROJECT_SOURCE_DIR}/resources/replay/page.html
  ${PROJECT_SOURCE_DIR}/resources/theme.qss)
