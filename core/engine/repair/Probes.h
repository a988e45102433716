#pragma once

#include "analysis/passes/Repairability.h"
#include "explain/passes/Repairs.h"
#include "input/Lowerings.h"

#include <cstdint>
#include <map>
#include <string>
#include <vector>

// What trying passes on IR finds out, as plain data.

namespace irscope::repair {

/// How many ops there are of each kind, as input::kindOfOp names it.
using OpCounts = std::map<std::string, size_t, std::less<>>;

inline size_t countOf(const OpCounts &counts, std::string_view name) {
  const auto found = counts.find(name);
  return found == counts.end() ? 0 : found->second;
}

/// One run of a list of passes.
struct PassesTrial {
  using End = explain::TrialEnd;

  End end = End::Killed;
  /// The number of the pass that did not finish, or else how many there are.
  size_t reached = 0;
  /// The pass that ran last, with all of its options. It may be part of a named pipeline.
  std::string lastPass;
  std::string message;
  std::string opName;
  std::string position;
  /// Of the whole IR: before the first pass, and after each that finished.
  std::vector<OpCounts> history;
  /// MLIR's error, if the result should translate to LLVM IR and does not.
  std::optional<std::string> untranslatable;
};

/// The IR that stopped a trial, or a small part of it that holds the offending ops.
struct Specimen {
  std::string text;
  /// The names of the op that the error is about, or of those that keep casts alive.
  std::vector<std::string> offenders;
  /// The names of the ops that make the offenders' operands.
  std::vector<std::string> neighbours;
  /// The op that a pass has to be nested in to reach them, if it does not run on a module.
  std::string function;
};

/// What one registered pass does to a specimen.
struct PassEffect {
  std::string name;
  std::string options;
  bool isPipeline = false;
  std::string anchor; ///< Empty if it runs on the module.
  OpCounts after;
};

struct PassSurvey {
  size_t passesTried = 0;
  OpCounts before;
  std::vector<PassEffect> effects; ///< Of those that finished and changed something.
};

using analysis::kUnrealizedCast;

/// Whether an op of this kind keeps IR from being translated. No pass removes a schedule.
inline bool isLeftover(std::string_view kind) {
  return !input::translatesToLlvm(kind) && !kind.starts_with("transform.");
}

} // namespace irscope::repair
