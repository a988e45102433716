#include "views/commands/Handlers.h"
#include "views/dialogs/Dialogs.h"
#include "views/graphs/GraphPanel.h"
#include "views/ir/IrPanel.h"
#include "views/ir/SourcePanel.h"
#include "views/look/Appearance.h"
#include "views/overview/OverviewPanel.h"
#include "views/window/Docks.h"
#include "views/window/PanelLayout.h"

#include <QAbstractScrollArea>
#include <QMenu>

namespace irscope::views {
namespace {

constexpr double kGraphZoom = 1.25;
constexpr double kTextZoom = 0.1;
constexpr int kRoomForTwoCards = 480;
constexpr std::array kTextSizes = {80, 90, 100, 110, 120, 140, 160, 180, 200, 250};

/// What takes the keys in a panel.
QWidget &contentOf(Panel &panel) {
  panel.refreshNow();
  if (!panel.focusProxy())
    for (QAbstractScrollArea *area : panel.findChildren<QAbstractScrollArea *>())
      if (area->isVisible())
        return *area;
  return panel;
}

void bindPanels(Commands &commands, Workspace &workspace, PanelLayout &panels) {
  for (const auto &[panel, key] : panels.panelsWithKeys())
    commands.add({"&View/Panels", "panel." + panel->objectName().toStdString(),
                  "Show " + panel->windowTitle().toStdString(), key, Needs::Source},
                 [&panels, panel] {
                   panels.show(panel->objectName());
                   contentOf(*panel).setFocus();
                   // A window this low has no room for one card above another.
                   const QWidget &centre = *panels.window().centralWidget();
                   if (panels.window().height() < theme().scaled(kRoomForTwoCards) &&
                       panel->mapTo(panel->window(), QPoint()).y() > centre.geometry().bottom() &&
                       !panels.docks().isMaximized())
                     panels.docks().toggleMaximized();
                 });
  commands.bind("view.filter-steps", [&] {
    panels.show("steps");
    emit workspace.filterRequested();
  });
  commands.bind("view.hide-panel", [&] { panels.docks().closeFocused(); });
  commands.bind("view.maximize", [&] { panels.docks().toggleMaximized(); });
  commands.bind("view.caret", [&] {
    panels.show("ir");
    panels.ir().view().startCaret();
  });
  commands.bind("source.replace", [&] {
    panels.show("source");
    panels.source().find(true);
  });
  commands.bind("view.reset-layout", [&] { panels.docks().reset(); });
}

void bindIrOptions(Commands &commands, IrView &view) {
  const auto bindOption = [&](CommandId id, bool IrView::Options::*option) {
    commands.action(id)->setChecked(view.options().*option);
    commands.bind(id, [&view, option] {
      IrView::Options options = view.options();
      options.*option = !(options.*option);
      view.setOptions(options);
    });
  };
  bindOption("view.wrap", &IrView::Options::wraps);
  bindOption("view.shorten-types", &IrView::Options::shortensTypes);
  bindOption("view.show-unchanged", &IrView::Options::showsAll);
  bindOption("view.number-as-printed", &IrView::Options::numbersAsPrinted);
}

GraphCanvas &canvasInSight(const PanelLayout &panels) {
  return panels.overview().isHidden() ? panels.graph().canvas() : panels.overview().canvas();
}

void bindGraph(Commands &commands, PanelLayout &panels) {
  GraphPanel &graph = panels.graph();
  commands.bind("graph.before", [&] { graph.setMode(GraphMode::Before); });
  commands.bind("graph.after", [&] { graph.setMode(GraphMode::After); });
  commands.bind("graph.change", [&] { graph.setMode(GraphMode::Change); });
  commands.bind("graph.whole", [&] { graph.showWhole(); });
  commands.bind("graph.fit", [&] { canvasInSight(panels).fit(); });
  commands.bind("graph.zoom-in", [&] { canvasInSight(panels).zoomBy(kGraphZoom); });
  commands.bind("graph.zoom-out", [&] { canvasInSight(panels).zoomBy(1 / kGraphZoom); });
}

void bindAppearance(Commands &commands, Appearance &appearance) {
  commands.bind("text.larger",
                [&] { appearance.set(appearance.mode(), theme().zoom + kTextZoom); });
  commands.bind("text.smaller",
                [&] { appearance.set(appearance.mode(), theme().zoom - kTextZoom); });
  commands.bind("text.normal", [&] { appearance.set(appearance.mode(), 1); });
  commands.bindSubmenu("text.size", [&](QMenu &menu) {
    for (const int percent : kTextSizes) {
      QAction *action = menu.addAction(QString("%1%").arg(percent), &appearance, [&, percent] {
        appearance.set(appearance.mode(), percent / 100.0);
      });
      action->setCheckable(true);
      action->setChecked(theme().scaled(100) == percent);
    }
  });
  const auto bindTheme = [&](CommandId id, Appearance::Mode mode) {
    const auto update = [&appearance, mode, action = commands.action(id)] {
      action->setChecked(appearance.mode() == mode);
    };
    QObject::connect(&appearance, &Appearance::changed, commands.action(id), update);
    update();
    commands.bind(id, [&appearance, mode] { appearance.set(mode, theme().zoom); });
  };
  bindTheme("theme.system", Appearance::Mode::System);
  bindTheme("theme.light", Appearance::Mode::Light);
  bindTheme("theme.dark", Appearance::Mode::Dark);
}

} // namespace

void bindViewCommands(Commands &commands, Workspace &workspace, PanelLayout &panels) {
  QWidget &window = panels.window();
  commands.bind("view.commands", [&] { showCommandPalette(window.actions(), &window); });
  bindPanels(commands, workspace, panels);
  bindIrOptions(commands, panels.ir().view());
  bindGraph(commands, panels);
  bindAppearance(commands, Appearance::instance());
}

} // namespace irscope::views
