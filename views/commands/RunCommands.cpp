#include "views/commands/Handlers.h"
#include "views/dialogs/Dialogs.h"
#include "views/overview/ComparePanel.h"
#include "views/state/Suggester.h"
#include "views/widgets/Notices.h"
#include "views/window/PanelLayout.h"

namespace irscope::views {

void bindRunCommands(Commands &commands, Project &project, PanelLayout &panels) {
  commands.bind("run.again", [&] { project.rerun(); });
  commands.bind("run.edit-pipeline", [&] { askForPipeline(project, &panels.window()); });
  commands.bind("run.cancel", [&] {
    project.runner.cancel();
    project.checker.cancel();
    project.suggester->stop();
  });
  commands.bind("run.fork", [&] { askForFork(project, &panels.window()); });
  QObject::connect(&project, &Project::forkRequested, &commands,
                   [&](const client::RecordRequest &request) {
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
    project.suggester->start();
  });
  commands.bind("run.undo-suggestion", [&] { project.suggester->undo(); });
  QObject::connect(project.suggester, &Suggester::applied, &commands, [&](const QString &change) {
    panels.notices().post("suggestion", "Applied: " + change + '.', false,
                          {{"Undo", [&] { project.suggester->undo(); }}});
  });
  QObject::connect(project.suggester, &Suggester::undone, &commands,
                   [&] { panels.notices().dismiss("suggestion"); });
}

} // namespace irscope::views
