#include "views/commands/Handlers.h"
#include "views/dialogs/Dialogs.h"
#include "views/graphs/GraphPanel.h"
#include "views/ir/IrPanel.h"
#include "views/look/Appearance.h"
#include "views/overview/ComparePanel.h"
#include "views/overview/OverviewPanel.h"
#include "views/window/Docks.h"
#include "views/window/PanelLayout.h"

#include <QAbstractScrollArea>
#include <QMenu>

namespace irscope::views {
namespace {

constexpr double kTextZoom = 0.1;

/// What takes the keys in a panel.
QWidget &contentOf(Panel &panel) {
  panel.refreshNow();
  if (!panel.focusProxy())
    for (QAbstractScrollArea *area : panel.findChildren<QAbstractScrollArea *>())
      if (area->isVisible())
        return *area;
  return panel;
}

void bindPanels(Commands &commands, PanelLayout &panels) {
  QMenu *menu = commands.action("view.panels")->menu();
  // They work when the panels can be seen, as that command does.
  QAction *maximize = commands.action("view.maximize");
  for (Panel *panel : panels.panels()) {
    const QKeySequence keys(QString("Ctrl+%1").arg(menu->actions().size() + 1));
    menu->addAction(panel->windowTitle(), keys, panel, [&panels, panel, maximize] {
      if (!maximize->isEnabled() ||
          (panel == &panels.compare() && !panels.compare().other().isOpen()))
        return;
      panels.show(panel->objectName());
      contentOf(*panel).setFocus();
    });
  }
  menu->addSeparator();
  menu->addAction("Hide the panel in use", QKeySequence("Ctrl+Shift+W"), menu,
                  [&panels] { panels.docks().closeFocused(); });
  commands.bind("view.maximize", [&] { panels.docks().toggleMaximized(); });
  commands.bind("view.reset-layout", [&] { panels.docks().reset(); });
}

void addGraphKeys(PanelLayout &panels) {
  const auto inSight = [&panels]() -> GraphCanvas & {
    return panels.overview().isHidden() ? panels.graph().canvas() : panels.overview().canvas();
  };
  addKey(&panels.window(), "0", "Fit the graph", [inSight] { inSight().fit(); });
  addKey(&panels.window(), "+; =", "Zoom into the graph",
         [inSight] { inSight().zoomBy(GraphCanvas::kZoomStep); });
  addKey(&panels.window(), "-", "Zoom out of the graph",
         [inSight] { inSight().zoomBy(1 / GraphCanvas::kZoomStep); });
}

} // namespace

void bindViewCommands(Commands &commands, PanelLayout &panels) {
  QWidget &window = panels.window();
  Appearance &appearance = Appearance::instance();
  commands.bind("view.commands", [&] { showCommandPalette(window.actions(), &window); });
  commands.bind("text.larger",
                [&] { appearance.set(appearance.mode(), theme().zoom + kTextZoom); });
  commands.bind("text.smaller",
                [&] { appearance.set(appearance.mode(), theme().zoom - kTextZoom); });
  addKey(&window, "Ctrl+0", "Normal text", [&] { appearance.set(appearance.mode(), 1); });
  addKey(&panels.ir(), "Alt+C", "Move a caret through the IR",
         [&] { panels.ir().view().startCaret(); });
  bindPanels(commands, panels);
  addGraphKeys(panels);
}

} // namespace irscope::views
