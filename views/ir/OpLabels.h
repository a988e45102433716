#pragma once

#include "analysis/passes/Conversions.h"

#include <QStringList>

#include <map>

namespace irscope::views {

/// What a step of a conversion or of a schedule has to say about the ops of one side.
class OpLabels {
public:
  OpLabels() = default;
  /// `ir` is that side of `step`.
  OpLabels(const Snapshot &ir, StepIndex step);

  [[nodiscard]] bool isReplaced(OpId op) const { return ir_ && superseded_.has(*ir_, op); }
  [[nodiscard]] bool isPointedAt(OpId op) const {
    return op != OpId::Root && scheduled_.contains(op);
  }
  /// "replaced", or the handles that point at it.
  [[nodiscard]] QStringList of(OpId op) const;
  /// The op of the schedule, and those that its handles point at.
  [[nodiscard]] std::vector<OpId> scheduled() const;

private:
  std::optional<Snapshot> ir_;
  analysis::Superseded superseded_;
  std::map<OpId, QStringList> scheduled_;
};

} // namespace irscope::views
