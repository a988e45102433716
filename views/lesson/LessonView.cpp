#include "views/lesson/LessonView.h"

#include "input/SourceText.h"
#include "trace/Printer.h"
#include "views/graphs/GraphPanel.h"
#include "views/ir/IrView.h"
#include "views/ir/SourceEditor.h"
#include "views/lesson/Pane.h"
#include "views/picture/ArgumentsDialog.h"
#include "views/picture/PictureCanvas.h"
#include "views/picture/PictureView.h"
#include "views/window/Panels.h"

namespace irscope::views {
namespace {

constexpr int kGap = 6;
/// Up to this size a program is shown whole, and not only around what changed.
constexpr uint32_t kFewOps = 2000;
/// What a pane's title takes, in rows of code.
constexpr int kTitleRows = 2;
constexpr double kLargestScale = 1.45;

/// Those that can say something about a step by themselves.
Panel *panelNamed(std::string_view name, Workspace &workspace) {
  constexpr std::array<std::pair<std::string_view, Panel *(*)(Workspace &)>, 9> kPanels{
      {{"steps", makeStepsPanel},
       {"aliases", makeAliasPanel},
       {"buffer", makeBufferPanel},
       {"calls", makeCallsPanel},
       {"ledger", makeLedgerPanel},
       {"hoisting", makeHoistingPanel},
       {"memory", makeMemoryPanel},
       {"findings", makeFindingsPanel},
       {"history", makeHistoryPanel}}};
  for (const auto &[known, make] : kPanels)
    if (known == name)
      return make(workspace);
  return name == "graph" ? new GraphPanel(workspace) : nullptr;
}

} // namespace

LessonView::LessonView(Workspace &workspace)
    : View(workspace, Workspace::Stepped | Workspace::Selected | Workspace::Analyzed),
      source_(makeLessonEditor(workspace, "The lesson's input", true)),
      ir_(new IrView(workspace, false)), picture_(new PictureView(workspace)),
      sourcePane_(new Pane("lesson input", "The input", source_)),
      irPane_(new Pane("lesson code", "", ir_)),
      picturePane_(new Pane("lesson picture", "Memory", picture_)),
      changeArguments_(picturePane_->addControl("Change…")), headline_(makeHeadline(workspace)) {
  code_->setContentsMargins(0, 0, 0, 0);
  code_->setSpacing(kGap);
  code_->addWidget(sourcePane_);
  code_->addWidget(irPane_);
  codeBox_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
  row_->setSpacing(kGap);
  row_->addWidget(codeBox_, 1);
  row_->addWidget(picturePane_, 1);
  auto *column = new QVBoxLayout(this);
  column->setContentsMargins(0, 0, 0, 0);
  column->setSpacing(kGap);
  column->addLayout(row_, 1);
  column->addWidget(headline_);
  connect(changeArguments_, &QToolButton::clicked, this, &LessonView::changeArguments);
  connect(picture_, &PictureView::ran, this, [this](OpId op) {
    if (!staging_.showsPicture || staging_.isAsking)
      return;
    const Snapshot ir = workspace_.ir();
    // The ops within a named linalg op are not printed.
    for (const OpId outer : exists(op) ? ir.ancestors(op) : std::vector<OpId>())
      op = ir.is(outer, FormFlag::HidesBody) ? outer : op;
    ir_->setRunningOp(op);
    markLine(workspace_.trace().op(op).line);
  });
}

void LessonView::refresh(int changes) {
  if (changes & Workspace::Opened) {
    const std::string &input = workspace_.recording().origin.input;
    source_->setPlainText(qt(input::isBytecode(input) ? printIr({workspace_.trace(), 0}) : input));
  }
  ir_->refresh(changes);
  if (changes & Workspace::Restyled)
    arrange();
}

void LessonView::present(lessons::Staging staging, lessons::PictureRuns runs, MomentIndex moment,
                         bool mayRun) {
  staging_ = std::move(staging);
  runs_ = std::move(runs);
  player_.cancel();
  const Trace &trace = workspace_.trace();
  workspace_.stepTo(staging_.step);
  workspace_.pin(staging_.explainsStep ? std::nullopt : std::optional(staging_.step));
  workspace_.setAsking(staging_.isAsking);
  refreshNow();
  ir_->setRunningOp(OpId::None);
  const bool isSmall = trace.opCount() <= kFewOps;
  ir_->setOptions({.shortensTypes = !isSmall, .showsAll = isSmall});
  const bool isLast = staging_.step == trace.stepCount();
  irPane_->setTitle(!isLast                              ? "Partly compiled"
                    : workspace_.recording().succeeded() ? "The result"
                                                         : "Where the compiler stopped");
  irPane_->setNote(QString("compiler step %1 of %2").arg(staging_.step).arg(trace.stepCount()));
  showPanel();
  arrange();
  markLine(staging_.line);
  if (staging_.showsPicture)
    showPicture(moment, mayRun);
}

void LessonView::showPanel() {
  delete std::exchange(panelPane_, nullptr);
  if (Panel *panel = panelNamed(staging_.panel, workspace_)) {
    panelPane_ = new Pane("lesson panel", panel->windowTitle(), panel);
    panelPane_->setControls(panel->controls());
    // They lead to parts of the full window.
    for (QToolButton *control : panel->controls()->findChildren<QToolButton *>())
      control->hide();
    row_->addWidget(panelPane_, 1);
    panelPane_->show();
  }
}

void LessonView::arrange() {
  const bool hasSide = staging_.showsPicture || panelPane_;
  code_->setDirection(hasSide ? QBoxLayout::TopToBottom : QBoxLayout::LeftToRight);
  code_->setStretch(0, hasSide ? source_->blockCount() + kTitleRows : 1);
  code_->setStretch(1, hasSide ? static_cast<int>(ir_->rows().size()) + kTitleRows + 2 : 1);
  codeBox_->setVisible(staging_.showsInput || staging_.showsStep);
  sourcePane_->setVisible(staging_.showsInput);
  irPane_->setVisible(staging_.showsStep);
  picturePane_->setVisible(staging_.showsPicture);
  headline_->setVisible(staging_.explainsStep && !staging_.showsPicture);
  // The panes scroll to their line, which needs their sizes.
  for (QWidget *each = this; each && !each->isWindow(); each = each->parentWidget())
    if (each->layout())
      each->layout()->activate();
  code_->activate();
  // Alone on the page, a short program can be read from the back of a room.
  QFont font = theme().mono;
  const double fitting =
      (sourcePane_->height() / static_cast<double>(QFontMetrics(font).lineSpacing()) - kTitleRows) /
      (source_->blockCount() + 1);
  if (!hasSide && !staging_.showsStep)
    font.setPixelSize(static_cast<int>(font.pixelSize() * std::clamp(fitting, 1.0, kLargestScale)));
  source_->setFont(font);
}

void LessonView::markLine(uint32_t line) {
  source_->setMarks({}, {}, static_cast<int>(line));
  source_->showLine(std::max(static_cast<int>(line), 1));
}

void LessonView::showPicture(MomentIndex moment, bool mayRun) {
  if (!player_.has(runs_.request, runs_.withInput)) {
    picturePane_->hide();
    if (!mayRun)
      return;
  }
  const auto show = [this, moment](const Lanes &lanes) {
    picturePane_->show();
    picturePane_->setNote(argumentsText(workspace_.trace(), *lanes.main));
    picture_->setLimit(staging_.isAsking ? std::optional<MomentIndex>(0) : std::nullopt);
    picture_->canvas().hasColours = lessons::mayHaveColours(*lanes.main);
    picture_->setLanes(lanes, moment);
    changeArguments_->setVisible(!staging_.isAsking && !lanes.main->arguments.empty());
  };
  player_.play(runs_.request, runs_.withInput, {}, show,
               [this](const QString &message) { emit workspace_.messageRequested(message); });
}

void LessonView::changeArguments() {
  askForArguments(workspace_, *picture_->lanes().main, {}, this,
                  [this](std::vector<std::string> arguments) {
                    runs_.request.arguments = std::move(arguments);
                    showPicture(picture_->moment(), true);
                  });
}

} // namespace irscope::views
