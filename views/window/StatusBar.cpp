#include "views/window/StatusBar.h"

#include "support/Text.h"
#include "views/commands/Commands.h"
#include "views/look/Markup.h"
#include "views/look/RunText.h"
#include "views/state/Project.h"
#include "views/widgets/Labels.h"

#include <QProgressBar>
#include <QPushButton>
#include <QStatusBar>

namespace irscope::views {
namespace {

constexpr int kMessageMilliseconds = 6000;
constexpr int kLongestSummary = 70;

class StatusBar : public QStatusBar {
public:
  StatusBar(Project &project, Commands &commands) : project_(project) {
    setSizeGripEnabled(false);
    setContentsMargins(0, 0, 6, 0);
    progress_->setRange(0, 0);
    progress_->setFixedWidth(120);
    progress_->setTextVisible(false);
    progress_->setAccessibleName("Progress");
    cancel_->setObjectName("cancel");
    cancel_->setStyleSheet("padding: 0 10px");
    facts_->setObjectName("status");
    addWidget(facts_, 1);
    addPermanentWidget(progress_);
    addPermanentWidget(cancel_);
    verdict_->setObjectName("verdict");
    addPermanentWidget(verdict_);
    connect(verdict_, &QPushButton::clicked, this, [this, &commands] {
      if (project_.workspace.evaluation().check)
        commands.trigger("check.reveal");
      else
        commands.trigger("check.run");
    });
    connect(&project.checker, &Checker::activityChanged, this, &StatusBar::refresh);
    connect(cancel_, &QPushButton::clicked, commands.action("run.cancel"), &QAction::trigger);
    connect(&project.workspace, &Workspace::changed, this, [this](int changes) {
      if (changes & ~(Workspace::Stepped | Workspace::Selected))
        refresh();
      else
        showFacts();
    });
    connect(&project, &Project::readingChanged, this, &StatusBar::refresh);
    connect(&project.runner, &Runner::runningChanged, this, &StatusBar::refresh);
    connect(&project.workspace, &Workspace::messageRequested, this,
            [this](const QString &text) { showMessage(text, kMessageMilliseconds); });
    refresh();
  }

private:
  void showFacts() {
    const Workspace &workspace = project_.workspace;
    const Trace &trace = workspace.trace();
    const bool isRecording = project_.runner.isRunning();
    QStringList parts{project_.title()};
    if (const std::string &version = workspace.recording().origin.mlirVersion; !version.empty())
      parts << "MLIR " + qt(version);
    if (workspace.isOpen())
      parts << qt(concat("step ", workspace.step(), " of ", workspace.lastStep()));
    if (project_.isReadingRest())
      parts << "Reading the steps…";
    if (isRecording)
      parts << "Recording " + qt(trace.text(trace.pass(PassId{trace.passCount()}).name)) + "…";
    const QString &activity = project_.checker.activity();
    if (!activity.isEmpty())
      parts << activity + "…";
    facts_->setText("  " + parts.join(" · "));
  }

  void refresh() {
    showFacts();
    const Workspace &workspace = project_.workspace;
    const bool isBusy = project_.runner.isRunning() || !project_.checker.activity().isEmpty();
    progress_->setVisible(isBusy || project_.isReadingRest());
    cancel_->setVisible(isBusy);
    verdict_->setVisible(!isBusy && workspace.isOpen());
    if (!isBusy)
      showVerdict(workspace.evaluation().check);
  }

  void showVerdict(const std::optional<CheckResult> &check) {
    if (!check) {
      verdict_->setText("Check the results");
      verdict_->setToolTip(
          "Run the input and the last step, and find the step that makes them differ (F6)");
      verdict_->setStyleSheet("QPushButton { padding: 0 10px }");
      return;
    }
    const Tone tone = toneOf(*check);
    verdict_->setText(qt(signOf(*check)) + plainLabel(qt(check->summary).left(kLongestSummary)));
    verdict_->setToolTip(plainTip(qt(concat(check->explanation, "\nMethod: ", check->method))));
    verdict_->setStyleSheet(
        QString("QPushButton { padding: 0 10px; font-weight: 600; color: %1; background: %2 }")
            .arg(theme().foreground(tone).name(), theme().background(tone).name(QColor::HexArgb)));
  }

  Project &project_;
  ElidedLabel *facts_ = new ElidedLabel;
  QProgressBar *progress_ = new QProgressBar;
  QPushButton *cancel_ = new QPushButton("Cancel");
  QPushButton *verdict_ = new QPushButton;
};

} // namespace

QStatusBar *makeStatusBar(Project &project, Commands &commands) {
  return new StatusBar(project, commands);
}

} // namespace irscope::views
