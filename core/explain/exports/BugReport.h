#pragma once

#include "protocol/Reduction.h"

namespace irscope::explain {

/// A reduced case, with what its reader needs to know.
struct BugReport {
  /// Of the run that was reduced, without its input.
  Origin origin;
  Symptom symptom;
  EntryCall call;
  TestCase reduced;
  uint32_t originalOps = 0;
  uint32_t ops = 0;
  uint32_t trials = 0;
  /// No edit makes it any smaller.
  bool isComplete = false;
  /// What happened when the file was run in a new process; empty if it did not happen there.
  std::string observation;
  std::string stack;
  /// Set if the search ended because the worker itself crashed.
  std::string reducerCrash;

  /// "canonicalize crashes"
  [[nodiscard]] std::string title() const;
  /// "Removing ops: 12 ops after 40 trials"
  [[nodiscard]] std::string progress(std::string_view activity) const;
  /// How far it was reduced, in a sentence or two.
  [[nodiscard]] std::string summary() const;
  /// MLIR, with a RUN line.
  [[nodiscard]] std::string file() const;
  /// For a bug tracker.
  [[nodiscard]] std::string markdown() const;
};

std::string lookingForGuiltyStep(std::string_view activity);
inline constexpr std::string_view kConfirmingReduction =
    "Running the reduced case in a new process";

/// For a search that found no case, and ended as `end` says.
std::string whyNotReduced(const Outcome &end);

} // namespace irscope::explain
