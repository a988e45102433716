#pragma once

#include "trace/Snapshot.h"

#include <optional>

// Lineage.h follows one line of ops. Fusion joins several.

namespace irscope::analysis {

/// At `step`, `into` took over the work of `op`, beside that of the op which it was made from.
struct Fusion {
  StepIndex step = 0;
  OpId op{};
  OpId into{};

  auto operator<=>(const Fusion &) const = default;
};

struct Ancestry {
  /// The ops of the input whose work it does, in the order of the text.
  std::vector<OpId> sources;
  /// Oldest first.
  std::vector<Fusion> fusions;
};
Ancestry ancestryOf(const Trace &trace, OpId op);

/// For an op that was erased with nothing in its place: where its work went last, if anywhere.
std::optional<Fusion> lastFusionOf(const Trace &trace, OpId op);

} // namespace irscope::analysis
