#include "views/commands/Handlers.h"
#include "views/dialogs/Dialogs.h"
#include "views/picture/PictureView.h"
#include "views/widgets/Notices.h"
#include "views/window/PanelLayout.h"

namespace irscope::views {
namespace {

/// The unsafe finding about the selection or this step, or else the first.
std::optional<StepIndex> suspectStep(const Workspace &workspace) {
  std::optional<StepIndex> step;
  for (const auto &finding : workspace.analyses().findings)
    if (finding.isUnsafe &&
        (!step || finding.op == workspace.selectedOp() || finding.step == workspace.step()))
      step = finding.step;
  return step;
}

/// Moves the picture that can be seen, or else shows one.
void stepPicture(PanelLayout &panels, int ops) {
  for (PictureView *view : panels.window().findChildren<PictureView *>())
    if (view->isVisible()) {
      view->stepBy(ops);
      return;
    }
  panels.show("picture");
}

} // namespace

void bindCheckCommands(Commands &commands, Project &project, PanelLayout &panels) {
  Workspace &workspace = project.workspace;
  Checker &checker = project.checker;
  Notices &notices = panels.notices();
  QObject::connect(&checker, &Checker::failed, &notices, &Notices::postError);
  commands.bind("check.run", [&] {
    notices.dismiss("error");
    checker.check();
  });
  commands.bind("check.with-arguments", [&] {
    askForCheckOptions(project, &panels.window(), [&] { commands.trigger("check.run"); });
  });
  commands.bind("check.reveal", [&] { workspace.revealVerdict(); });
  commands.bind("check.run-step", [&] {
    checker.runComparedSteps();
    panels.show("ir");
  });
  commands.bind("check.demonstrate", [&] {
    if (const std::optional<StepIndex> step = suspectStep(workspace))
      checker.demonstrate(*step);
    else
      emit workspace.messageRequested("There is no unsafe finding to demonstrate.");
  });
  commands.bindBothWays("picture.next-op", [&](int direction) { stepPicture(panels, direction); });
  QObject::connect(&workspace, &Workspace::demonstrationRequested, &commands,
                   [&] { commands.trigger("check.demonstrate"); });
}

} // namespace irscope::views
