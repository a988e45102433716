#include "views/overview/ComparePanel.h"

#include "explain/passes/Failure.h"
#include "support/Text.h"
#include "views/ir/IrView.h"
#include "views/widgets/ItemList.h"
#include "views/widgets/Labels.h"

#include <QFileInfo>
#include <QHideEvent>

namespace irscope::views {
namespace {

constexpr auto kRead = "read";
constexpr auto kCheck = "check";
constexpr auto kMatch = "match";

/// Names in a sentence belong to one run, and the list is of the other too.
Sentence unlinked(const Sentence &sentence) {
  Sentence plain;
  for (const Sentence::Piece &piece : sentence.pieces())
    plain << Sentence::Piece{piece.text, {}, piece.isCode};
  return plain;
}

} // namespace

ComparePanel::ComparePanel(Project &project)
    : Panel(project.workspace, "compare", "Compare",
            Workspace::Stepped | Workspace::Selected | Workspace::Analyzed),
      checker_(project.checker), columnsBox_(add(new QWidget, 2)),
      keep_(addControl("Keep B", "Make B the open run")),
      close_(addControl("Close", "End the comparison")) {
  auto *grid = new QGridLayout(columnsBox_);
  grid->setContentsMargins(6, 4, 0, 4);
  grid->setVerticalSpacing(1);
  for (int side = 0; side < 2; ++side) {
    Column &column = columns_.at(side);
    column = {new ElidedLabel, new SentenceLabel(sideOf(side), SentenceLabel::Role::Body, 1),
              new IrView(sideOf(side), false)};
    column.totals->setObjectName(side ? "totals B" : "totals A");
    grid->addWidget(column.totals, 0, side);
    grid->addWidget(column.title, 1, side);
    grid->addWidget(column.ir, 2, side);
    grid->setColumnStretch(side, 1);
  }
  differences_ = add(new ItemList(workspace_, "Differences", ""));
  start({});
  connect(close_, &QToolButton::clicked, this, [this] {
    start({});
    onClosed();
  });
  connect(&project, &Project::opened, close_, &QToolButton::click);
  connect(keep_, &QToolButton::clicked, this, [this] {
    onKeep([this] {
      std::shared_ptr<Document> kept = other_.document();
      other_.open(workspace_.document());
      return kept;
    });
  });
  connect(&other_, &Workspace::changed, this, [this](int changes) {
    refreshColumn(1, changes);
    if (changes & Workspace::Analyzed && !comparison_)
      match();
  });
  connect(&runner_, &Runner::failed, this, [this](const WorkerError &error) {
    start("The fork could not be recorded. The IR between two rewrites need not verify.\n" +
          qt(error.text()));
  });
}

ComparePanel::~ComparePanel() {
  // They point at a member, which goes before a widget's children do.
  delete columnsBox_;
}

void ComparePanel::showEvent(QShowEvent *event) {
  Panel::showEvent(event);
  onSpaceRequested(comparison_ != nullptr);
}

void ComparePanel::hideEvent(QHideEvent *event) {
  if (!event->spontaneous() && window()->isVisible())
    onSpaceRequested(false);
}

void ComparePanel::start(const QString &message) {
  tasks_.evict(kRead);
  tasks_.evict(kMatch);
  tasks_.evict(kCheck);
  comparison_.reset();
  goesToFirstDifference_ = true;
  runner_.abandon();
  other_.open(std::make_shared<Document>());
  differences_->setPlaceholder(message);
  list();
}

void ComparePanel::fork(client::RecordRequest request) {
  start("Recording the fork…");
  // A fork from a lowering is there to show that op.
  goesToFirstDifference_ = !workspace_.lowering();
  checksResults_ = true;
  other_.worker = workspace_.worker;
  runner_.record(std::move(request));
}

void ComparePanel::compareWith(const Path &sessionPath) {
  start("Reading the session…");
  checksResults_ = false;
  tasks_.run(
      kRead,
      [sessionPath] {
        return Document::read(client::readFile(sessionPath, client::Limits().inputMegabytes));
      },
      [this](std::shared_ptr<Document> document) {
        other_.open(std::move(document));
        match();
      },
      [this, sessionPath](const QString &message) {
        start(client::displayName(sessionPath) + ": " + message);
      });
}

void ComparePanel::compareWithFormer(std::shared_ptr<Document> former) {
  refreshNow();
  start("Comparing the runs…");
  goesToFirstDifference_ = false;
  checksResults_ = true;
  other_.worker = workspace_.worker;
  other_.open(std::move(former));
  match();
}

void ComparePanel::match() {
  const std::shared_ptr<Document> a = workspace_.document();
  const std::shared_ptr<Document> b = other_.document();
  if (!a->isComplete || !b->isComplete || !workspace_.isOpen() || !other_.isOpen())
    return;
  tasks_.run(
      kMatch,
      [a, b] {
        return std::make_shared<const analysis::Comparison>(a->recording.trace, b->recording.trace);
      },
      [this](std::shared_ptr<const analysis::Comparison> comparison) {
        comparison_ = std::move(comparison);
        results_.reset();
        checksResults_ ? checkResults() : list();
        if (std::exchange(goesToFirstDifference_, false) && comparison_->first && isVisible())
          goTo(*comparison_->first);
        invalidate(Workspace::Stepped);
      });
}

void ComparePanel::checkResults() {
  const auto show = [this](CheckResult results) {
    results_ = std::move(results);
    list();
  };
  tasks_.run(
      kCheck,
      [request = checker_.options, worker = workspace_.worker, a = workspace_.document(),
       b = other_.document()](const client::Task &task) {
        return client::compareSessions(*a->bytes, *b->bytes, request,
                                       {.worker = worker, .stop = task.stop});
      },
      show,
      [show](const QString &message) {
        show({.summary = "Not checked", .explanation = message.toStdString()});
      });
  list();
}

void ComparePanel::stopChecking() {
  tasks_.evict(kCheck);
  list();
}

Item ComparePanel::resultsItem() const {
  if (tasks_.isPending(kCheck))
    return {.badge = "results", .title = Sentence("Running A and B…"), .note = "click to stop"};
  if (!results_)
    return {.badge = "results",
            .title = Sentence("Do A and B compute the same?"),
            .note = "click to run both"};
  Sentence detail(results_->explanation);
  for (const std::string &effect : results_->sideEffects)
    detail << " B " << effect << ".";
  return {.badge = "results",
          .tone = toneOf(*results_),
          .title = Sentence(results_->summary),
          .detail = detail};
}

void ComparePanel::list() {
  columnsBox_->setVisible(comparison_ != nullptr);
  keep_->setVisible(comparison_ != nullptr);

  if (isVisible())
    onSpaceRequested(comparison_ != nullptr);
  if (!comparison_) {
    differences_->setItems({});
    return;
  }
  std::vector<Item> leading{resultsItem()};
  for (size_t side = 0; side < 2; ++side) {
    const Recording &recording = sideOf(side).recording();
    const std::string_view name = side ? "B: " : "A: ";
    columns_.at(side).totals->setText(
        qt(concat(
            name,
            recording.origin.overrides.empty()
                ? ""
                : concat("with ", counted(recording.origin.overrides.size(), "override"), ", "),
            recording.succeeded() ? "" : "unfinished, ",
            explain::textOf(comparison_->totals.at(side)), " · ")) +
        QFileInfo(qt(recording.origin.inputName)).fileName() + " · " +
        qt(recording.origin.pipeline));
    if (const explain::Headline failure = explain::failureOf(recording); !failure.title.empty())
      leading.push_back({.badge = "unfinished",
                         .tone = Tone::Bad,
                         .title = Sentence(name) << failure.title,
                         .detail = unlinked(failure.detail)});
  }
  if (!comparison_->first && comparison_->onlyOne.empty())
    leading.push_back({.title = Sentence("The two runs decide alike."), .isFaint = true});
  // The first difference leads, and is not listed twice.
  std::vector<const analysis::Difference *> rows;
  const std::optional<analysis::Difference> &first = comparison_->first;
  if (first)
    rows.push_back(&*first);
  for (const analysis::Difference &each : comparison_->onlyOne)
    if (!first || each.kind != first->kind || each.op != first->op)
      rows.push_back(&each);
  differences_->onActivated = [this, rows, lead = leading.size()](const QModelIndex &index) {
    if (const size_t row = index.row(); row >= lead)
      goTo(*rows[row - lead]);
    else if (row > 0 || results_)
      workspace_.jumpTo(workspace_.trace().stepCount());
    else if (tasks_.isPending(kCheck))
      stopChecking();
    else
      checkResults();
  };
  differences_->setItems(
      leading.size() + rows.size(),
      [leading, rows, comparison = comparison_,
       documents = std::array{sideOf(0).document(), sideOf(1).document()}](size_t row) {
        if (row < leading.size())
          return leading[row];
        const analysis::Difference &each = *rows[row - leading.size()];
        const bool isFirst = comparison->first && row == leading.size();
        const explain::Headline words =
            explain::headlineOf(documents.at(each.side)->recording.trace, each);
        return Item{.badge = isFirst ? "first" : qt(each.kind),
                    .tone = isFirst ? Tone::Info : Tone::Neutral,
                    .title = unlinked(words.title),
                    .note = each.function.empty() ? "" : '@' + qt(each.function),
                    .detail = unlinked(words.detail)};
      });
}

void ComparePanel::goTo(const analysis::Difference &difference) {
  const size_t side = difference.side;
  const StepIndex own = difference.step.at(side);
  workspace_.jumpTo(side == 0 ? own : comparison_->matching.nearestStep(1, own));
  refreshNow();
  if (side == 1)
    other_.stepTo(own);
}

void ComparePanel::refreshColumn(size_t side, int changes) {
  const Workspace &own = sideOf(side);
  columns_.at(side).ir->refresh(changes);
  columns_.at(side).title->setSentence(
      Sentence("Step ") << own.step() << ": " << explain::titleOf(own.trace(), own.step()));
}

void ComparePanel::refresh(int changes) {
  if (changes & Workspace::Opened) {
    tasks_.evict(kMatch);
    tasks_.evict(kCheck);
    comparison_.reset();
    list();
  }
  if (changes & Workspace::Analyzed && !comparison_)
    match();
  refreshColumn(0, changes);
  if (!(changes & Workspace::Stepped) || !comparison_)
    return;
  // Another pass may lower the same op.
  const analysis::Matching &matching = comparison_->matching;
  const OpId lowered =
      workspace_.lowering()
          ? matching.counterpart(0, workspace_.trace().step(workspace_.step()).subject)
          : OpId::None;
  if (exists(lowered) && other_.trace().erasedAt(lowered) != kNever)
    other_.stepTo(other_.trace().erasedAt(lowered));
  else if (matching.nearestStep(1, other_.step()) != workspace_.step())
    other_.stepTo(matching.nearestStep(0, workspace_.step()));
}

} // namespace irscope::views
