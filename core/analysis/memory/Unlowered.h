#pragma once

#include "analysis/memory/AllocationSites.h"
#include "analysis/memory/Ownership.h"

namespace irscope::analysis {

/// Lowering to branches and pointers hides loops and buffers, and changes neither. So a function
/// that has only been lowered since some step is looked at as it was then.
class Unlowered {
public:
  struct Function {
    OpId op{};
    Ownership *ownership = nullptr; ///< Of the step at which to look.
    /// Without those that have been removed since.
    std::vector<Allocation> allocations;
  };

  explicit Unlowered(const Snapshot &ir);

  /// The function of this step that has the name of `function`, which may be of an earlier one.
  [[nodiscard]] OpId current(OpId function) const { return namesakeAt(ir_, function); }
  const Function &of(OpId function);

private:
  struct History {
    StepIndex lastChange = 0; ///< To where buffers are allocated and freed.
    std::vector<StepIndex> lowerings;
  };

  static OpId namesakeAt(const Snapshot &ir, OpId function);
  [[nodiscard]] StepIndex stepFor(OpId function) const;

  Snapshot ir_;
  std::unordered_map<StringId, History> histories_;
  std::unordered_map<StepIndex, Ownership> ownerships_;
  std::unordered_map<OpId, Function> functions_;
  std::optional<std::vector<Site>> sites_;
};

} // namespace irscope::analysis
