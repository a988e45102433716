#include "views/dialogs/Dialogs.h"
#include "views/panels/TourBar.h"
#include "views/window/MainWindow.h"

#include <QActionGroup>
#include <QMenuBar>

namespace irscope::views {

using query::Landmark;
using query::Outline;

void MainWindow::addStepMenu() {
  QMenu *menu = menuBar()->addMenu("&Step");
  const auto byRewrite = [this](int direction) {
    return [this, direction] {
      // A presenter's clicker sends these keys.
      if (zoomBefore_ && tour_->stopCount() > 0)
        tour_->advance(direction);
      else if (command("Stop at clean-ups")->isChecked())
        workspace_.stepTo(std::max<int64_t>(int64_t{workspace_.step()} + direction, 0));
      else
        workspace_.stepTo(Outline::nextRewrite(workspace_.trace(), workspace_.step(), direction));
    };
  };
  addCommand(menu, "Next rewrite", "Right; F10", Needs::Steps, byRewrite(1));
  addCommand(menu, "Previous rewrite", "Left; Shift+F10", Needs::Steps, byRewrite(-1));
  addCommand(menu, "Next step, clean-ups too", "Shift+Right; F11", Needs::Steps,
             [this] { workspace_.stepTo(workspace_.step() + 1); });
  addCommand(menu, "Previous step, clean-ups too", "Shift+Left; Shift+F11", Needs::Steps,
             [this] { workspace_.stepTo(std::max<StepIndex>(workspace_.step(), 1) - 1); });
  addCommand(menu, "Next pass", "Ctrl+Right", Needs::Steps,
             [this] { workspace_.jumpTo(workspace_.outline().nextPhase(workspace_.step(), 1)); });
  addCommand(menu, "Previous pass", "Ctrl+Left", Needs::Steps,
             [this] { workspace_.jumpTo(workspace_.outline().nextPhase(workspace_.step(), -1)); });
  addCommand(menu, "First step", "Home", Needs::Steps, [this] { workspace_.jumpTo(0); });
  addCommand(menu, "Last step", "End", Needs::Steps,
             [this] { workspace_.jumpTo(workspace_.trace().stepCount()); });
  addCommand(menu, "Go to a step…", "Ctrl+G", Needs::Steps,
             [this] { askForStep(workspace_, this); });
  addCommand(menu, "Stop at clean-ups", "Ctrl+U", Needs::Steps, [] {})->setCheckable(true);

  QMenu *marks = menu->addMenu("Copies, casts, hoists and findings");
  for (const auto &[kind, name, key] : {std::tuple(Landmark::Copy, "copy", "C"),
                                        {Landmark::Cast, "cast", "T"},
                                        {Landmark::Hoist, "hoist", "H"},
                                        {Landmark::Finding, "finding", "F"}})
    for (const int direction : {1, -1})
      addCommand(
          marks, QString(direction > 0 ? "Next " : "Previous ") + name,
          QString(direction > 0 ? "" : "Shift+") + key, Needs::Steps,
          [this, kind, name, direction] {
            if (const auto step = query::nextAmong(workspace_.outline().landmarks(kind),
                                                   workspace_.step(), direction))
              workspace_.jumpTo(*step);
            else
              say(QString("There is no %1 %2.").arg(direction > 0 ? "later" : "earlier", name));
          });
  menu->addSeparator();
  addCommand(menu, "Back to the last place", "Alt+Left", Needs::Steps,
             [this] { workspace_.goBack(); });
  addCommand(menu, "Forward to the next place", "Alt+Right", Needs::Steps,
             [this] { workspace_.goForward(); });
  addCommand(menu, "Pin this step, or unpin, to compare others with it", "P", Needs::Steps, [this] {
    workspace_.pin(workspace_.pinned() ? std::nullopt : std::optional(workspace_.step()));
  });
  menu->addSeparator();
  addPlayCommands(menu);
  menu->addSeparator();
  addBreakCommands(menu);
}

void MainWindow::addPlayCommands(QMenu *menu) {
  auto *player = new QTimer(this);
  QAction *play = addCommand(menu, "Play", "Space", Needs::Steps, [] {});
  play->setCheckable(true);
  connect(play, &QAction::toggled, this,
          [player](bool plays) { plays ? player->start() : player->stop(); });
  connect(player, &QTimer::timeout, this, [this, play] {
    command("Next rewrite")->trigger();
    if ((workspace_.step() == workspace_.trace().stepCount() && !project_.runner.isRunning()) ||
        std::ranges::binary_search(workspace_.hits().steps, workspace_.step()))
      play->setChecked(false);
  });
  QMenu *speeds = menu->addMenu("Speed");
  auto *group = new QActionGroup(this);
  for (const int rate : {1, 2, 5, 20}) {
    QAction *speed = addCommand(speeds, QString("Play %1 a second").arg(rate),
                                QString("Alt+%1").arg(group->actions().size() + 1), Needs::Nothing,
                                [player, rate] { player->setInterval(1000 / rate); });
    speed->setCheckable(true);
    group->addAction(speed);
  }
  group->actions().at(1)->trigger();
}

void MainWindow::addBreakCommands(QMenu *menu) {
  const auto run = [this](int direction) {
    return [this, direction] {
      workspace_.whenHitsAreKnown([this, direction] {
        const std::optional<StepIndex> hit =
            query::nextAmong(workspace_.hits().steps, workspace_.step(), direction);
        workspace_.jumpTo(hit.value_or(direction > 0 ? workspace_.trace().stepCount() : 0));
        say(hit ? QString("Stopped at a breakpoint, at step %1.").arg(*hit)
                : "No breakpoint was hit.");
      });
    };
  };
  addCommand(menu, "Continue", "F5", Needs::Steps, run(1));
  addCommand(menu, "Reverse-continue", "Shift+F5", Needs::Steps, run(-1));
  addCommand(menu, "Add a breakpoint…", "Ctrl+B", Needs::Steps,
             [this] { askForBreakpoint(workspace_, this); });
  addCommand(menu, "Remove all breakpoints", "Ctrl+Shift+B", Needs::Steps,
             [this] { workspace_.annotate([](Annotations &all) { all.breakpoints.clear(); }); });
}

} // namespace irscope::views
