#include "explain/passes/Failure.h"
#include "views/look/RunText.h"
#include "views/widgets/Labels.h"
#include "views/window/Panels.h"

#include <QStyle>

namespace irscope::views {
namespace {

constexpr size_t kMostDiagnostics = 4;
constexpr size_t kLongestDiagnostic = 220;

class HeadlineView : public View {
public:
  explicit HeadlineView(Workspace &workspace)
      : View(workspace,
             Workspace::Stepped | Workspace::Analyzed | Workspace::Grew | Workspace::Evaluated),
        title_(new SentenceLabel(workspace, SentenceLabel::Role::Title, 1)),
        detail_(new SentenceLabel(workspace, SentenceLabel::Role::Body, 8)),
        verdict_(new SentenceLabel(workspace, SentenceLabel::Role::Body, 6)) {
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
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
  }

protected:
  void refresh(int /*changes*/) override {
    const Trace &trace = workspace_.trace();
    const StepIndex step = workspace_.step();
    explain::Headline headline = workspace_.isOpen()
                                     ? explain::headlineOf(trace, step)
                                     : explain::Headline{Sentence("Nothing is recorded yet")};
    const auto failure = workspace_.document()->isComplete && workspace_.isOpen()
                             ? explain::failureAt(workspace_.recording(), step)
                             : std::nullopt;
    if (failure)
      headline = *failure;

    const std::span<const DiagnosticRow> diagnostics = trace.rowsAt<DiagnosticRow>(step);
    for (const DiagnosticRow &row :
         diagnostics.first(std::min(diagnostics.size(), kMostDiagnostics))) {
      if (failure && row.severity == Severity::Error && &row == diagnostics.data())
        continue;
      // MLIR prints the op under its own names; the IR below shows it under the user's.
      if (trace.text(row.message).starts_with("see current operation"))
        continue;
      const QString text = qt(explain::sentenceFor(trace, row).text()).simplified();
      headline.detail << "\n"
                      << text.left(kLongestDiagnostic).toStdString()
                      << (std::cmp_greater(text.size(), kLongestDiagnostic) ? "…" : "");
    }
    const std::optional<CheckResult> &check = workspace_.evaluation().check;
    const bool hasVerdict = check && stepOfVerdict(*check) == step;
    if (hasVerdict)
      verdict_->setSentence(Sentence(signOf(*check)) << check->explanation, toneOf(*check));
    verdict_->setVisible(hasVerdict);
    const bool isBad = failure || (hasVerdict && toneOf(*check) == Tone::Bad);
    title_->setSentence(std::move(headline.title));
    detail_->setSentence(std::move(headline.detail));
    // Room for two lines keeps the panels below still from one step to the next.
    setMinimumHeight(theme().scaled(62) + 12);
    if (property("failed").toBool() != isBad) {
      setProperty("failed", isBad);
      style()->polish(this);
      update();
    }
  }

private:
  SentenceLabel *title_;
  SentenceLabel *detail_;
  SentenceLabel *verdict_;
};

} // namespace

View *makeHeadline(Workspace &workspace) { return new HeadlineView(workspace); }

} // namespace irscope::views
