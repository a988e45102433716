#include "query/Calls.h"

#include "query/Aliases.h"
#include "trace/Text.h"

namespace irscope::query {
namespace {

bool startsBoundary(const BoundaryRow &row) { return row.role <= BoundaryRole::Assumed; }

/// `rows` begin with the function's first.
Boundary read(const Trace &trace, std::span<const BoundaryRow> rows) {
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
  const Snapshot ir(trace, boundary.step);
  const std::vector<OpId> returns = returnsOf(ir, boundary.function);
  const Version returned = returns.empty() ? Version{} : ir.version(returns.front());
  for (uint32_t result = 0; result < returned.operands.size(); ++result)
    if (ir.type(returned.operand(result)).kind == TypeKind::Tensor &&
        std::ranges::count(boundary.equivalent, result, &Boundary::Pair::result) == 0 &&
        std::ranges::count(boundary.mayAlias, result, &Boundary::Pair::result) == 0)
      boundary.fresh.push_back(result);
  return boundary;
}

} // namespace

std::vector<Boundary> boundariesOf(const Trace &trace) {
  std::vector<Boundary> all;
  const auto rows = trace.all(&Batch::boundaries);
  for (size_t index = 0; index < rows.size(); ++index)
    if (startsBoundary(rows[index]))
      all.push_back(read(trace, rows.subspan(index)));
  return all;
}

std::optional<Boundary> boundaryOf(const Trace &trace, OpId function) {
  const auto rows = trace.all(&Batch::boundaries);
  const auto found = std::ranges::find(rows, function, &BoundaryRow::function);
  return found == rows.end() ? std::nullopt : std::optional(read(trace, {found, rows.end()}));
}

Sentence explain(const Trace &trace, const Boundary &boundary) {
  const Namer name(trace);
  const Snapshot ir(trace, boundary.step);
  const BlockId entry = ir.entry(boundary.function, 0);
  const auto argument = [&](uint32_t index) {
    const ValueId value = ir.argument(entry, index);
    return Sentence::Piece{exists(value)
                               ? concat("argument ", index, " (", trace.valueName(value), ')')
                               : concat("argument ", index),
                           exists(value) ? Target(value) : Target()};
  };
  const auto arguments = [&](const std::vector<uint32_t> &indices) {
    std::vector<Sentence::Piece> pieces(indices.size());
    std::ranges::transform(indices, pieces.begin(), argument);
    return indices.empty() ? Sentence("no tensor argument") : listed(pieces);
  };

  Sentence sentence;
  sentence << name.symbol(boundary.function);
  if (boundary.isAssumed)
    sentence << (exists(entry) ? " was not analysed" : " has no body")
             << ", so it is assumed that it";
  if (boundary.reads == boundary.writes)
    sentence << (boundary.reads.empty()
                     ? Sentence(" neither reads nor writes a tensor argument")
                     : Sentence(" reads and writes ") << arguments(boundary.reads));
  else
    sentence << " reads " << arguments(boundary.reads) << " and writes "
             << arguments(boundary.writes);
  for (const Boundary::Pair &pair : boundary.equivalent)
    sentence << "; result " << pair.result << " is equivalent to " << argument(pair.argument);
  for (const Boundary::Pair &pair : boundary.mayAlias)
    sentence << "; result " << pair.result << " may alias " << argument(pair.argument);
  for (const uint32_t result : boundary.fresh)
    sentence << "; result " << result << " is a new buffer";
  return sentence << ".";
}

} // namespace irscope::query
