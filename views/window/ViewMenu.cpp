#include "views/dialogs/Dialogs.h"
#include "views/graphs/GraphPanel.h"
#include "views/ir/IrPanel.h"
#include "views/look/Appearance.h"
#include "views/window/MainWindow.h"

#include <QActionGroup>
#include <QDockWidget>
#include <QMenuBar>

namespace irscope::views {

void MainWindow::addViewMenu() {
  QMenu *menu = menuBar()->addMenu("&View");
  addCommand(menu, "Commands…", "Ctrl+Shift+P; Ctrl+K", Needs::Nothing,
             [this] { showCommandPalette(actions(), this); });
  QMenu *panels = menu->addMenu("Panels");
  for (const auto &[panel, key] : panelKeys_)
    addCommand(panels, "Show " + panel->windowTitle(), key, Needs::Source, [this, panel] {
      showPanel(panel->objectName());
      if (auto *inner = panel->findChild<QAbstractScrollArea *>())
        inner->setFocus();
    });
  addCommand(panels, "Filter the steps", "Ctrl+L", Needs::Steps, [this] {
    showPanel("steps");
    emit workspace_.filterRequested();
  });
  addCommand(panels, "Hide the panel in use", "Ctrl+Shift+W", Needs::Source, [this] {
    for (QDockWidget *dock : docks_)
      if (dock->isAncestorOf(focusWidget()))
        dock->hide();
  });
  addCommand(panels, "Reset the layout", "Ctrl+Shift+0", Needs::Source, [this] { resetLayout(); });

  menu->addSeparator();
  for (const auto &[text, key, option] :
       {std::tuple("Wrap long lines", "Alt+Z", &IrView::Options::wraps),
        {"Shorten long types", "Alt+T", &IrView::Options::shortensTypes},
        {"Show unchanged stretches", "Alt+U", &IrView::Options::showsAll}}) {
    QAction *action = addCommand(menu, text, key, Needs::Nothing, [this, option] {
      IrView::Options options = ir_->view().options();
      options.*option = !(options.*option);
      ir_->view().setOptions(options);
    });
    action->setCheckable(true);
    action->setChecked(ir_->view().options().*option);
  }

  QMenu *graph = menu->addMenu("Graph");
  constexpr double kGraphZoom = 1.25;
  addCommand(graph, "Graph before the step", "1", Needs::Steps,
             [this] { graph_->setMode(GraphMode::Before); });
  addCommand(graph, "Graph after the step", "2", Needs::Steps,
             [this] { graph_->setMode(GraphMode::After); });
  addCommand(graph, "Graph of the change", "3", Needs::Steps,
             [this] { graph_->setMode(GraphMode::Change); });
  addCommand(graph, "Fit the graph", "0", Needs::Steps, [this] { graph_->canvas().fit(); });
  addCommand(graph, "Zoom into the graph", "+; =", Needs::Steps,
             [this] { graph_->canvas().zoomBy(kGraphZoom); });
  addCommand(graph, "Zoom out of the graph", "-", Needs::Steps,
             [this] { graph_->canvas().zoomBy(1 / kGraphZoom); });

  menu->addSeparator();
  Appearance &appearance = Appearance::instance();
  constexpr double kTextZoom = 0.1;
  addCommand(menu, "Larger text", "Ctrl++; Ctrl+=", Needs::Nothing,
             [&appearance] { appearance.set(appearance.mode(), theme().zoom + kTextZoom); });
  addCommand(menu, "Smaller text", "Ctrl+-", Needs::Nothing,
             [&appearance] { appearance.set(appearance.mode(), theme().zoom - kTextZoom); });
  addCommand(menu, "Normal text", "Ctrl+0", Needs::Nothing,
             [&appearance] { appearance.set(appearance.mode(), 1); });
  auto *themes = new QActionGroup(this);
  for (const auto &[text, key, mode] :
       {std::tuple("Theme of the system", "Alt+Shift+S", Appearance::Mode::System),
        {"Light theme", "Alt+Shift+L", Appearance::Mode::Light},
        {"Dark theme", "Alt+Shift+D", Appearance::Mode::Dark}}) {
    QAction *action = addCommand(menu, text, key, Needs::Nothing,
                                 [&appearance, mode] { appearance.set(mode, theme().zoom); });
    action->setCheckable(true);
    action->setChecked(appearance.mode() == mode);
    themes->addAction(action);
  }
  connect(&appearance, &Appearance::changed, this, [this] {
    if (!isAtWork_)
      showPage();
  });
}

} // namespace irscope::views
