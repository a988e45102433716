#include "analysis/stepping/Lowering.h"

#include <algorithm>

namespace irscope::analysis {
namespace {

struct CellCollector : LineVisitor {
  CellCollector(const Snapshot &ir, const std::vector<OpId> &ops, Mark mark) : mark(mark) {
    for (const OpId op : ops)
      visitLines(ir, op, 0, *this);
  }

  void line(const Line &line) override { cells.push_back({line, mark}); }

  Mark mark;
  std::vector<Cell> cells;
};

} // namespace

Lowering::Lowering(const Trace &trace, StepIndex step, StepIndex end)
    : step_(step), after_(trace, end), op_(trace.step(step).subject) {
  for (const LoopRow &row : trace.rowsAt<LoopRow>(step)) {
    // One parallel loop has several dimensions.
    const auto own = std::ranges::count(loops_, row.loop, &LoopRow::loop);
    ValueId upper{};
    for (const BoundRow &bound : after_.facts<BoundRow>(row.loop))
      if (bound.kind == BoundKind::Upper && std::cmp_equal(bound.dimension, own) &&
          !exists(bound.constant))
        upper = after_.operand(row.loop, bound.operand);
    loops_.push_back(row);
    upperBounds_.push_back(upper);
  }
  for (const OpId op : trace.opsBornAt(step))
    if (after_.contains(op) && trace.bornAt(after_.parent(op)) != step &&
        !after_.is(op, FormFlag::Constant))
      made_.push_back(op);
  std::ranges::sort(made_, [this](OpId a, OpId b) { return after_.precedes(a, b); });
}

std::optional<uint32_t> Lowering::dimensionOf(ValueId value, OpId user) const {
  const auto replacement = after_.trace().replacementOf(value);
  for (const LoopRow &row : loops_)
    if (value == row.induction ||
        (replacement && replacement->step == step_ && replacement->to == row.induction))
      return row.dimension;
  // A constant is a bound only in the loop that it ends.
  const bool isConstant = after_.is(after_.definer(value), FormFlag::Constant);
  for (size_t index = 0; index < loops_.size(); ++index)
    if (value == upperBounds_[index] &&
        (user == loops_[index].loop || (!isConstant && !after_.is(user, FormFlag::Loop))))
      return loops_[index].dimension;
  return std::nullopt;
}

std::vector<Row> Lowering::listing() const {
  const CellCollector gone(before(), {op_}, Mark::Erased);
  const CellCollector come(after_, made_, Mark::Inserted);
  std::vector<Row> rows(std::max(gone.cells.size(), come.cells.size()));
  for (size_t index = 0; index < gone.cells.size(); ++index)
    rows[index].before = gone.cells[index];
  for (size_t index = 0; index < come.cells.size(); ++index)
    rows[index].after = come.cells[index];
  return rows;
}

std::vector<Lowering::Access> Lowering::accesses() const {
  std::vector<Access> all;
  for (const OpId top : made_)
    after_.walk(top, [&](OpId op) {
      for (const EffectRow &row : after_.facts<EffectRow>(op))
        if (row.affected == Affected::Operand && row.effect >= Effect::Read &&
            !after_.trace().op(op).regionCount)
          all.push_back({op, after_.operand(op, row.number), row.effect == Effect::Write});
      return true;
    });
  return all;
}

} // namespace irscope::analysis
