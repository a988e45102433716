#include "analysis/bufferization/Decisions.h"
#include "views/commands/Handlers.h"
#include "views/dialogs/Dialogs.h"
#include "views/lesson/LessonMode.h"
#include "views/lesson/LessonPage.h"
#include "views/lesson/TourBar.h"
#include "views/window/PanelLayout.h"

#include <QAction>

namespace irscope::views {
namespace {

using explain::Landmark;

/// Refused hoists are stops too, between the steps.
void stepBy(Workspace &workspace, int direction, bool stopsAtCleanUps) {
  // From what lies after a step, the way back leads to that step.
  const StepIndex from = workspace.step();
  const bool isAfterStep = direction < 0 && (workspace.refusal() || workspace.showsResult());
  const bool stays =
      isAfterStep && (stopsAtCleanUps || !analysis::isCleanUp(workspace.trace().step(from).kind));
  const StepIndex to = stays ? from
                       : stopsAtCleanUps || workspace.document()->stepsInFile
                           ? std::clamp<int64_t>(int64_t{from} + direction, 0, workspace.lastStep())
                           : explain::Outline::nextRewrite(workspace.trace(), from, direction);
  workspace.advance(direction, to);
}

/// Binds two commands that differ only in their direction.
void bindPair(Commands &commands, CommandId next, CommandId previous,
              const std::function<void(int direction)> &go) {
  commands.bind(next, [go] { go(1); });
  commands.bind(previous, [go] { go(-1); });
}

/// For commands that look ahead, and so need all steps.
std::function<void(int)> onAllSteps(Workspace &workspace, const std::function<void(int)> &go) {
  return
      [&workspace, go](int direction) { workspace.whenRead([go, direction] { go(direction); }); };
}

void bindLandmarks(Commands &commands, Workspace &workspace) {
  const auto among = [&workspace](Landmark kind, const char *name) {
    return onAllSteps(workspace, [&workspace, kind, name](int direction) {
      const std::tuple before(workspace.step(), workspace.refusal());
      const auto step = explain::nextAmong(
          workspace.outline().landmarks(kind),
          workspace.step() + (direction < 0 && workspace.refusal() ? 1 : 0), direction);
      if (step)
        workspace.rememberPlace();
      if (kind == Landmark::Hoist)
        workspace.advance(direction, step);
      else if (step)
        workspace.stepTo(*step);
      if (before == std::tuple(workspace.step(), workspace.refusal()))
        emit workspace.messageRequested(
            QString("There is no %1 %2.").arg(direction > 0 ? "later" : "earlier", name));
    });
  };
  commands.bindBothWays("step.next-copy", among(Landmark::Copy, "copy"));
  commands.bindBothWays("step.next-cast", among(Landmark::Cast, "cast"));
  commands.bindBothWays("step.next-hoist", among(Landmark::Hoist, "hoist"));
  commands.bindBothWays("step.next-finding", among(Landmark::Finding, "finding"));
}

void bindPlayback(Commands &commands, Project &project, const PanelLayout &panels) {
  auto *timer = new QTimer(&commands);
  QAction *play = commands.action("step.play");
  QObject::connect(play, &QAction::toggled, timer, [timer, &panels](bool plays) {
    plays ? timer->start(1000 / panels.stepsPerSecond) : timer->stop();
  });
  QObject::connect(timer, &QTimer::timeout, play, [&commands, &project, play] {
    const Workspace &workspace = project.workspace;
    commands.trigger("step.next-rewrite");
    if ((workspace.step() == workspace.trace().stepCount() && !project.runner.isRunning()) ||
        std::ranges::binary_search(workspace.hits().steps, workspace.step()))
      play->setChecked(false);
  });
}

void bindBreakpoints(Commands &commands, Workspace &workspace, QWidget &window) {
  const auto toNextHit = [&](int direction) {
    workspace.whenHitsAreKnown([&workspace, direction] {
      const std::optional<StepIndex> hit =
          explain::nextAmong(workspace.hits().steps, workspace.step(), direction);
      workspace.jumpTo(hit.value_or(direction > 0 ? workspace.trace().stepCount() : 0));
      emit workspace.messageRequested(
          hit ? QString("Stopped at a breakpoint, at step %1.").arg(*hit)
              : "No breakpoint was hit.");
    });
  };
  commands.bindBothWays("break.continue", onAllSteps(workspace, toNextHit));
  commands.bind("break.add", [&] { askForBreakpoint(workspace, &window); });
}

} // namespace

void bindStepCommands(Commands &commands, Project &project, PanelLayout &panels) {
  Workspace &workspace = project.workspace;
  bindPair(commands, "step.next-rewrite", "step.previous-rewrite", [&](int direction) {
    // A presenter's clicker sends these keys.
    if (panels.lessonMode().isShown() || (panels.isPresenting() && panels.tour().stopCount() > 0))
      panels.lessonMode().isShown() ? panels.lessonMode().page()->advance(direction)
                                    : panels.tour().advance(direction);
    else
      stepBy(workspace, direction, panels.stopsAtCleanUps);
  });
  bindPair(commands, "step.next", "step.previous",
           [&](int direction) { stepBy(workspace, direction, true); });
  bindPair(commands, "step.next-pass", "step.previous-pass",
           onAllSteps(workspace, [&](int direction) {
             workspace.jumpTo(workspace.outline().nextPhase(workspace.step(), direction));
           }));
  commands.bind("step.first", [&] { workspace.jumpTo(0); });
  commands.bind("step.last", [&] { workspace.whenRead([&] { workspace.goToResult(); }); });
  commands.bind("step.go-to", [&] { askForStep(workspace, &panels.window()); });
  commands.bind("step.back", [&] { workspace.goBack(); });
  commands.bind("step.forward", [&] { workspace.goForward(); });
  commands.bind("step.pin", [&] {
    workspace.pin(workspace.pinned() ? std::nullopt : std::optional(workspace.step()));
  });
  bindLandmarks(commands, workspace);
  bindPlayback(commands, project, panels);
  bindBreakpoints(commands, workspace, panels.window());
}

} // namespace irscope::views
