#include "views/commands/Handlers.h"
#include "views/dialogs/BugReportDialog.h"
#include "views/dialogs/Dialogs.h"
#include "views/overview/ComparePanel.h"
#include "views/state/Steerer.h"
#include "views/state/Suggester.h"
#include "views/widgets/Notices.h"
#include "views/window/PanelLayout.h"

namespace irscope::views {

void bindRunCommands(Commands &commands, Project &project, PanelLayout &panels) {
  commands.bind("run.again", [&] { project.rerun(); });
  commands.bind("run.bug-report", [&] { prepareBugReport(project, &panels.window()); });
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
  QObject::connect(
      project.steerer, &Steerer::forked, &commands, [&](const std::shared_ptr<Document> &former) {
        panels.compare().compareWithFormer(former);
        panels.show("compare");
        panels.notices().post("undo", "A is the run with the override, and B the one without.",
                              false, {{"Undo", [&] {
                                         project.undoStack.undo();
                                         panels.show("ir");
                                       }}});
      });
  commands.bind("run.compare", [&] {
    askForFile(&panels.window(), "Compare with", kSessionFilter, "", [&](const Path &path) {
      panels.compare().compareWith(path);
      panels.show("compare");
    });
  });
  commands.bind("run.suggest", [&] {
    project.workspace.requireComplete();
    panels.show("overview");
    project.suggester->start();
  });

  QObject::connect(project.suggester, &Suggester::applied, &commands, [&](const QString &change) {
    panels.notices().post("undo", "Applied: " + change + '.', false,
                          {{"Undo", [&] { project.undoStack.undo(); }}});
  });
  // After any other change, the notice's Undo button would undo that one instead.
  QObject::connect(&project.undoStack, &QUndoStack::indexChanged, &commands,
                   [&] { panels.notices().dismiss("undo"); });
}

} // namespace irscope::views
