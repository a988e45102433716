#include "views/ir/IrPanel.h"

#include "trace/Changes.h"
#include "views/widgets/Labels.h"

namespace irscope::views {

IrPanel::IrPanel(Workspace &workspace)
    : Panel(workspace, "ir", "Before and After",
            Workspace::Stepped | Workspace::Selected | Workspace::Analyzed | Workspace::Annotated),
      before_(new ElidedLabel), after_(new ElidedLabel) {
  auto *row = new QHBoxLayout(add(new QWidget, 0));
  row->setContentsMargins(0, 3, 0, 0);
  row->setSpacing(0);
  row->addWidget(before_, 1);
  row->addWidget(after_, 1);
  view_ = add(new IrView(workspace, true));
}

void IrPanel::refresh(int changes) {
  view_->refresh(changes);
  if (!(changes & Workspace::Stepped))
    return;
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
