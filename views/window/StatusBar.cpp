#include "views/window/StatusBar.h"

#include "trace/Text.h"
#include "views/commands/Commands.h"
#include "views/state/Project.h"
#include "views/widgets/Labels.h"

#include <QProgressBar>
#include <QPushButton>
#include <QStatusBar>

namespace irscope::views {
namespace {

constexpr int kMessageMilliseconds = 6000;

class StatusBar : public QStatusBar {
public:
  StatusBar(Project &project, Commands &commands) : project_(project) {
    setSizeGripEnabled(false);
    progress_->setRange(0, 0);
    progress_->setFixedWidth(120);
    progress_->setTextVisible(false);
    progress_->setAccessibleName("Progress");
    cancel_->setObjectName("cancel");
    cancel_->setStyleSheet("padding: 0 10px");
    addWidget(facts_, 1);
    addPermanentWidget(progress_);
    addPermanentWidget(cancel_);
    connect(cancel_, &QPushButton::clicked, commands.action("run.cancel"), &QAction::trigger);
    connect(&project.workspace, &Workspace::changed, this, &StatusBar::refresh);
    connect(&project.runner, &Runner::runningChanged, this, &StatusBar::refresh);
    connect(&project.workspace, &Workspace::messageRequested, this,
            [this](const QString &text) { showMessage(text, kMessageMilliseconds); });
    refresh();
  }

private:
  void refresh() {
    const Workspace &workspace = project_.workspace;
    const Trace &trace = workspace.trace();
    const bool isRecording = project_.runner.isRunning();
    QStringList parts{project_.name()};
    if (const std::string &version = workspace.recording().origin.mlirVersion; !version.empty())
      parts << "MLIR " + qt(version);
    if (workspace.isOpen())
      parts << qt(counted(trace.stepCount(), "step"));
    if (isRecording)
      parts << "Recording " + qt(trace.text(trace.pass(PassId{trace.passCount()}).name)) + "…";
    facts_->setText("  " + parts.join("      "));
    progress_->setVisible(isRecording);
    cancel_->setVisible(isRecording);
  }

  Project &project_;
  ElidedLabel *facts_ = new ElidedLabel;
  QProgressBar *progress_ = new QProgressBar;
  QPushButton *cancel_ = new QPushButton("Cancel");
};

} // namespace

QStatusBar *makeStatusBar(Project &project, Commands &commands) {
  return new StatusBar(project, commands);
}

} // namespace irscope::views
