#include "views/ir/IrPanel.h"

#include "trace/Changes.h"
#include "views/widgets/Labels.h"

namespace irscope::views {
namespace {

constexpr int kMostRunLines = 4;

} // namespace

IrPanel::IrPanel(Workspace &workspace)
    : Panel(workspace, "ir", "Before and After",
            Workspace::Stepped | Workspace::Selected | Workspace::Analyzed | Workspace::Annotated |
                Workspace::Evaluated),
      before_(new ElidedLabel), after_(new ElidedLabel) {
  auto *row = new QHBoxLayout(add(new QWidget, 0));
  row->setContentsMargins(0, 3, 0, 0);
  row->setSpacing(0);
  row->addWidget(before_, 1);
  row->addWidget(after_, 1);
  runsBox_->setObjectName("runs");
  row = new QHBoxLayout(add(runsBox_, 0));
  row->setContentsMargins(9, 2, 9, 3);
  row->setSpacing(18);
  for (SentenceLabel *&label : runs_)
    row->addWidget(label = new SentenceLabel(workspace, SentenceLabel::Role::Body, kMostRunLines),
                   1, Qt::AlignTop);
  runs_[0]->setObjectName("run before");
  runs_[1]->setObjectName("run after");
  view_ = add(new IrView(workspace, true));
  connect(&workspace, &Workspace::opRan, this, [this](OpId op) {
    if (exists(op))
      refreshNow();
    view_->setRunningOp(op);
  });
}

void IrPanel::showRuns() {
  const auto [from, to] = workspace_.compared();
  const std::array runs{view_->hasBefore() ? workspace_.evaluation().runAt(from) : nullptr,
                        workspace_.evaluation().runAt(to)};
  for (size_t side = 0; side < runs.size(); ++side)
    runs_.at(side)->setSentence(runs.at(side) ? summaryOf(workspace_.trace(), *runs.at(side))
                                              : Sentence());
  runs_[0]->setVisible(view_->hasBefore());
  runsBox_->setVisible((runs[0] || runs[1]) && !workspace_.showsQuestion());
}

void IrPanel::refresh(int changes) {
  view_->refresh(changes);
  if (!(changes & (Workspace::Stepped | Workspace::Evaluated | Workspace::Restyled)))
    return;
  showRuns();
  const auto [from, to] = workspace_.compared();
  const auto caption = [this](const char *side, StepIndex step) {
    return QString("   %1 · %2%3")
        .arg(side, step ? QString("step %1").arg(step) : "input",
             step == workspace_.pinned() ? " (pinned)" : "");
  };
  before_->setText(!view_->hasBefore() ? caption("Before and after", to) : caption("Before", from));
  after_->setText(view_->hasBefore() ? caption("After", to) : "");
  const Changes all = changesBetween(workspace_.trace(), from, to);
  QStringList counts;
  for (const auto &[sign, ops] :
       {std::pair("+", &all.inserted), {"−", &all.erased}, {"~", &all.modified}, {"↑", &all.moved}})
    if (!ops->empty())
      counts << sign + QString::number(ops->size());
  setNote(counts.isEmpty() && to ? "no change to the IR" : counts.join("  "));
}

} // namespace irscope::views
