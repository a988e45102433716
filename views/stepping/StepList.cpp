#include "views/stepping/StepList.h"

#include "analysis/passes/Schedules.h"
#include "analysis/stepping/Overrides.h"
#include "explain/bufferization/Decisions.h"
#include "explain/stepping/Breakpoints.h"
#include "explain/stepping/Headline.h"
#include "explain/stepping/Overrides.h"
#include "support/Text.h"
#include "trace/Changes.h"
#include "views/look/RunText.h"

#include <numeric>

namespace irscope::views {
namespace {

/// Up to this many steps, all passes start open.
constexpr StepIndex kFewSteps = 80;

/// The heading above says the verb already, and the list is narrow.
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
    return Sentence(op.substr(op.find('.') + 1))
           << " → " << (loops.empty() ? "scalars" : trace.opName(loops.front().loop));
  case StepKind::Erase:
    return op == trace.text(row.name) || trace.opName(row.subject) == trace.text(row.name)
               ? Sentence("Erase ") << op
               : explain::titleOf(trace, step);
  default:
    return explain::titleOf(trace, step);
  }
}

} // namespace

void StepList::reset() {
  openedPasses_.clear();
  openedCleanUps_.clear();
  idlePasses_.clear();
  hasIdlePasses_ = false;
}

bool StepList::passes(StepIndex step) const {
  const Trace &trace = workspace_.trace();
  const StepRow &row = trace.step(step);
  const auto has = [](std::string_view whole, const QString &part) {
    return part.isEmpty() || QLatin1String(whole.data(), static_cast<qsizetype>(whole.size()))
                                 .contains(part, Qt::CaseInsensitive);
  };
  return filter.kind.value_or(row.kind) == row.kind &&
         (has(trace.text(row.name), filter.text) || has(trace.opName(row.subject), filter.text)) &&
         (filter.function.isEmpty() || qt(functionName(trace, step)) == filter.function);
}

std::optional<size_t> StepList::currentPhase() const {
  const explain::Outline &outline = workspace_.outline();
  if (const std::optional<size_t> refusal = workspace_.refusal())
    return outline.refusals()[*refusal].phase;
  if (workspace_.step() == 0 || workspace_.showsResult() || workspace_.step() > outline.stepCount())
    return std::nullopt;
  return outline.phaseOf(workspace_.step());
}

bool StepList::isStale() const {
  const std::optional<size_t> phase = currentPhase();
  return phase && filter.isEmpty() &&
         (*phase < openForCursor_.first || *phase >= openForCursor_.second);
}

void StepList::toggle(const Row &row) {
  if (row.kind == Row::Pass)
    openedPasses_[row.index] = !row.isOpen;
  else if (!openedCleanUps_.erase(row.first))
    openedCleanUps_.insert(row.first);
}

void StepList::rebuild() {
  const Trace &trace = workspace_.trace();
  const Annotations &annotations = workspace_.annotations();
  const bool isComplete = workspace_.document()->isComplete && workspace_.isOpen();
  if (isComplete && !std::exchange(hasIdlePasses_, true))
    idlePasses_ = explain::idlePassesOf(workspace_.recording());
  rows_.clear();
  stepsThatPass_ = nextRefusal_ = nextOverride_ = nextIdlePass_ = 0;
  notesLeft_.resize(filter.isEmpty() ? annotations.notes.size() : 0);
  std::iota(notesLeft_.begin(), notesLeft_.end(), 0);
  std::ranges::sort(notesLeft_, std::greater(), [&](uint32_t index) {
    return std::pair(annotations.notes[index].step, index);
  });

  for (uint32_t index = 0; index < annotations.breakpoints.size(); ++index)
    rows_.push_back({.kind = Row::Breakpoint, .index = index});
  for (uint32_t index = 0; isComplete && index < workspace_.recording().origin.overrides.size();
       ++index)
    if (!analysis::useOf(trace, index))
      rows_.push_back({.kind = Row::Override, .index = index});
  if (filter.isEmpty() && workspace_.isOpen())
    rows_.push_back({Row::Input});
  addNotesThrough(0);
  const std::vector<explain::Phase> &phases = workspace_.outline().phases();
  const auto positionOf = [&](uint32_t phase) { return trace.pass(phases[phase].pass).position; };
  for (uint32_t first = 0, end = 0; first < phases.size(); first = end) {
    while (end < phases.size() && positionOf(end) == positionOf(first))
      ++end;
    addPass(first, end);
  }
  addIdlePassesBefore(UINT32_MAX);
  addNotesThrough(kNever);
  if (filter.isEmpty() && isComplete && workspace_.recording().succeeded() && trace.stepCount() > 0)
    rows_.push_back({Row::Result});
}

void StepList::addIdlePassesBefore(uint32_t position) {
  const std::vector<explain::Phase> &phases = workspace_.outline().phases();
  for (; filter.isEmpty() && nextIdlePass_ < idlePasses_.size() &&
         idlePasses_[nextIdlePass_].position <= position;
       ++nextIdlePass_)
    // A pass that only refused hoists has its row already.
    if (const explain::IdlePass &idle = idlePasses_[nextIdlePass_];
        !idle.hasRun || std::ranges::none_of(phases, [&](const explain::Phase &phase) {
          return workspace_.trace().pass(phase.pass).position == idle.position;
        }))
      rows_.push_back({.kind = Row::IdlePass, .index = nextIdlePass_});
}

void StepList::addNotesThrough(StepIndex step) {
  for (const Rows<OverrideRow> uses = workspace_.trace().rows<OverrideRow>();
       nextOverride_ < uses.size() && uses[nextOverride_].step <= step; ++nextOverride_)
    if (const OverrideRow &use = uses[nextOverride_];
        use.index < workspace_.recording().origin.overrides.size())
      rows_.push_back({.kind = Row::Override, .depth = 1, .index = use.index, .first = use.step});
  for (; !notesLeft_.empty() && workspace_.annotations().notes[notesLeft_.back()].step <= step;
       notesLeft_.pop_back())
    rows_.push_back({.kind = Row::Note, .depth = 1, .index = notesLeft_.back()});
}

void StepList::addPass(uint32_t firstPhase, uint32_t endPhase) {
  const Trace &trace = workspace_.trace();
  const std::vector<explain::Phase> &phases = workspace_.outline().phases();
  PassId outermost = phases[firstPhase].pass;
  while (exists(trace.pass(outermost).outer) && trace.pass(outermost).outer < outermost)
    outermost = trace.pass(outermost).outer;
  addIdlePassesBefore(trace.pass(outermost).position);

  const std::optional<size_t> current = currentPhase();
  const bool hasCursor = current && firstPhase <= *current && *current < endPhase;
  // The cursor opens the pass that it enters, even one that the user closed.
  if (hasCursor && std::exchange(openForCursor_, {firstPhase, endPhase}).first != firstPhase)
    openedPasses_.erase(firstPhase);
  const auto chosen = openedPasses_.find(firstPhase);
  const bool isOpen = chosen != openedPasses_.end()
                          ? chosen->second
                          : hasCursor || !filter.isEmpty() || trace.stepCount() <= kFewSteps;
  rows_.push_back(
      {Row::Pass, isOpen, 0, firstPhase, phases[firstPhase].first, phases[endPhase - 1].last});
  const size_t known = rows_.size();
  for (uint32_t phase = firstPhase; phase < endPhase; ++phase)
    addPhase(phase, isOpen);
  if (!filter.isEmpty() && isOpen && rows_.size() == known)
    rows_.pop_back();
}

void StepList::addPhase(uint32_t phase, bool isOpen) {
  const Trace &trace = workspace_.trace();
  const explain::Phase &own = workspace_.outline().phases()[phase];
  const std::vector<explain::Refusal> &refusals = workspace_.outline().refusals();
  const auto addRefusalsBefore = [&](StepIndex step) {
    for (; nextRefusal_ < refusals.size() && refusals[nextRefusal_].phase == phase &&
           refusals[nextRefusal_].step < step;
         ++nextRefusal_)
      if (isOpen && filter.isEmpty())
        rows_.push_back({.kind = Row::Refusal, .depth = 1, .index = nextRefusal_});
  };
  const auto isCleanUp = [&](StepIndex step) {
    return filter.isEmpty() && step <= own.last && analysis::isCleanUp(trace.step(step).kind);
  };
  if (isOpen && filter.isEmpty() && !own.stage.empty())
    rows_.push_back({.kind = Row::Stage, .depth = 1, .index = phase, .first = own.first});
  for (StepIndex step = own.first; isOpen && step <= own.last;) {
    addRefusalsBefore(step);
    StepIndex last = step;
    while (isCleanUp(last) && isCleanUp(last + 1))
      ++last;
    const bool showsEach = last == step || openedCleanUps_.contains(step);
    if (last > step)
      rows_.push_back({Row::CleanUps, showsEach, 1, 0, step, last});
    for (StepIndex each = step; showsEach && each <= last; ++each)
      if (filter.isEmpty() || passes(each)) {
        rows_.push_back(
            {Row::Step, false, static_cast<uint8_t>(last > step ? 2 : 1), 0, each, each});
        ++stepsThatPass_;
        addNotesThrough(each);
      }
    addNotesThrough(last);
    step = last + 1;
  }
  addRefusalsBefore(kNever);
  addNotesThrough(own.last);
}

std::optional<size_t> StepList::currentRow() const {
  const StepIndex step = workspace_.step();
  const auto found =
      std::ranges::find_if(rows_, [&, refusal = workspace_.refusal(),
                                   isResult = workspace_.showsResult()](const Row &row) {
        if (refusal)
          return row.kind == Row::Refusal && row.index == *refusal;
        if (isResult || step == 0)
          return row.kind == (isResult ? Row::Result : Row::Input);
        return (row.kind == Row::Step || row.kind == Row::CleanUps || row.kind == Row::Pass) &&
               !row.isOpen && row.first <= step && step <= row.last;
      });
  return found == rows_.end() ? std::nullopt : std::optional<size_t>(found - rows_.begin());
}

Item StepList::stepItem(StepIndex step) const {
  const Trace &trace = workspace_.trace();
  Item item{.step = step, .isFaint = analysis::isCleanUp(trace.step(step).kind)};
  item.title << step << "  " << briefly(trace, step);
  item.isBreak = std::ranges::binary_search(workspace_.hits().steps, step);
  const auto is = [&](explain::Landmark kind) { return workspace_.outline().is(step, kind); };
  const DecisionRow *decision = analysis::decisionAt(trace, step);
  const auto diagnostics = trace.rowsAt<DiagnosticRow>(step);
  if (!diagnostics.empty())
    std::tie(item.badge, item.tone) =
        diagnostics.front().severity == Severity::Error
            ? std::pair("error", Tone::Bad)
            : std::pair(diagnostics.front().isPrinted ? "prints" : "remark", Tone::Warning);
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
  if (is(explain::Landmark::Unsafe))
    std::tie(item.badge, item.tone) = std::pair("unsafe", Tone::Bad);
  item.isAlarming = workspace_.isDangerous(step, step);
  return item;
}

Item StepList::passItem(const Row &row) const {
  const Trace &trace = workspace_.trace();
  const PassRow &pass = trace.pass(workspace_.outline().phases()[row.index].pass);
  const Snapshot ir(trace, row.last);
  const bool isOfOneFunction =
      ir.is(pass.anchor, FormFlag::Function) &&
      (row.first > row.last || trace.step(row.last).function == pass.anchor);
  const bool isIdle =
      !exists(pass.outer) && std::ranges::any_of(idlePasses_, [&](const explain::IdlePass &idle) {
        return idle.hasRun && idle.position == pass.position;
      });
  return {.title = Sentence(row.isOpen ? "" : "▸ ")
                   << trace.text(pass.name) << (isIdle ? " · no change" : ""),
          .note = row.isOpen ? "" : QString::number(row.last + 1 - row.first),
          .tip = Sentence(trace.text(pass.text))
                 << (isOfOneFunction ? concat(", on @", ir.symbol(pass.anchor)) : ""),
          .isAlarming = workspace_.isDangerous(row.first, row.last),
          .isBold = true};
}

Item StepList::itemOf(const Row &row) const {
  const Trace &trace = workspace_.trace();
  const Annotations &annotations = workspace_.annotations();
  Item item;
  if (row.kind == Row::Breakpoint && row.index < annotations.breakpoints.size()) {
    const Breakpoint &each = annotations.breakpoints[row.index];
    const analysis::Hits &hits = workspace_.hits();
    item = {.title = explain::describe(trace, each),
            .note = !each.enabled ? "off"
                    : hits.breakpoints == annotations.breakpoints
                        ? qt(counted(hits.counts[row.index], "hit"))
                        : "…",
            .isFaint = !each.enabled,
            .isBreak = each.enabled};
  } else if (row.kind == Row::Note && row.index < annotations.notes.size()) {
    item = {.badge = QString::number(row.index + 1),
            .tone = Tone::Info,
            .title = Sentence("✎ ") << annotations.notes[row.index].title};
  } else if (row.kind == Row::Input || row.kind == Row::Result) {
    item = {.title = Sentence(row.kind == Row::Input ? "The input" : "The result"),
            .step = row.kind == Row::Input ? 0 : trace.stepCount()};
  } else if (row.kind == Row::Pass) {
    item = passItem(row);
  } else if (row.kind == Row::IdlePass) {
    const explain::IdlePass &idle = idlePass(row);
    item = {.badge = idle.hasCause ? "!" : "",
            .tone = Tone::Warning,
            .title = Sentence(idle.name) << (idle.hasRun ? " · no change" : " · never ran"),
            .tip = idle.explanation,
            .isFaint = true};
  } else if (row.kind == Row::Stage) {
    item = {.title = Sentence(workspace_.outline().phases()[row.index].stage), .isFaint = true};
  } else if (row.kind == Row::CleanUps) {
    item = {.title = Sentence(row.isOpen ? "▾ " : "▸ ")
                     << counted(row.last - row.first + 1, "clean-up"),
            .isAlarming = workspace_.isDangerous(row.first, row.last),
            .isFaint = true};
  } else if (row.kind == Row::Refusal) {
    const HoistRow &hoist =
        trace.rows<HoistRow>()[workspace_.outline().refusals()[row.index].hoist];
    const explain::Namer name(trace);
    item = {.badge = "stopped",
            .title = Sentence() << name(trace.result(hoist.op, 0)),
            .step = hoist.step};
    if (const OpId function = Snapshot(trace, hoist.step).function(hoist.op); exists(function))
      item.title << " in " << name.symbol(function);
  } else if (row.kind == Row::Override) {
    item = {.badge = row.depth ? "override" : "unused",
            .tone = Tone::Warning,
            .title =
                Sentence(explain::describe(workspace_.recording().origin.overrides[row.index])),
            .tip = explain::sentenceForOverride(workspace_.recording(), row.index)};
  } else if (row.kind == Row::Step) {
    item = stepItem(row.first);
  }
  item.depth = row.depth;
  return item;
}

} // namespace irscope::views
