#include "explain/findings/Harm.h"
#include "explain/passes/Failure.h"
#include "explain/stepping/Overrides.h"
#include "views/look/Markup.h"
#include "views/look/RunText.h"
#include "views/stepping/Stepping.h"
#include "views/widgets/Labels.h"

#include <QStyle>

namespace irscope::views {
namespace {

constexpr size_t kMostDiagnostics = 4;
constexpr int kLongestDiagnostic = 220;

class HeadlineView : public View {
public:
  HeadlineView(Workspace &workspace, QWidget *actions)
      : View(workspace,
             Workspace::Stepped | Workspace::Analyzed | Workspace::Grew | Workspace::Evaluated),
        title_(new SentenceLabel(workspace, SentenceLabel::Role::Title, 1)),
        detail_(new SentenceLabel(workspace, SentenceLabel::Role::Body, 8)),
        verdict_(new SentenceLabel(workspace, SentenceLabel::Role::Body, 6)),
        hasActions_(actions != nullptr) {
    setObjectName("headline");
    setAttribute(Qt::WA_StyledBackground);
    title_->setObjectName("headline title");
    detail_->setObjectName("headline detail");
    verdict_->setObjectName("headline verdict");
    auto *column = new QVBoxLayout(this);
    column->setContentsMargins(16, 7, 12, 5);
    column->setSpacing(1);
    column->addWidget(title_);
    column->addWidget(verdict_);
    column->addWidget(detail_);
    column->addStretch();
    if (actions)
      column->addWidget(actions);
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
  }

protected:
  void refresh(int /*changes*/) override {
    const Trace &trace = workspace_.trace();
    const StepIndex step = workspace_.step();
    const HoistRow *refused = workspace_.refusedHoist();
    const bool isOnStep = !refused && !workspace_.showsResult();
    const auto failure = workspace_.document()->isComplete && workspace_.isOpen() && isOnStep
                             ? explain::failureAt(workspace_.recording(), step)
                             : std::nullopt;
    explain::Headline headline =
        !workspace_.isOpen() ? explain::Headline{Sentence("Nothing is recorded yet")}
        : refused            ? explain::headlineOf(trace, *refused)
        : !isOnStep          ? explain::headlineOfResult(trace, workspace_.analyses().counts)
                             : failure.value_or(explain::headlineOf(trace, step));
    if (hasActions_ && !failure && workspace_.isOnStep() && !trace.rowsAt<LoopRow>(step).empty())
      headline.detail = explain::summaryOfLowering(trace, step);

    const std::span<const DiagnosticRow> diagnostics =
        trace.rowsAt<DiagnosticRow>(isOnStep ? step : kNever);
    for (const DiagnosticRow &row :
         diagnostics.first(std::min(diagnostics.size(), kMostDiagnostics))) {
      if (failure && row.severity == Severity::Error && &row == diagnostics.data())
        continue;
      // MLIR prints the op under its own names; the IR below shows it under the user's.
      if (trace.text(row.message).starts_with("see current operation"))
        continue;
      const QString text = qt(explain::sentenceFor(trace, row).text()).simplified();
      headline.detail << "\n" << cutTo(text, kLongestDiagnostic).toStdString();
    }
    for (const OverrideRow &use : trace.rowsAt<OverrideRow>(isOnStep ? step : kNever))
      if (const std::vector<Override> &all = workspace_.recording().origin.overrides;
          use.index < all.size() && !all[use.index].flips())
        headline.detail << "\nOverride: "
                        << explain::sentenceForOverride(workspace_.recording(), use.index);
    const std::optional<CheckResult> &check = workspace_.evaluation().check;
    const bool hasVerdict =
        check && !refused &&
        (stepOfVerdict(*check) == step || check->cause == step || workspace_.showsResult());
    const bool isBad = failure || (hasVerdict && toneOf(*check) == Tone::Bad) ||
                       (!refused && workspace_.isDangerous(isOnStep ? step : 0, step));
    Sentence alarm = findingsHere();
    if (hasVerdict)
      alarm = Sentence(signOf(*check)) << (isOnStep ? check->explanation : check->summary)
                                       << (alarm.empty() ? "" : "\n") << alarm;
    const Tone tone = isBad ? Tone::Bad : hasVerdict ? toneOf(*check) : Tone::Warning;
    verdict_->setVisible(!alarm.empty());
    verdict_->setSentence(std::move(alarm), tone);
    title_->setSentence(std::move(headline.title), isBad ? std::optional(Tone::Bad) : std::nullopt);
    detail_->setSentence(std::move(headline.detail));
    // Room for two lines keeps the panels below still from one step to the next.
    setMinimumHeight(theme().scaled(hasActions_ ? 90 : 62) + 12);
    if (property("failed").toBool() != isBad) {
      setProperty("failed", isBad);
      style()->polish(this);
      update();
    }
  }

private:
  /// The most harmful finding of this step, or of the whole run.
  [[nodiscard]] Sentence findingsHere() const {
    const StepIndex step = workspace_.step();
    const bool isWhole = workspace_.showsResult();
    if (!hasActions_ || (!isWhole && (!workspace_.isOnStep() ||
                                      !workspace_.outline().is(step, explain::Landmark::Finding))))
      return {};
    for (const explain::FindingGroup &group : explain::groupsOf(workspace_.analyses().findings))
      for (const explain::Finding *finding : group.members)
        if (isWhole && group.isUnsafe)
          return Sentence("Unsafe: ")
                 << group.title << ", at " << explain::Namer::step(finding->step) << ".";
        else if (!isWhole && finding->step == step)
          return Sentence(group.isUnsafe ? "Unsafe: " : "Finding: ") << finding->explanation;
    return {};
  }

  SentenceLabel *title_;
  SentenceLabel *detail_;
  SentenceLabel *verdict_;
  bool hasActions_;
};

} // namespace

View *makeHeadline(Workspace &workspace, QWidget *actions) {
  return new HeadlineView(workspace, actions);
}

} // namespace irscope::views
