#include "views/overview/TotalsRow.h"

#include "explain/memory/Memory.h"
#include "views/look/Markup.h"
#include "views/look/RunText.h"
#include "views/state/Project.h"
#include "views/state/Suggester.h"
#include "views/widgets/Labels.h"

#include <QPushButton>

namespace irscope::views {
namespace {

constexpr auto kCount = "count";
constexpr double kFigurePixels = 22;

QString figureOf(uint32_t count) { return QLocale(QLocale::English).toString(count); }

} // namespace

class TotalsRow::Tile : public QFrame {
public:
  explicit Tile(const QString &name) {
    setObjectName("tile");
    figure_->setObjectName(name + " figure");
    figure_->setWordWrap(false);
    figure_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    note_->setObjectName(name + " note");
    heading->addWidget(wrappedLabel(name, true), 1);
    auto *column = new QVBoxLayout(this);
    column->setContentsMargins(12, 6, 8, 8);
    column->setSpacing(0);
    column->addLayout(heading, 1);
    column->addWidget(figure_);
    column->addWidget(note_);
  }

  void set(const QString &figure, const QString &note, const QColor &colour = theme().text) {
    whole_ = figure;
    figure_->setToolTip(plainTip(figure));
    figure_->setStyleSheet(QString("QLabel { font-size: %1px; font-weight: 600; color: %2 }")
                               .arg(theme().scaled(kFigurePixels))
                               .arg(colour.name()));
    note_->setText(note);
    elide();
  }

  QHBoxLayout *heading = new QHBoxLayout;

protected:
  void resizeEvent(QResizeEvent * /*event*/) override { elide(); }

private:
  void elide() {
    const int room = contentsRect().marginsRemoved(layout()->contentsMargins()).width();
    figure_->ensurePolished();
    figure_->setText(figure_->fontMetrics().elidedText(whole_, Qt::ElideRight, room));
  }

  QString whole_;
  QLabel *figure_ = wrappedLabel("");
  ElidedLabel *note_ = new ElidedLabel;
};

TotalsRow::TotalsRow(Project &project)
    : View(project.workspace, Workspace::Analyzed | Workspace::Evaluated), project_(project),
      copies_(new Tile("Copies")), allocations_(new Tile("Allocations")),
      peak_(new Tile("Peak memory")), result_(new Tile("Result")), check_(new QPushButton) {
  auto *row = new QHBoxLayout(this);
  row->setContentsMargins(0, 0, 0, 0);
  for (Tile *tile : {copies_, allocations_, peak_, result_})
    row->addWidget(tile, 1);
  peak_->setToolTip(plainTip(qt(explain::kMemoryAssumptions)));
  check_->setObjectName("overview check");
  check_->setStyleSheet("QPushButton { padding: 0 10px }");
  result_->heading->addWidget(check_);
  connect(check_, &QPushButton::clicked, this, &TotalsRow::checkOrReveal);
  connect(&project.checker, &Checker::activityChanged, this,
          [this] { invalidate(Workspace::Evaluated); });
}

void TotalsRow::refresh(int changes) {
  if (changes != Workspace::Evaluated)
    count();
  showVerdict();
}

void TotalsRow::count() {
  tasks_.evict(kCount);
  for (Tile *tile : {copies_, allocations_, peak_})
    tile->set("…", "", theme().muted);
  if (!workspace_.document()->hasFinalAnalyses || !workspace_.isOpen())
    return;
  if (!workspace_.analyses().counts.areKnown) {
    for (Tile *tile : {copies_, allocations_, peak_})
      tile->set("Unknown", "the ops' dialects are not known", theme().muted);
    return;
  }
  using Both = std::pair<std::optional<analysis::Totals>, analysis::Totals>;
  const auto present = [this](const Both &both) {
    const auto &[before, totals] = both;
    const bool leaks = std::ranges::any_of(workspace_.analyses().findings, [](const auto &each) {
      return each.kind == "leak" || each.kind == "no-deallocation";
    });
    const auto figure = [&both](const auto &textOf) {
      return (both.first ? textOf(*both.first) + " → " : "") + textOf(both.second);
    };
    copies_->set(figure([](const analysis::Totals &each) { return figureOf(each.copies); }),
                 totals.copies ? qt(explain::textOf(totals.copied)) + ", counting each once"
                 : before      ? "before and after the fix"
                               : "");
    allocations_->set(
        figure([](const analysis::Totals &each) { return figureOf(each.allocations); }),
        leaks ? "not all are freed" : "");
    peak_->set(figure([](const analysis::Totals &each) { return qt(explain::textOf(each.peak)); }),
               qt(explain::textOf(totals.leastPeak)) + " if freed after last use");
  };
  const auto totalsOf = [](const Recording &whole) {
    return analysis::totalsOf({whole.trace, whole.trace.stepCount()});
  };
  tasks_.run(
      kCount,
      [totalsOf, now = workspace_.document(), former = project_.suggester->formerRun()] {
        return Both(former && former->recording.succeeded()
                        ? std::optional(totalsOf(former->recording))
                        : std::nullopt,
                    totalsOf(now->recording));
      },
      present);
}

void TotalsRow::showVerdict() {
  const std::optional<CheckResult> &check = workspace_.evaluation().check;
  const QString &activity = project_.checker.activity();
  check_->setText(!activity.isEmpty() ? "Cancel" : check ? "Show" : "Check");
  check_->setEnabled(workspace_.document()->isComplete && workspace_.isOpen());
  result_->setToolTip(check ? plainTip(qt(check->explanation + "\nMethod: " + check->method)) : "");
  if (!activity.isEmpty())
    result_->set("Checking…", activity, theme().muted);
  else if (!check && workspace_.isDangerous(0, workspace_.lastStep()))
    result_->set("Unsafe", "see the findings; Check runs it", theme().foreground(Tone::Bad));
  else if (!check)
    result_->set("Not checked", "Check runs the input and the last step", theme().muted);
  else
    result_->set(!check->condition.empty()                 ? "Differs in rare cases"
                 : check->verdict == CheckVerdict::Differs ? "Differs"
                 : check->inputFaults                      ? "The input faults"
                 : check->verdict == CheckVerdict::Same    ? "Same as the input"
                                                           : "Undecided",
                 qt(toneOf(*check) == Tone::Good ? check->method : check->summary),
                 theme().foreground(toneOf(*check)));
}

void TotalsRow::checkOrReveal() {
  if (!project_.checker.activity().isEmpty())
    project_.checker.cancel();
  else if (workspace_.evaluation().check)
    workspace_.revealVerdict();
  else if (workspace_.document()->isComplete && workspace_.isOpen())
    project_.checker.check();
}

} // namespace irscope::views
