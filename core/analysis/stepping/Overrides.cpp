#include "analysis/stepping/Overrides.h"

#include "analysis/bufferization/Decisions.h"
#include "analysis/passes/Schedules.h"
#include "analysis/provenance/Lineage.h"
#include "trace/Changes.h"
#include "trace/Inference.h"

#include <set>

namespace irscope::analysis {
namespace {

OpId opOfSite(const Trace &trace, const StepRow &step) {
  return exists(step.subject) ? step.subject : trace.pass(step.pass).anchor;
}

RewriteSite siteOfOp(const Trace &trace, PassId run, OpId op) {
  const PassRow &pass = trace.pass(run);
  std::set<uint32_t> earlierPasses;
  for (const PassId each : trace.passes())
    if (trace.pass(each).name == pass.name && trace.pass(each).position < pass.position)
      earlierPasses.insert(trace.pass(each).position);
  const OpRow &row = trace.op(op);
  RewriteSite site{.pass = std::string(trace.text(pass.name)),
                   .passNumber = static_cast<uint32_t>(earlierPasses.size()),
                   .opName = std::string(trace.opName(op)),
                   .line = row.line,
                   .column = row.column};
  for (uint32_t id = 1; id < raw(op); ++id)
    site.opNumber += trace.op(OpId{id}).line == row.line && trace.op(OpId{id}).column == row.column;
  return site;
}

uint32_t operandDecidedAt(const Trace &trace, StepIndex step) {
  const Rows<DecisionRow> decisions = trace.rowsAt<DecisionRow>(step);
  return decisions.empty() ? 0 : decisions.back().operand;
}

bool onlyMoves(const Trace &trace, StepIndex step) {
  const Changes changes = changesOf(trace, step);
  return !changes.moved.empty() && changes.inserted.empty() && changes.erased.empty();
}

} // namespace

RewriteSite siteOf(const Trace &trace, StepIndex step) {
  const StepRow &row = trace.step(step);
  RewriteSite site = siteOfOp(trace, row.pass, opOfSite(trace, row));
  site.kind = row.kind;
  site.name = trace.text(row.name);
  site.operand = operandDecidedAt(trace, step);
  for (StepIndex earlier = 1; earlier < step; ++earlier)
    if (const StepRow &other = trace.step(earlier);
        other.name == row.name && other.kind == row.kind &&
        opOfSite(trace, other) == opOfSite(trace, row) &&
        trace.pass(other.pass).position == trace.pass(row.pass).position &&
        operandDecidedAt(trace, earlier) == site.operand)
      ++site.earlier;
  return site;
}

Override skipOfPass(const Trace &trace, StepIndex step) {
  const PassId pass = trace.step(step).pass;
  Override skip{Override::Kind::Skip, siteOfOp(trace, pass, trace.pass(pass).anchor)};
  skip.site.name = skip.site.pass;
  return skip;
}

bool isOptional(const Trace &trace, StepIndex step) {
  using enum StepKind;
  const StepRow &row = trace.step(step);
  const TransformRow *transform = transformAt(trace, step);
  if (step == 0 || isFromLog(trace) ||
      (transform && (transform->status != TransformStatus::Running || row.kind == Pass)))
    return false;
  // The greedy driver gathers constants by itself.
  if (row.kind == Fold)
    return trace.text(row.name) == trace.opName(row.subject) &&
           !trace.form(trace.bestForm(row.subject)).has(FormFlag::Constant);
  return row.kind == Pass || row.kind == Pattern || row.kind == Hoist || row.kind == Lower ||
         row.kind == Materialization;
}

std::optional<Override> skipOf(const Trace &trace, StepIndex step) {
  if (!isOptional(trace, step))
    return std::nullopt;
  const StepRow &row = trace.step(step);
  const bool isByHand = row.kind == StepKind::Pattern && row.name == trace.pass(row.pass).name &&
                        !onlyMoves(trace, step);
  return row.kind == StepKind::Pass || isByHand
             ? skipOfPass(trace, step)
             : Override{Override::Kind::Skip, siteOf(trace, step)};
}

Override everywhere(const Override &once) {
  return {Override::Kind::SkipEverywhere,
          {.pass = once.site.pass,
           .kind = once.site.kind,
           .name = once.site.name,
           .opName = once.site.opName}};
}

std::optional<Override> flipOf(const Trace &trace, StepIndex step) {
  const DecisionRow *decision = decisionAt(trace, step);
  if (!decision || decision->placement == Placement::Forced)
    return std::nullopt;
  return Override{decision->inPlace() ? Override::Kind::OutOfPlace : Override::Kind::InPlace,
                  siteOf(trace, decision->step)};
}

const OverrideRow *useOf(const Trace &trace, size_t index) {
  const Rows<OverrideRow> rows = trace.rows<OverrideRow>();
  const auto found = std::ranges::find(rows, index, &OverrideRow::index);
  return found == rows.end() ? nullptr : &*found;
}

std::vector<StepIndex> stepsLeadingTo(const Trace &trace, StepIndex step) {
  constexpr size_t kMostOps = 32;
  // The step's op and those that it takes values from, each with what it was made from.
  std::vector<OpId> ops{trace.step(step).subject};
  const auto add = [&](OpId op) {
    if (exists(op) && ops.size() < kMostOps && std::ranges::count(ops, op) == 0)
      ops.push_back(op);
  };
  for (size_t next = 0; next < ops.size() && exists(ops[next]); ++next) {
    const OpId op = ops[next];
    add(predecessor(trace, op));
    for (const ReferenceRow &operand : trace.version(op, 0).operands)
      if (Snapshot(trace, step).isShaped(ValueId{operand.id}))
        add(trace.value(ValueId{operand.id}).op);
    if (trace.op(op).regionCount > 0)
      Snapshot(trace, step - 1).walk(op, [&](OpId inner) {
        add(inner);
        return ops.size() < kMostOps;
      });
  }

  std::vector<StepIndex> moves;
  std::vector<std::pair<size_t, StepIndex>> decisions;
  for (StepIndex earlier = step; earlier-- > 1;) {
    const size_t rank = std::ranges::find(ops, trace.step(earlier).subject) - ops.begin();
    if (rank == ops.size() || !exists(ops[rank]))
      continue;
    if (const DecisionRow *decision = decisionAt(trace, earlier);
        decision && decision->placement == Placement::InPlace &&
        !trace.rowsAt<MergeRow>(earlier).empty())
      decisions.emplace_back(rank, earlier);
    else if (!isCleanUp(trace.step(earlier).kind) && onlyMoves(trace, earlier))
      moves.push_back(earlier);
  }
  std::ranges::sort(decisions);
  std::ranges::copy(decisions | std::views::values, std::back_inserter(moves));
  return moves;
}

} // namespace irscope::analysis
