#include "views/commands/Handlers.h"
#include "views/dialogs/Dialogs.h"
#include "views/panels/ComparePanel.h"
#include "views/window/PanelLayout.h"

namespace irscope::views {

void bindRunCommands(Commands &commands, Project &project, PanelLayout &panels) {
  commands.bind("run.again", [&] { project.rerun(); });
  commands.bind("run.edit-pipeline", [&] { askForPipeline(project, &panels.window()); });
  commands.bind("run.cancel", [&] {
    project.runner.cancel();
    project.checker.cancel();
  });
  commands.bind("run.fork", [&] { askForFork(project, &panels.window()); });
  QObject::connect(&project, &Project::forkRequested, &commands, [&](const jobs::Request &request) {
    panels.compare().fork(request);
    panels.show("compare");
  });
  commands.bind("run.compare", [&] {
    askForFile(&panels.window(), "Compare with", kSessionFilter, "", [&](const Path &path) {
      panels.compare().compareWith(path);
      panels.show("compare");
    });
  });
  commands.bind("run.suggest", [&] {
    panels.show("suggestions");
    emit project.workspace.suggestionsRequested();
  });
}

} // namespace irscope::views
