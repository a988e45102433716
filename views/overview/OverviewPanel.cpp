#include "views/overview/OverviewPanel.h"

#include "explain/bufferization/Groups.h"
#include "support/Text.h"
#include "trace/Inference.h"
#include "views/graphs/WholeGraphView.h"
#include "views/overview/CostPlot.h"
#include "views/overview/GroupCard.h"
#include "views/overview/Sections.h"
#include "views/overview/TotalsRow.h"
#include "views/state/Project.h"
#include "views/state/Suggester.h"
#include "views/widgets/Card.h"

#include <QPushButton>
#include <QScrollArea>
#include <QSplitter>

namespace irscope::views {
namespace {

constexpr auto kGroup = "group";
constexpr auto kPlot = "plot";
constexpr int kPlotHeight = 90;
/// An input with more ops no longer fits on a few screens.
constexpr size_t kFewInputOps = 80;
/// News of the search, for which the cards need not be made anew. The panel has no other use for
/// this bit.
constexpr int kSearched = Workspace::Evaluated;

/// Those with copies first.
std::vector<ToldGroup> tell(const Trace &trace, const std::vector<analysis::Entry> &ledger) {
  const std::vector<analysis::Group> groups = analysis::groupsOf(trace, ledger);
  std::vector<ToldGroup> told;
  for (const bool copies : {true, false})
    for (const analysis::Group &group : groups)
      if ((group.copies > 0) == copies)
        told.push_back({group, explain::titleOf(trace, group), explain::sentenceFor(trace, group),
                        explain::adviceFor(trace, group)});
  return told;
}

} // namespace

OverviewPanel::OverviewPanel(Project &project)
    : Panel(project.workspace, "overview", "Overview", Workspace::Analyzed), project_(project),
      status_(new ElidedLabel), search_(new QPushButton), undo_(new QPushButton("Undo")) {
  auto *halves = new QSplitter;
  halves->setChildrenCollapsible(false);
  halves->addWidget(makeCauses());
  auto *graph = new WholeGraphView(workspace_);
  canvas_ = &graph->canvas();
  canvas_->setAccessibleName("Graph of the input");
  graph->setContentsMargins(6, 0, 0, 0);
  halves->addWidget(graph);
  halves->setSizes({QWIDGETSIZE_MAX / 2, QWIDGETSIZE_MAX / 2});
  auto *whole = new QVBoxLayout(add(new QWidget));
  whole->setContentsMargins(8, 8, 8, 4);
  whole->addWidget(new TotalsRow(project));
  whole->addWidget(plot_ = new CostPlot(workspace_));
  whole->addWidget(halves, 1);
  plot_->setFixedHeight(theme().scaled(kPlotHeight));
  plot_->hide();
  QToolButton *toggle =
      addControl("Plot", "Plot allocations, copied bytes and the peak over the steps");
  toggle->setCheckable(true);
  connect(toggle, &QToolButton::toggled, this, [this](bool isOn) {
    plot_->setVisible(isOn);
    plot();
  });

  Suggester *suggester = project.suggester;
  connect(search_, &QPushButton::clicked, this,
          [suggester] { suggester->isRunning() ? suggester->stop() : suggester->start(); });
  connect(undo_, &QPushButton::clicked, &project.undoStack, &QUndoStack::undo);
  connect(suggester, &Suggester::changed, this, [this] { invalidate(kSearched); });
  connect(&workspace_, &Workspace::changed, this, [this] {
    if (!isHidden() && workspace_.step() != 0)
      emit workspace_.panelRequested("ir");
  });
  connect(&project, &Project::runCompleted, this, [this] {
    if (!isHidden() && !workspace_.recording().succeeded())
      emit workspace_.panelRequested("ir");
  });
}

QWidget *OverviewPanel::makeCauses() {
  auto *content = new QWidget;
  content->setObjectName("causes");
  auto *top = new QVBoxLayout(content);
  top->setContentsMargins(0, 0, 4, 0);
  const auto addSection = [&](Section *section) {
    QWidget *whole = (new Card({section}, false))->withHeader();
    whole->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    top->addWidget(sections_.emplace_back(section, whole).second);
  };
  addSection(makeFindingsSection(workspace_));
  addSection(makeSuggestionsSection(project_));
  top->addLayout(column_);
  addSection(makeRunTimeSection(workspace_));
  addSection(makeCompileTimeSection(workspace_));
  top->addStretch(1);
  auto *scroller = new QScrollArea;
  scroller->setObjectName("causes");
  scroller->setAccessibleName("Root causes");
  scroller->setFrameShape(QFrame::NoFrame);
  scroller->setWidgetResizable(true);
  scroller->setWidget(content);
  setFocusProxy(scroller);
  search_->setObjectName("overview search");
  auto *row = new QHBoxLayout;
  row->setContentsMargins(0, 0, 4, 0);
  row->addWidget(status_, 1);
  row->addWidget(undo_);
  row->addWidget(search_);
  auto *half = new QWidget;
  auto *column = new QVBoxLayout(half);
  column->setContentsMargins(0, 0, 0, 0);
  column->addWidget(scroller, 1);
  column->addLayout(row);
  return half;
}

bool OverviewPanel::suitsFile() const {
  const Recording &recording = workspace_.recording();
  return (!workspace_.document()->isComplete || recording.succeeded()) && !project_.lesson() &&
         !workspace_.document()->stepsInFile && workspace_.step() == 0 &&
         workspace_.annotations().notes.empty() && recording.hasMlirInput() &&
         recording.trace.opsBornAt(0).size() > kFewInputOps;
}

bool OverviewPanel::event(QEvent *event) {
  if (event->type() == QEvent::ShowToParent) {
    workspace_.jumpTo(0);
    project_.readRest();
  }
  if (event->type() == QEvent::ShowToParent || event->type() == QEvent::HideToParent)
    onTurned();
  return Panel::event(event);
}

void OverviewPanel::refresh(int changes) {
  if (changes != kSearched) {
    tasks_.evict(kGroup);
    present({});
    const std::shared_ptr<const Analyses> analyses = workspace_.document()->analyses;
    if (changes & Workspace::Opened) {
      tasks_.evict(kPlot);
      plot_->setSamples({});
      isPlotted_ = false;
    }
    plot();
    if (workspace_.document()->hasFinalAnalyses && !analyses->ledger.empty())
      workspace_.ask(
          tasks_, kGroup,
          [analyses](const Recording &whole) { return tell(whole.trace, analyses->ledger); },
          [this](std::vector<ToldGroup> groups) {
            present(std::move(groups));
            showSearch();
          });
  }
  showSearch();
}

void OverviewPanel::present(std::vector<ToldGroup> groups) {
  qDeleteAll(std::exchange(cards_, {}));
  qDeleteAll(std::exchange(headings_, {}));
  const auto head = [this](const QString &text) {
    column_->addWidget(headings_.emplace_back(wrappedLabel(text, true)));
  };
  if (groups.empty()) {
    const std::vector<analysis::Entry> &ledger = workspace_.analyses().ledger;
    head(!workspace_.document()->hasFinalAnalyses ||
                 std::ranges::any_of(ledger, &analysis::Entry::survives)
             ? "The root causes of the copies appear here once the run is recorded."
         : !workspace_.recording().succeeded()
             ? "The run ended early, so it has no result to judge."
         : isFromLog(workspace_.trace())
             ? "A log holds no reasons."
             : "The last step has no copy or allocation that the passes made.");
  }
  uint64_t most = 0;
  for (bool copied = false; ToldGroup &told : groups) {
    const bool copies = told.group.copies > 0;
    const uint64_t cost = told.group.cost().nominal();
    if (cards_.empty() || copies != copied) {
      head(copies ? "Why the copies are here" : "Allocations and casts that serve no copy");
      most = std::max<uint64_t>(cost, 1);
    }
    copied = copies;
    column_->addWidget(cards_.emplace_back(new GroupCard(
        project_, std::move(told), static_cast<double>(cost) / static_cast<double>(most))));
  }
}

void OverviewPanel::plot() {
  if (!plot_->isHidden() && workspace_.document()->isComplete && !std::exchange(isPlotted_, true))
    tasks_.run(
        kPlot,
        [document = workspace_.document()] {
          return analysis::costCurve(document->recording.trace);
        },
        [this](std::vector<analysis::CostSample> samples) {
          plot_->setSamples(std::move(samples));
        });
}

void OverviewPanel::showSearch() {
  for (const auto &[section, whole] : sections_)
    whole->setVisible(section->applies());
  const Suggester &suggester = *project_.suggester;
  search_->setText(suggester.isRunning() ? "Stop" : "Find and test fixes");
  search_->setVisible(suggester.isRunning() ||
                      ((!cards_.empty() || !workspace_.recording().succeeded()) &&
                       workspace_.document()->isComplete && workspace_.recording().hasMlirInput()));
  undo_->setVisible(suggester.formerRun() != nullptr);
  status_->setText(!suggester.activity().isEmpty() || !suggester.hasSearched()
                       ? suggester.activity()
                       : qt(concat(counted(suggester.found().size(), "change"), " helped, in ",
                                   counted(suggester.results().runs, "run"),
                                   suggester.results().isComplete ? "" : ", cut short")));
  std::ranges::for_each(cards_, &GroupCard::showFix);
}

} // namespace irscope::views
