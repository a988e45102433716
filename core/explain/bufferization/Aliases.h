#pragma once

#include "analysis/bufferization/Aliases.h"
#include "explain/Sentence.h"

namespace irscope::explain {

inline constexpr std::string_view kAliasLegend = "≡ same buffer    ≈ shares memory, or may";

/// An alias set for people.
struct AliasLine {
  /// The argument or the allocation that the others come from, or else the oldest.
  ValueId source{};
  /// "%a ≡ %b ≈ %c".
  Sentence members;
  /// "argument · 64 B".
  std::string note;
  /// Why a member is not simply the same buffer, where the IR says.
  Sentence detail;
};

/// MLIR marks tensors as the same buffer only after a function's last decision. This does so from
/// the decision that joins them, whose sentence says as much.
AliasLine lineFor(const Snapshot &ir, const analysis::AliasSet &set);

} // namespace irscope::explain
