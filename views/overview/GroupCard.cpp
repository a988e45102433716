#include "views/overview/GroupCard.h"

#include "analysis/provenance/Lineage.h"
#include "explain/bufferization/Groups.h"
#include "explain/exports/Report.h"
#include "support/Text.h"
#include "views/dialogs/ChangeDialog.h"
#include "views/look/RunText.h"
#include "views/state/Suggester.h"
#include "views/widgets/ItemList.h"

#include "explain/passes/CompileTime.h"
#include <QBoxLayout>
#include <QProgressBar>
#include <QPushButton>
#include <QToolButton>

namespace irscope::views {
namespace {

using Role = SentenceLabel::Role;

constexpr int kMostCardLines = 6;
constexpr int kBarSteps = 200;
constexpr double kListHeight = 220;

QProgressBar *barOf(double share, Tone tone) {
  auto *bar = new QProgressBar;
  bar->setAccessibleName("Cost, against the costliest cause");
  bar->setTextVisible(false);
  bar->setRange(0, kBarSteps);
  bar->setValue(std::max(1, static_cast<int>(share * kBarSteps)));
  bar->setStyleSheet(QString("QProgressBar { border: none; background: %1; max-height: 5px } "
                             "QProgressBar::chunk { background: %2; border-radius: 2px }")
                         .arg(theme().border.name(), theme().foreground(tone).name()));
  return bar;
}

SentenceLabel *labelOf(Workspace &workspace, Role role, const char *name, Sentence sentence = {}) {
  auto *label = new SentenceLabel(workspace, role, kMostCardLines);
  label->setObjectName(name);
  label->setSentence(std::move(sentence));
  return label;
}

} // namespace

GroupCard::GroupCard(Project &project, ToldGroup told, double share)
    : project_(project), told_(std::move(told)),
      list_(new ItemList(project.workspace, "Ops of the cause", "")),
      fix_(labelOf(project.workspace, Role::Body, "fix")),
      effect_(labelOf(project.workspace, Role::Body, "effect")),
      warning_(labelOf(project.workspace, Role::Body, "side effects")),
      see_(new QPushButton("See change")), apply_(new QPushButton("Apply")) {
  const analysis::Group &group = told_.group;
  for (const analysis::Group::Member &member : group.members)
    if (member.entry.copies() || !group.copies)
      ops_.push_back(member.entry.op);
  setObjectName("group");
  setAccessibleName(qt(told_.title.text()));
  auto *cost = new ElidedLabel(Qt::AlignRight);
  const std::string size = explain::costText(group);
  const auto showCost = [this, cost, size] {
    const auto &time = project_.workspace.document()->runTime;
    cost->setText(qt(concat(explain::countsText(told_.group), size.empty() ? "" : " · ", size)));
    time_->setText(
        time && !size.empty()
            ? qt("Run time: " + explain::shareOf(time->secondsOf(told_.group), time->whole.seconds))
            : "");
    time_->setVisible(!time_->text().isEmpty());
  };
  connect(&project.workspace, &Workspace::timed, this, showCost);
  list_->setFixedHeight(theme().scaled(kListHeight));
  list_->hide();
  rule_->setObjectName("rule");
  rule_->setFixedHeight(1);

  auto *column = new QVBoxLayout(this);
  column->setContentsMargins(12, 8, 12, 8);
  column->setSpacing(5);
  column->addWidget(labelOf(project.workspace, Role::Title, "title", told_.title));
  column->addWidget(barOf(share, group.copies ? Tone::Bad : Tone::Info));
  column->addWidget(labelOf(project.workspace, Role::Body, "explanation", told_.explanation));
  auto *row = new QHBoxLayout;
  row->addLayout(makeLinks());
  row->addWidget(cost, 1);
  column->addLayout(row);
  column->addWidget(time_);
  showCost();
  column->addWidget(list_);
  column->addWidget(rule_);
  column->addLayout(makeFix());
  showFix();
}

QLayout *GroupCard::makeLinks() {
  auto *row = new QHBoxLayout;
  const auto link = [&](const QString &text, const std::function<void()> &follow) {
    auto *button = new QToolButton;
    button->setText(text);
    button->setObjectName(text);
    button->setCursor(Qt::PointingHandCursor);
    button->setFocusPolicy(Qt::TabFocus);
    connect(button, &QToolButton::clicked, this, follow);
    row->addWidget(button);
  };
  Workspace &workspace = project_.workspace;
  const analysis::Entry &entry = told_.group.costliest();
  link("Show the costliest", [&] {
    const OpId origin = analysis::follow(workspace.ir(), entry.reason.origin);
    workspace.reveal(exists(origin) ? origin : entry.op);
  });
  link("List all", [this] { toggleList(); });
  link("Go to the decision", [&] {
    workspace.jumpTo(entry.reason.step);
    workspace.reveal(exists(entry.reason.origin) ? entry.reason.origin : entry.op);
  });
  return row;
}

QLayout *GroupCard::makeFix() {
  auto *texts = new QVBoxLayout;
  texts->setSpacing(2);
  for (SentenceLabel *label : {fix_, effect_, warning_})
    texts->addWidget(label);
  apply_->setProperty("primary", true);
  connect(see_, &QPushButton::clicked, this, [this] {
    if (const suggest::Suggestion *suggestion = project_.suggester->find(suggestion_))
      showChange(project_, *suggestion, window());
  });
  // Queued, since the new run deletes this card.
  connect(apply_, &QPushButton::clicked, this, [this] {
    Suggester *suggester = project_.suggester;
    QMetaObject::invokeMethod(
        suggester,
        [suggester, id = suggestion_] {
          if (const suggest::Suggestion *suggestion = suggester->find(id))
            suggester->apply(*suggestion);
        },
        Qt::QueuedConnection);
  });
  auto *row = new QHBoxLayout;
  row->addLayout(texts, 1);
  row->addWidget(see_, 0, Qt::AlignTop);
  row->addWidget(apply_, 0, Qt::AlignTop);
  return row;
}

void GroupCard::toggleList() {
  list_->setVisible(list_->isHidden());
  list_->setItems(told_.group.members.size(), [this](size_t row) {
    const Trace &trace = project_.workspace.trace();
    const analysis::Entry &entry = told_.group.members[row].entry;
    explain::ReportLine line = explain::lineFor(trace, entry);
    return Item{.badge = qt(line.tag),
                .tone = entry.copies() ? Tone::Bad : Tone::Neutral,
                .title = std::move(line.subject),
                .note = qt(line.note),
                .detail = std::move(line.explanation),
                .target = entry.op,
                .step = trace.bornAt(entry.op),
                .linkStep = entry.reason.step};
  });
}

void GroupCard::showFix() {
  const suggest::Suggestion *found = project_.suggester->bestFor(ops_);
  see_->setVisible(found != nullptr);
  apply_->setVisible(found != nullptr);
  rule_->setVisible(found != nullptr || told_.advice.has_value());
  if (!found) {
    fix_->setSentence(told_.advice ? Sentence("Not tried: ")
                                         << told_.advice->title << ". " << told_.advice->detail
                                   : Sentence());
    effect_->setSentence({});
    warning_->setSentence({});
    return;
  }
  suggestion_ = found->id;
  const size_t removed = std::ranges::count_if(
      ops_, [&](OpId op) { return std::ranges::binary_search(found->removed, op); });
  const std::string all = told_.group.copies ? counted(ops_.size(), "copy", "copies")
                                             : counted(ops_.size(), "allocation");
  const bool isSame = !found->isChecking && found->check.verdict == CheckVerdict::Same;
  fix_->setSentence(Sentence(capitalized(found->gain.change)));
  effect_->setSentence(Sentence(concat("Removes ", removed, " of ", all, " · ",
                                       found->isChecking ? "checking the results…"
                                       : isSame ? concat(signOf(found->check), found->check.summary)
                                                : "the results could not be checked")),
                       found->isChecking ? std::nullopt : std::optional(toneOf(found->check)));
  Sentence warning;
  for (const std::string &effect : found->sideEffects)
    warning << (warning.empty() ? "⚠ It " : " It ") << effect << ".";
  warning_->setSentence(std::move(warning), Tone::Warning);
}

} // namespace irscope::views
