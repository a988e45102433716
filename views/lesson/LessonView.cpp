#include "views/lesson/LessonView.h"

#include "input/SourceText.h"
#include "trace/Printer.h"
#include "views/details/DetailsPanel.h"
#include "views/details/Sections.h"
#include "views/graphs/GraphPanel.h"
#include "views/ir/IrView.h"
#include "views/ir/SourceEditor.h"
#include "views/lesson/Pane.h"
#include "views/overview/Sections.h"
#include "views/picture/ArgumentsDialog.h"
#include "views/picture/PictureCanvas.h"
#include "views/picture/PictureView.h"
#include "views/stepping/Stepping.h"

namespace irscope::views {
namespace {

constexpr int kGap = 6;
/// Up to this size a program is shown whole, and not only around what changed.
constexpr uint32_t kFewOps = 2000;
/// What a pane's title takes, in rows of code.
constexpr int kTitleRows = 2;
constexpr std::array kCodeScales{1.7, 1.5, 1.35, 1.2, 1.1, 1.0};

/// Those that can say something about a step by themselves.
Panel *panelNamed(std::string_view name, Workspace &workspace) {
  constexpr auto kSections = std::to_array<std::pair<std::string_view, Section *(*)(Workspace &)>>(
      {{"buffer", makeBufferSection},
       {"calls", makeCallsSection},
       {"ledger", makeLedgerSection},
       {"hoisting", makeHoistingSection},
       {"findings", makeFindingsSection},
       {"history", makeHistorySection}});
  for (const auto &[known, make] : kSections)
    if (known == name)
      return make(workspace);
  if (name == "aliases" || name == "memory")
    return makeAliasSection(workspace, name == "memory");
  if (name == "details")
    return new DetailsPanel(workspace);
  if (name == "steps")
    return makeStepsPanel(workspace);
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
    const std::string printed = input::isBytecode(input)
                                    ? printIr({workspace_.trace(), 0}, {.hasWholeWeights = false})
                                    : "";
    const std::string &text = printed.empty() ? input : printed;
    const std::optional<std::string> shortened = SourceEditor::shortened(text);
    source_->setPlainText(qt(shortened ? *shortened : text));
  }
  ir_->refresh(changes);
  if (changes & Workspace::Restyled)
    arrange();
}

void LessonView::present(const Note &stop, bool isAnswered, bool mayRun) {
  workspace_.select({});
  present(lessons::stagingOf(workspace_.recording(), stop, isAnswered),
          lessons::runsOf(workspace_.trace(), stop), stop.picture.moment, mayRun);
  if (stop.panel != lessons::kPicturePanel)
    workspace_.selectFor(stop);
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
  ir_->setOptions({.shortensTypes = !isSmall, .showsAll = isSmall, .tidiesLowering = false});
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
  if (drawing && staging_.panel == "graph") {
    auto *canvas = new GraphCanvas(workspace_);
    row_->addWidget(panelPane_ = new Pane("lesson panel", "Op graph", canvas), 1);
    panelPane_->show();
    canvas->present(*drawing);
  } else if (Panel *panel = panelNamed(staging_.panel, workspace_)) {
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
  scaleCode();
}

void LessonView::resizeEvent(QResizeEvent * /*event*/) {
  if (workspace_.isOpen())
    arrange();
}

void LessonView::scaleCode() {
  const QStringList lines = source_->toPlainText().trimmed().split('\n');
  std::optional<int> fewestLines;
  // From the smallest up, while all fits and few lines wrap that did not.
  double chosen = 1;
  const auto setScale = [this](double scale) {
    QFont font = theme().mono;
    font.setPixelSize(qRound(font.pixelSize() * scale));
    source_->setFont(font);
    IrView::Options options = ir_->options();
    options.fontScale = scale;
    ir_->setOptions(options);
  };
  for (const double scale : kCodeScales | std::views::reverse) {
    setScale(scale);
    const QFontMetrics metrics(source_->font());
    const qsizetype columns =
        std::max(source_->viewport()->width() / metrics.horizontalAdvance('m') - 2, 1);
    int inSource = 0;
    for (const QString &line : staging_.showsInput ? lines : QStringList())
      inSource += static_cast<int>(line.size() / columns + 1);
    const int room = ir_->viewport()->height() / ir_->lineHeight();
    const int inIr = staging_.showsStep ? ir_->screenLines(room) : 0;
    fewestLines = fewestLines.value_or(inSource + inIr);
    if ((staging_.showsInput &&
         (inSource + 1) * metrics.lineSpacing() > source_->viewport()->height()) ||
        (staging_.showsStep && inIr >= room) || 3 * (inSource + inIr) > 4 * *fewestLines)
      break;
    chosen = scale;
  }
  setScale(chosen);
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
