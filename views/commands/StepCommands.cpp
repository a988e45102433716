#include "views/commands/Handlers.h"
#include "views/dialogs/Dialogs.h"
#include "views/lesson/LessonMode.h"
#include "views/lesson/TourBar.h"
#include "views/window/PanelLayout.h"

#include <QAction>

namespace irscope::views {
namespace {

using explain::Landmark;

void stepBy(Workspace &workspace, int direction) {
  workspace.stepTo(std::max<int64_t>(int64_t{workspace.step()} + direction, 0));
}

/// Binds two commands that differ only in their direction.
void bindBothWays(Commands &commands, CommandId next, CommandId previous,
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
      if (const auto step =
              explain::nextAmong(workspace.outline().landmarks(kind), workspace.step(), direction))
        workspace.jumpTo(*step);
      else
        emit workspace.messageRequested(
            QString("There is no %1 %2.").arg(direction > 0 ? "later" : "earlier", name));
    });
  };
  bindBothWays(commands, "step.next-copy", "step.previous-copy", among(Landmark::Copy, "copy"));
  bindBothWays(commands, "step.next-cast", "step.previous-cast", among(Landmark::Cast, "cast"));
  bindBothWays(commands, "step.next-hoist", "step.previous-hoist", among(Landmark::Hoist, "hoist"));
  bindBothWays(commands, "step.next-finding", "step.previous-finding",
               among(Landmark::Finding, "finding"));
}

void bindPlayback(Commands &commands, Project &project) {
  auto *timer = new QTimer(&commands);
  QAction *play = commands.action("play.toggle");
  QObject::connect(play, &QAction::toggled, timer,
                   [timer](bool plays) { plays ? timer->start() : timer->stop(); });
  QObject::connect(timer, &QTimer::timeout, play, [&commands, &project, play] {
    const Workspace &workspace = project.workspace;
    commands.trigger("step.next-rewrite");
    if ((workspace.step() == workspace.trace().stepCount() && !project.runner.isRunning()) ||
        std::ranges::binary_search(workspace.hits().steps, workspace.step()))
      play->setChecked(false);
  });
  const auto bindSpeed = [&](CommandId id, int stepsPerSecond) {
    commands.bind(id, [timer, stepsPerSecond] { timer->setInterval(1000 / stepsPerSecond); });
  };
  bindSpeed("play.speed-1", 1);
  bindSpeed("play.speed-2", 2);
  bindSpeed("play.speed-5", 5);
  bindSpeed("play.speed-20", 20);
  commands.trigger("play.speed-2");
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
  bindBothWays(commands, "break.continue", "break.reverse-continue",
               onAllSteps(workspace, toNextHit));
  commands.bind("break.add", [&] { askForBreakpoint(workspace, &window); });
  commands.bind("break.remove-all",
                [&] { workspace.annotate([](Annotations &all) { all.breakpoints.clear(); }); });
}

} // namespace

void bindStepCommands(Commands &commands, Project &project, PanelLayout &panels) {
  Workspace &workspace = project.workspace;
  bindBothWays(commands, "step.next-rewrite", "step.previous-rewrite", [&](int direction) {
    // A presenter's clicker sends these keys.
    if (panels.lessonMode().isShown() || (panels.isPresenting() && panels.tour().stopCount() > 0))
      direction > 0 ? commands.trigger("tour.next") : commands.trigger("tour.previous");
    else if (commands.action("step.stop-at-clean-ups")->isChecked())
      stepBy(workspace, direction);
    else
      workspace.stepTo(
          explain::Outline::nextRewrite(workspace.trace(), workspace.step(), direction));
  });
  bindBothWays(commands, "step.next", "step.previous",
               [&](int direction) { stepBy(workspace, direction); });
  bindBothWays(commands, "step.next-pass", "step.previous-pass",
               onAllSteps(workspace, [&](int direction) {
                 workspace.jumpTo(workspace.outline().nextPhase(workspace.step(), direction));
               }));
  commands.bind("step.first", [&] { workspace.jumpTo(0); });
  commands.bind("step.last", [&] { workspace.jumpTo(workspace.lastStep()); });
  commands.bind("step.go-to", [&] { askForStep(workspace, &panels.window()); });
  commands.bind("step.back", [&] { workspace.goBack(); });
  commands.bind("step.forward", [&] { workspace.goForward(); });
  commands.bind("step.pin", [&] {
    workspace.pin(workspace.pinned() ? std::nullopt : std::optional(workspace.step()));
  });
  bindLandmarks(commands, workspace);
  bindPlayback(commands, project);
  bindBreakpoints(commands, workspace, panels.window());
}

} // namespace irscope::views
