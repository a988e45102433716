#pragma once

#include "explain/passes/Repairs.h"
#include "input/Lowerings.h"

namespace irscope::repair {

/// A pass of a pipeline under repair.
struct PlannedPass {
  input::ListedPass listed;
  bool isNew = false;
  /// Of a new pass: it stands for one that the pipeline had elsewhere.
  bool isMoved = false;
  bool addsCasts = false;
  /// The op that a new pass removes, if that is why it is there.
  std::string removes;
  /// Set if the pass applies this transform op.
  const input::Lowering *transform = nullptr;
};

/// A changed pipeline.
struct Plan {
  std::vector<PlannedPass> passes;
  std::vector<explain::PassChange> otherChanges;
  /// How far-fetched it is. The cheapest is tried first.
  double cost = 0;
  /// Every change so far went straight at the op of an error.
  bool isDirect = true;

  /// With the pass at `from` taken out and put back as number `to`.
  [[nodiscard]] Plan moved(size_t from, size_t to) const;
  [[nodiscard]] std::string pipeline() const;
  /// The text of the schedule that `pipeline` names; empty if it needs none.
  [[nodiscard]] std::string schedule() const;
  /// For a Prober: each pass as a whole pipeline.
  [[nodiscard]] std::vector<std::string> eachPass() const;
  /// What was changed, as a sentence with no full stop.
  [[nodiscard]] std::string describe() const;
};

} // namespace irscope::repair
