#pragma once

#include "trace/Probes.h"
#include "trace/Trials.h"

#include <functional>

namespace irscope::tuning {

/// The runs that a repair needs. Each of `passes` is a whole pipeline of one pass.
struct Probes {
  using Passes = std::vector<std::string>;

  std::function<PassesTrial(const Passes &passes)> run;
  std::function<Specimen(const Passes &passes, const PassesTrial &)> specimenOf;
  std::function<PassSurvey(const Specimen &, std::span<const std::string_view> skipped)> survey;
};

/// Whether the run failed, crashed, left casts, or had a lowering that may have come too early.
bool mayBeRepaired(const Recording &recording);

/// Searches for the nearest pipelines that have none of those troubles, by adding
/// or moving the passes that turn out to remove the offending ops. It reports each that it finds,
/// or else the obstacle. `opInHand` names the op of a crash.
void repair(std::string_view pipeline, std::string_view opInHand, const Probes &probes,
            const std::function<void(const TrialReport &)> &report);

} // namespace irscope::tuning
