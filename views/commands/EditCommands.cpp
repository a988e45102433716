#include "trace/Lines.h"
#include "views/commands/Handlers.h"
#include "views/dialogs/Dialogs.h"
#include "views/ir/IrPanel.h"
#include "views/ir/SourcePanel.h"
#include "views/window/PanelLayout.h"

#include <QClipboard>

namespace irscope::views {

void bindEditCommands(Commands &commands, Project &project, PanelLayout &panels) {
  Workspace &workspace = project.workspace;
  commands.bind("edit.undo", [&] { project.undoStack.undo(); });
  commands.bind("edit.redo", [&] { project.undoStack.redo(); });
  commands.bind("edit.copy", [&] {
    const auto *focused = dynamic_cast<IrView *>(panels.window().focusWidget());
    const QString text = (focused ? *focused : panels.ir().view()).selectedText();
    if (!text.isEmpty())
      QApplication::clipboard()->setText(text);
    else if (exists(workspace.opOf(workspace.selection())))
      QApplication::clipboard()->setText(qt(oneLine(workspace.ir(), workspace.chosenOp())));
  });
  commands.bind("edit.replace", [&] {
    panels.show("source");
    panels.source().find(true);
  });
  commands.bind("edit.pipeline", [&] { askForPipeline(project, &panels.window()); });
  commands.bind("edit.settings", [&] { askForSettings(panels, project); });
}

} // namespace irscope::views
