#pragma once

#include "input/PassList.h"
#include "repair/Probes.h"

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
  /// What was changed, as a sentence with no full stop.
  [[nodiscard]] std::string describe() const;
};

using analysis::isLowering;

/// The plans with one more change than `plan`, which came to `trial`.
std::vector<Plan> remediesFor(const Plan &plan, const PassesTrial &trial, const Specimen &specimen,
                              const PassSurvey &survey);

} // namespace irscope::repair
