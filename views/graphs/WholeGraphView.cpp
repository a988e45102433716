#include "views/graphs/WholeGraphView.h"

#include "analysis/provenance/Lineage.h"
#include "graph/Functions.h"
#include "views/look/Theme.h"
#include "views/widgets/Labels.h"

#include <QComboBox>
#include <QKeyEvent>
#include <QLineEdit>

namespace irscope::views {
namespace {

using Motion = GraphCanvas::Motion;

constexpr auto kSurvey = "survey";
constexpr std::chrono::seconds kWholeTimeout(10);
constexpr size_t kFewestParts = 10;
constexpr auto kNoFunctionYet = "The whole function appears here, with repeated layers drawn once.";

} // namespace

WholeGraphView::WholeGraphView(Workspace &workspace, Subject subject)
    : View(workspace, Workspace::Stepped | Workspace::Selected | Workspace::Analyzed),
      subject_(subject), canvas_(new GraphCanvas(workspace)), functions_(new QComboBox),
      search_(new QLineEdit), tally_(new ElidedLabel), layouts_(kWholeTimeout) {
  canvas_->setAccessibleName("Graph of the whole function");
  functions_->setAccessibleName("Function of the graph");
  functions_->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
  functions_->setMinimumContentsLength(9);
  functions_->setFocusPolicy(Qt::TabFocus);
  search_->setAccessibleName("Find in the graph");
  search_->setPlaceholderText("Find op or %value");
  search_->setToolTip("Enter goes to the next match, and Shift+Enter to the previous");
  search_->installEventFilter(this);
  tally_->setObjectName("graph matches");
  auto *row = new QHBoxLayout;
  row->setContentsMargins(8, 2, 8, 0);
  row->setSpacing(6);
  row->addWidget(tally_, 1);
  row->addWidget(search_, 1);
  row->addWidget(functions_);
  auto *column = new QVBoxLayout(this);
  column->setContentsMargins(0, 0, 0, 0);
  column->setSpacing(2);
  column->addLayout(row);
  column->addWidget(canvas_, 1);

  canvas_->onExpand = [this](const graph::Node &node) {
    change([&] { options_.isOpen[node.key] = node.isCollapsed.value_or(false); });
  };
  canvas_->onPage = [this](const graph::Node &node, int by) {
    change([&] {
      uint32_t &layer = options_.layers[node.key];
      layer = (layer + node.layers + by) % node.layers;
    });
  };
  canvas_->onSearch = [this] {
    search_->setFocus();
    search_->selectAll();
  };
  connect(search_, &QLineEdit::textChanged, this,
          [this] { change([this] { wantsFirstMatch_ = true; }); });
  connect(functions_, &QComboBox::activated, this, [this] {
    change([this] { chosenFunction_ = OpId{functions_->currentData().toUInt()}; });
  });
  connect(&workspace, &Workspace::timed, this, [this] { invalidate(Workspace::Analyzed); });
  connect(&workspace, &Workspace::askingChanged, this, [this] { invalidate(Workspace::Analyzed); });
}

bool WholeGraphView::isDrawing() const { return tasks_.isPending(kSurvey) || layouts_.isPending(); }

void WholeGraphView::refresh(int changes) {
  if (changes & Workspace::Opened) {
    tasks_.evict(kSurvey);
    layouts_.evict();
    options_ = {};
    chosenFunction_ = {};
    matches_.clear();
    tally_->setText({});
    canvas_->presentMessage(kNoFunctionYet);
  }
  search_->setMaximumWidth(theme().scaled(180));
  const OpId selected = workspace_.selectedOp();
  if (changes == Workspace::Selected && !isDrawing() &&
      (!exists(selected) || canvas_->selectedNode())) {
    canvas_->showSelection();
    showMatches();
    return;
  }
  if (changes & (Workspace::Stepped | Workspace::Selected)) {
    const Snapshot ir = workspace_.ir();
    const StepRow &step = workspace_.trace().step(ir.step());
    const bool followsStep = subject_ == Subject::OfStep && !exists(selected);
    options_.focus = followsStep ? analysis::follow(ir, step.subject) : selected;
    if (const OpId function = followsStep ? step.function : ir.function(selected); exists(function))
      chosenFunction_ = function;
    motion_ = Motion::FollowChange;
  }
  request();
}

void WholeGraphView::change(const std::function<void()> &edit) {
  edit();
  options_.focus = {};
  options_.revealsFocus = false;
  motion_ = Motion::HoldCursor;
  request();
}

void WholeGraphView::request() {
  // A held key would otherwise start and kill a process for every step.
  isOutdated_ = isDrawing();
  if (isOutdated_)
    return;
  if (!workspace_.isOpen()) {
    canvas_->presentMessage(kNoFunctionYet);
    return onDrawn();
  }
  std::tie(options_.from, options_.to) = workspace_.compared();
  options_.to = workspace_.step();
  options_.timeShares.clear();
  if (const auto &time = workspace_.document()->runTime)
    for (const auto [op, seconds] : time->ops)
      options_.timeShares.emplace_back(op, seconds / time->whole.seconds);
  const auto survey = [options = options_, chosen = chosenFunction_,
                       analyses = workspace_.document()->analyses,
                       hidesCopies = workspace_.showsQuestion(),
                       words = search_->text().trimmed().toStdString()](const Recording &whole) {
    const Snapshot ir(whole.trace, options.to);
    graph::WholeOptions own = options;
    own.function = analysis::follow(ir, chosen);
    if (!exists(ir.entry(own.function, 0)))
      own.function = graph::largestFunction(ir);
    const std::vector<analysis::Entry> none;
    return Survey{graph::wholeGraphOf(whole.trace, analyses->buffers,
                                      hidesCopies ? none : analyses->ledger, own),
                  own.function, ir.functions(),
                  words.empty() ? std::vector<OpId>()
                                : graph::opsMatching(ir, own.function, words)};
  };
  workspace_.ask(tasks_, kSurvey, survey, [this](Survey found) { adopt(std::move(found)); });
}

void WholeGraphView::adopt(Survey survey) {
  if (isOutdated_)
    return request();
  options_.function = survey.function;
  matches_ = std::move(survey.matches);
  listFunctions(survey.functions);
  // What was opened or turned to for the focus stays so.
  for (const graph::Node &node : survey.graph.nodes)
    if (node.kind == graph::Node::Kind::Repeat)
      options_.layers[node.key] = node.layer;
    else if (options_.revealsFocus && node.isCollapsed == false)
      options_.isOpen[node.key] = true;
  options_.revealsFocus = false;
  if (survey.graph.nodes.empty()) {
    canvas_->presentMessage("There are no ops to draw.");
    return onDrawn();
  }
  layouts_.request(
      std::move(survey.graph),
      [this](std::optional<Drawing> drawing) { present(std::move(drawing)); },
      [this](const QString &message) {
        canvas_->presentMessage(message);
        onDrawn();
      });
}

void WholeGraphView::present(std::optional<Drawing> drawing) {
  if (isOutdated_) {
    request();
  } else if (drawing) {
    canvas_->present(std::move(*drawing), std::exchange(motion_, Motion::HoldCursor));
    showMatches();
    if (std::exchange(wantsFirstMatch_, false))
      goToMatch(0);
  } else if (options_.mostNodes / 2 >= kFewestParts) {
    options_.mostNodes /= 2;
    request();
  } else {
    options_.isOpen.clear();
    canvas_->presentMessage("Graphviz took too long, even with most of this graph folded.");
  }
  onDrawn();
}

void WholeGraphView::listFunctions(const std::vector<OpId> &functions) {
  const Snapshot ir = workspace_.ir();
  functions_->clear();
  for (const OpId function : functions)
    if (exists(ir.entry(function, 0)))
      functions_->addItem(qt(graph::shortened('@' + std::string(ir.symbol(function)))),
                          raw(function));
  functions_->setCurrentIndex(functions_->findData(raw(options_.function)));
  functions_->setVisible(functions_->count() > 1);
}

void WholeGraphView::showMatches() {
  canvas_->setFound(matches_);
  const auto at = std::ranges::find(matches_, workspace_.selectedOp());
  tally_->setText(search_->text().trimmed().isEmpty() ? qt(canvas_->drawing().graph.title)
                  : matches_.empty()                  ? "No match"
                  : at == matches_.end()
                      ? QString("%1 found").arg(matches_.size())
                      : QString("%1 of %2").arg(at - matches_.begin() + 1).arg(matches_.size()));
}

void WholeGraphView::goToMatch(int by) {
  if (matches_.empty())
    return;
  const auto at = std::ranges::find(matches_, workspace_.selectedOp());
  const size_t index =
      at == matches_.end() ? 0 : (at - matches_.begin() + matches_.size() + by) % matches_.size();
  workspace_.select(matches_[index]);
  // While the words are typed, matches come and go, and each would leave something open.
  options_.revealsFocus = by != 0;
  invalidate(Workspace::Analyzed);
}

bool WholeGraphView::eventFilter(QObject * /*watched*/, QEvent *event) {
  if (event->type() != QEvent::KeyPress && event->type() != QEvent::ShortcutOverride)
    return false;
  const auto *key = static_cast<QKeyEvent *>(event);
  const bool leaves = key->key() == Qt::Key_Escape || key->key() == Qt::Key_Down;
  if (!leaves && key->key() != Qt::Key_Return && key->key() != Qt::Key_Enter)
    return false;
  event->accept();
  if (event->type() == QEvent::ShortcutOverride)
    return true;
  if (key->key() == Qt::Key_Escape)
    search_->clear();
  if (leaves)
    canvas_->setFocus(Qt::TabFocusReason);
  else
    goToMatch(key->modifiers().testFlag(Qt::ShiftModifier) ? -1 : 1);
  return true;
}

} // namespace irscope::views
