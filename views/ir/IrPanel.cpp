#include "views/ir/IrPanel.h"

#include "trace/Changes.h"
#include "views/widgets/Labels.h"

#include <QActionGroup>

namespace irscope::views {
namespace {

constexpr int kMostRunLines = 4;

} // namespace

IrPanel::IrPanel(Workspace &workspace)
    : Panel(workspace, "ir", "Change",
            Workspace::Stepped | Workspace::Selected | Workspace::Analyzed | Workspace::Annotated |
                Workspace::Evaluated),
      before_(new ElidedLabel), after_(new ElidedLabel) {
  auto *row = new QHBoxLayout(add(captions_, 0));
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
  view_->onRebuilt = [this] { showCaptions(); };
  addViewMenu();
  connect(&workspace, &Workspace::opRan, this, [this](OpId op) {
    if (exists(op))
      refreshNow();
    view_->setRunningOp(op);
  });
}

void IrPanel::addViewMenu() {
  QMenu *menu = addMenu("View ▾", "Change");
  const auto change = [this](auto option, auto value) {
    IrView::Options options = view_->options();
    options.*option = value;
    view_->setOptions(options);
  };
  auto *panes = new QActionGroup(menu);
  for (const char *label : {"One pane where two would wrap", "One pane", "Two panes"}) {
    const auto choice = static_cast<IrView::Panes>(panes->actions().size());
    QAction *action = panes->addAction(
        menu->addAction(label, this, [=] { change(&IrView::Options::panes, choice); }));
    action->setCheckable(true);
    action->setChecked(choice == view_->options().panes);
  }
  menu->addSeparator();
  const auto addToggle = [&](const char *label, const char *keys, bool IrView::Options::*option) {
    QAction *action =
        menu->addAction(label, QKeySequence(keys), this, [=](bool isOn) { change(option, isOn); });
    action->setCheckable(true);
    action->setChecked(view_->options().*option);
  };
  addToggle("Wrap long lines", "Alt+Z", &IrView::Options::wraps);
  addToggle("Shorten long types", "Alt+T", &IrView::Options::shortensTypes);
  addToggle("Show all lines", "Alt+U", &IrView::Options::showsAll);
  addToggle("Number lines as printed, not by source line", "Alt+N",
            &IrView::Options::numbersAsPrinted);
  addToggle("Show a lowering after its clean-ups", "Alt+L", &IrView::Options::tidiesLowering);
}

void IrPanel::showCaptions() {
  const auto [from, to] = workspace_.compared();
  const bool hasTwoSides = view_->hasBefore() || view_->isUnified();
  const std::array runs{hasTwoSides ? workspace_.evaluation().runAt(from) : nullptr,
                        workspace_.evaluation().runAt(to)};
  const bool hasRuns = (runs[0] || runs[1]) && !workspace_.showsQuestion();
  for (size_t side = 0; side < runs.size() && (hasRuns || !runsBox_->isHidden()); ++side)
    runs_.at(side)->setSentence(runs.at(side) ? summaryOf(workspace_.trace(), *runs.at(side))
                                              : Sentence());
  runs_[0]->setVisible(hasTwoSides);
  runsBox_->setVisible(hasRuns);

  const auto caption = [this](const char *side, StepIndex step) {
    return QString("   %1 · %2%3")
        .arg(side, step ? QString("step %1").arg(step) : "input",
             step == workspace_.pinned() ? " (pinned)" : "");
  };
  const bool isTidy = workspace_.lowering() && view_->options().tidiesLowering && !runs[1];
  before_->setText(workspace_.showsResult() && from == 0 ? "   Input" : caption("Before", from));
  after_->setText(workspace_.showsResult() ? "   Result"
                  : isTidy                 ? "   After its clean-ups"
                                           : caption("After", to));
  captions_->setVisible(hasTwoSides && (view_->hasBefore() || hasRuns));

  QStringList counts;
  if (const Changes all = workspace_.showsResult() || isTidy
                              ? Changes()
                              : changesBetween(workspace_.trace(), from, to);
      all.size() > 0)
    for (const auto &[sign, ops] : {std::pair("+", &all.inserted),
                                    {"−", &all.erased},
                                    {"~", &all.modified},
                                    {"↑", &all.moved}})
      if (!ops->empty())
        counts << sign + QString::number(ops->size());
  setNote((workspace_.pinned()
               ? QString("against step %1, which is pinned   ").arg(*workspace_.pinned())
               : "") +
          (isTidy                                                ? "after its clean-ups"
           : counts.isEmpty() && to && !workspace_.showsResult() ? "no change to the IR"
                                                                 : counts.join("  ")));
}

void IrPanel::refresh(int changes) { view_->refresh(changes); }

} // namespace irscope::views
