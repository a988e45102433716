#include "analysis/bufferization/Boundaries.h"

#include "analysis/bufferization/Aliases.h"

namespace irscope::analysis {
namespace {

bool startsBoundary(const BoundaryRow &row) { return row.role <= BoundaryRole::Assumed; }

/// The last step of the run of the pass that `step` is part of.
StepIndex endOfPass(const Trace &trace, StepIndex step) {
  const PassId pass = trace.step(std::min(step + 1, trace.stepCount())).pass;
  while (step < trace.stepCount() && trace.step(step + 1).pass == pass)
    ++step;
  return step;
}

// The analysis does not see through every op, so what it takes for unaliased is checked.
void addUnaliased(Boundary &boundary, uint32_t result, const Snapshot &bufferized,
                  Aliases &aliases) {
  const auto arguments = bufferized.arguments(bufferized.entry(boundary.function, 0));
  bool isMadeHere = false;
  const size_t known = boundary.overlooked.size();
  for (const OpId each : returnsOf(bufferized, boundary.function))
    for (const AliasSet &set : aliases.around({bufferized.operand(each, result)}))
      for (const ValueId value : set.values) {
        const OpId definer = bufferized.definer(value);
        isMadeHere |= set.isPartial || bufferized.type(value).kind != TypeKind::Buffer ||
                      bufferized.is(definer, FormFlag::Allocates) ||
                      bufferized.is(definer, FormFlag::Call);
        const auto argument = std::ranges::find(arguments, value, &ArgumentRow::value);
        if (argument != arguments.end() && boundary.overlooked.size() == known)
          boundary.overlooked.push_back(
              {result, static_cast<uint32_t>(argument - arguments.begin())});
      }
  if (boundary.overlooked.size() == known)
    (isMadeHere ? boundary.fresh : boundary.foreign).push_back(result);
}

/// `rows` begin with the function's first.
Boundary read(const Snapshot &bufferized, Aliases &aliases, std::span<const BoundaryRow> rows) {
  Boundary boundary{rows[0].function, rows[0].step, rows[0].role == BoundaryRole::Assumed};
  for (const BoundaryRow &row : rows.subspan(1)) {
    if (startsBoundary(row))
      break;
    if (row.role == BoundaryRole::Reads || row.role == BoundaryRole::Writes)
      (row.role == BoundaryRole::Reads ? boundary.reads : boundary.writes).push_back(row.argument);
    else
      (row.role == BoundaryRole::Equivalent ? boundary.equivalent : boundary.mayAlias)
          .push_back({row.result, row.argument});
  }
  const Snapshot ir(bufferized.trace(), boundary.step);
  const std::vector<OpId> returns = returnsOf(ir, boundary.function);
  const Version returned = returns.empty() ? Version{} : ir.version(returns.front());
  for (uint32_t result = 0; result < returned.operands.size(); ++result)
    if (ir.type(returned.operand(result)).kind == TypeKind::Tensor &&
        std::ranges::count(boundary.equivalent, result, &Boundary::Pair::result) == 0 &&
        std::ranges::count(boundary.mayAlias, result, &Boundary::Pair::result) == 0)
      addUnaliased(boundary, result, bufferized, aliases);
  return boundary;
}

} // namespace

std::vector<Boundary> boundariesOf(const Trace &trace) {
  std::vector<Boundary> all;
  const auto rows = trace.rows<BoundaryRow>();
  StepIndex end = 0;
  // It remembers what it has found out about callees.
  Aliases aliases({trace, end});
  for (size_t index = 0; index < rows.size(); ++index) {
    if (!startsBoundary(rows[index]))
      continue;
    if (rows[index].step >= end) {
      end = endOfPass(trace, rows[index].step);
      aliases = Aliases({trace, end});
    }
    all.push_back(read({trace, end}, aliases, std::span(rows).subspan(index)));
  }
  return all;
}

std::optional<bool> isAssumed(const Trace &trace, OpId function) {
  const BoundaryRow *row = trace.boundaryOf(function);
  return row ? std::optional(row->role == BoundaryRole::Assumed) : std::nullopt;
}

} // namespace irscope::analysis
