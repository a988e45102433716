#include "views/stepping/StepModel.h"

#include "analysis/passes/Schedules.h"
#include "explain/bufferization/Decisions.h"
#include "explain/stepping/Headline.h"
#include "support/Text.h"
#include "trace/Changes.h"
#include "views/look/RunText.h"

namespace irscope::views {
namespace {

using Run = explain::Phase::Item;

// An index's id names its parent: the group's phase + 1, and above that the run's row + 1.
constexpr int kGroupBits = 24;
constexpr quintptr kGroupMask = (1U << kGroupBits) - 1;
int runOf(const QModelIndex &index) {
  return static_cast<int>(index.internalId() >> kGroupBits) - 1;
}

int childrenOf(const Run &run) {
  return run.first == run.last ? 0 : static_cast<int>(run.last - run.first + 1);
}

/// The phase's title says the verb already, and the list is narrow.
Sentence briefly(const Trace &trace, StepIndex step) {
  const StepRow &row = trace.step(step);
  const explain::Namer name(trace);
  const std::string_view op = explain::shortOpName(trace, row.subject);
  const explain::Sentence::Piece copied = [&] {
    const auto copies = trace.rowsAt<CopyRow>(step);
    const DecisionRow *decision = analysis::decisionAt(trace, step);
    return name(!copies.empty() ? copies.front().original
                : decision      ? decision->value
                                : ValueId::None);
  }();
  const auto loops = trace.rowsAt<LoopRow>(step);
  if (const TransformRow *transform = analysis::transformAt(trace, step);
      transform && transform->status != TransformStatus::Running) {
    const std::string_view whole = trace.text(transform->name);
    return Sentence(whole.substr(whole.rfind('.') + 1))
           << (transform->line ? concat(", line ", transform->line) : "");
  }
  switch (row.kind) {
  case StepKind::Analysis:
  case StepKind::CopyInsertion:
    return Sentence() << op << " " << copied;
  case StepKind::Bufferize:
    return Sentence(op);
  case StepKind::Materialization:
    return Sentence("to_buffer of ") << name(Snapshot(trace, step - 1).operand(row.subject, 0));
  case StepKind::Lower:
    return Sentence(op) << " → " << (loops.empty() ? "scalars" : trace.opName(loops.front().loop));
  case StepKind::Erase:
    return op == trace.text(row.name) || trace.opName(row.subject) == trace.text(row.name)
               ? Sentence("Erase ") << op
               : explain::titleOf(trace, step);
  default:
    return explain::titleOf(trace, step);
  }
}

} // namespace

void StepModel::reset(const StepFilter &filter) {
  beginResetModel();
  filter_ = filter;
  groups_.clear();
  seen_ = 0;
  hasIdlePasses_ = false;
  endResetModel();
  extend();
}

bool StepModel::passes(StepIndex step) const {
  const Trace &trace = workspace_.trace();
  const StepRow &row = trace.step(step);
  const auto has = [](std::string_view whole, const QString &part) {
    return part.isEmpty() || QLatin1String(whole.data(), static_cast<qsizetype>(whole.size()))
                                 .contains(part, Qt::CaseInsensitive);
  };
  return filter_.kind.value_or(row.kind) == row.kind &&
         (has(trace.text(row.name), filter_.text) ||
          has(trace.opName(row.subject), filter_.text)) &&
         (filter_.function.isEmpty() || qt(functionName(trace, step)) == filter_.function);
}

void StepModel::extend() {
  const std::vector<explain::Phase> &phases = workspace_.outline().phases();
  for (size_t phase = 0; phase < phases.size(); ++phase) {
    const std::vector<Run> &all = phases[phase].items;
    const std::span<const Run> added(std::ranges::upper_bound(all, seen_, {}, &Run::last),
                                     all.end());
    if (filter_.isEmpty()) {
      addRows(phase, added);
      continue;
    }
    std::vector<Run> passing;
    for (const Run &run : added)
      for (StepIndex step = std::max(run.first, seen_ + 1); step <= run.last; ++step)
        if (passes(step))
          passing.push_back({step, step});
    addRows(phase, passing);
  }
  seen_ = workspace_.outline().stepCount();
  if (filter_.isEmpty() && workspace_.document()->isComplete &&
      !std::exchange(hasIdlePasses_, true))
    addIdlePasses();
}

void StepModel::addIdlePasses() {
  const Trace &trace = workspace_.trace();
  for (explain::IdlePass &idle : explain::idlePassesOf(workspace_.recording())) {
    const auto later = std::ranges::find_if(groups_, [&](const Group &group) {
      if (group.idle)
        return false;
      PassId pass = trace.step(group.items.front().first).pass;
      while (exists(trace.pass(pass).outer) && trace.pass(pass).outer < pass)
        pass = trace.pass(pass).outer;
      return trace.pass(pass).position >= idle.position;
    });
    const auto row = static_cast<int>(later - groups_.begin());
    beginInsertRows({}, row, row);
    groups_.insert(later, {.phase = SIZE_MAX, .idle = std::move(idle)});
    endInsertRows();
  }
}

int StepModel::groupOf(const QModelIndex &index) const {
  const quintptr phase = index.internalId() & kGroupMask;
  return phase ? static_cast<int>(std::ranges::find(groups_, phase - 1, &Group::phase) -
                                  groups_.begin())
               : -1;
}

void StepModel::addRows(size_t phase, std::span<const Run> items) {
  if (items.empty())
    return;
  const auto row =
      static_cast<int>(std::ranges::find(groups_, phase, &Group::phase) - groups_.begin());
  if (row == std::ssize(groups_)) {
    beginInsertRows({}, row, row);
    groups_.push_back({phase});
    endInsertRows();
  }
  Group &group = groups_[row];
  const QModelIndex groupIndex = index(row, 0, {});
  const auto known = static_cast<int>(group.items.size());
  if (known && group.items.back().first == items.front().first) {
    beginInsertRows(index(known - 1, 0, groupIndex), childrenOf(group.items.back()),
                    childrenOf(items.front()) - 1);
    group.stepCount += items.front().last - std::exchange(group.items.back(), items.front()).last;
    endInsertRows();
    items = items.subspan(1);
  }
  if (!items.empty()) {
    beginInsertRows(groupIndex, known, known + static_cast<int>(items.size()) - 1);
    group.items.insert(group.items.end(), items.begin(), items.end());
    for (const Run &run : items)
      group.stepCount += run.last - run.first + 1;
    endInsertRows();
  }
  emit dataChanged(groupIndex, groupIndex);
}

size_t StepModel::shownSteps() const {
  size_t count = 0;
  for (const Group &group : groups_)
    count += group.stepCount;
  return count;
}

QModelIndex StepModel::indexOf(StepIndex step) const {
  if (step == 0 || step > seen_)
    return {};
  const auto group = std::ranges::find(groups_, workspace_.outline().phaseOf(step), &Group::phase);
  if (group == groups_.end())
    return {};
  const auto run = std::ranges::lower_bound(group->items, step, {}, &Run::last);
  if (run == group->items.end() || run->first > step)
    return {};
  const QModelIndex row = index(static_cast<int>(run - group->items.begin()), 0,
                                index(static_cast<int>(group - groups_.begin()), 0, {}));
  return childrenOf(*run) ? index(static_cast<int>(step - run->first), 0, row) : row;
}

const explain::IdlePass *StepModel::idlePassAt(const QModelIndex &index) const {
  if (groupOf(index) >= 0)
    return nullptr;
  const std::optional<explain::IdlePass> &idle = groups_[index.row()].idle;
  return idle ? &*idle : nullptr;
}

Item StepModel::stepItem(StepIndex step) const {
  const Trace &trace = workspace_.trace();
  Item item{.step = step, .isFaint = analysis::isCleanUp(trace.step(step).kind)};
  item.title << step << "  " << briefly(trace, step);
  item.isBreak = std::ranges::binary_search(workspace_.hits().steps, step);
  const auto is = [&](explain::Landmark kind) {
    return std::ranges::binary_search(workspace_.outline().landmarks(kind), step);
  };
  const DecisionRow *decision = analysis::decisionAt(trace, step);
  const auto diagnostics = trace.rowsAt<DiagnosticRow>(step);
  if (!diagnostics.empty())
    std::tie(item.badge, item.tone) = diagnostics.front().severity == Severity::Error
                                          ? std::pair("error", Tone::Bad)
                                          : std::pair("note", Tone::Warning);
  else if (is(explain::Landmark::Copy))
    std::tie(item.badge, item.tone) = std::pair("copy", Tone::Bad);
  else if (trace.step(step).kind == StepKind::CopyInsertion)
    std::tie(item.badge, item.tone) = std::pair("alloc", Tone::Warning);
  else if (decision && !decision->inPlace())
    std::tie(item.badge, item.tone) = std::pair("out", Tone::Bad);
  else if (is(explain::Landmark::Cast))
    item.badge = "cast";
  if (const TransformRow *transform = analysis::transformAt(trace, step);
      transform && analysis::isSilenced(trace, *transform))
    std::tie(item.badge, item.tone) = std::pair("silenced", Tone::Warning);
  if (const auto &check = workspace_.evaluation().check; check && check->guilty == step)
    std::tie(item.badge, item.tone) = std::pair("✗ results", toneOf(*check));
  return item;
}

Item StepModel::item(const QModelIndex &index) const {
  if (groupOf(index) < 0) {
    const Group &group = groups_[index.row()];
    if (const std::optional<explain::IdlePass> &idle = group.idle)
      return {.badge = idle->hasRun ? "no change" : "never ran",
              .tone = idle->hasCause ? Tone::Warning : Tone::Neutral,
              .title = Sentence(idle->name),
              .isFaint = true};
    return {.title = Sentence(workspace_.outline().phases()[group.phase].title),
            .note = QString::number(group.stepCount),
            .isBold = true};
  }
  const Run &run = groups_[groupOf(index)].items[runOf(index) < 0 ? index.row() : runOf(index)];
  if (runOf(index) < 0 && childrenOf(run))
    return {.title = Sentence(counted(childrenOf(run), "clean-up")), .isFaint = true};
  return stepItem(run.first + (runOf(index) < 0 ? 0 : index.row()));
}

int StepModel::rowCount(const QModelIndex &parent) const {
  if (!parent.isValid())
    return static_cast<int>(groups_.size());
  if (groupOf(parent) < 0)
    return static_cast<int>(groups_[parent.row()].items.size());
  return runOf(parent) < 0 ? childrenOf(groups_[groupOf(parent)].items[parent.row()]) : 0;
}

QModelIndex StepModel::index(int row, int column, const QModelIndex &parent) const {
  if (!hasIndex(row, column, parent))
    return {};
  if (!parent.isValid())
    return createIndex(row, column);
  const quintptr own = parent.row() + 1;
  return createIndex(row, column,
                     groupOf(parent) < 0 ? groups_[parent.row()].phase + 1
                                         : parent.internalId() | own << kGroupBits);
}

QModelIndex StepModel::parent(const QModelIndex &child) const {
  if (groupOf(child) < 0)
    return {};
  return runOf(child) < 0 ? createIndex(groupOf(child), 0, quintptr{0})
                          : createIndex(runOf(child), 0, child.internalId() & kGroupMask);
}

} // namespace irscope::views
