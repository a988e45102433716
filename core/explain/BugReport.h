#pragma once

#include "trace/Trials.h"

namespace irscope::explain {

/// A reduced case, with what its reader needs to know.
struct BugReport {
  /// Of the run that was reduced, without its input.
  Origin origin;
  Symptom symptom;
  Entrance entrance;
  TestCase reduced;
  uint32_t originalOps = 0;
  uint32_t ops = 0;
  uint32_t trials = 0;
  /// No edit makes it any smaller.
  bool isComplete = false;
  /// What happened when the file was run in a new process; empty if it did not happen there.
  std::string observation;
  std::string stack;

  /// "canonicalize crashes"
  [[nodiscard]] std::string title() const;
  /// How far it was reduced, in a sentence or two.
  [[nodiscard]] std::string summary() const;
  /// MLIR, with a RUN line.
  [[nodiscard]] std::string file() const;
  /// For a bug tracker.
  [[nodiscard]] std::string markdown() const;
};

} // namespace irscope::explain
