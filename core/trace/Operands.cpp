#include "trace/Operands.h"

#include <algorithm>

namespace irscope {

void Rewirings::add(const RewiringRow &row) {
  if (row.operand >= byOperand_.size())
    return;
  byOperand_[row.operand].push_back(row);
  if (steps_.empty() || steps_.back() != row.step)
    steps_.push_back(row.step);
}

const RewiringRow *Rewirings::last(size_t operand, StepIndex step) const {
  const std::vector<RewiringRow> &rows = byOperand_[operand];
  const auto after = std::ranges::upper_bound(rows, step, {}, &RewiringRow::step);
  return after == rows.begin() ? nullptr : &after[-1];
}

} // namespace irscope
