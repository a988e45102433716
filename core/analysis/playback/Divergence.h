#pragma once

#include "session/Playback.h"
#include "trace/Snapshot.h"

#include <set>

namespace irscope::analysis {

/// For each moment of `clock`, how far `other` has come by then. They are runs of one function,
/// perhaps at different steps.
std::vector<MomentIndex> alignedMoments(const Trace &trace, const Playback &clock,
                                        const Playback &other);

/// Where a run gets other values than a reference run on the same arguments does.
struct Divergence {
  /// A cell that is read or returned with the wrong value.
  struct WrongCell {
    MomentIndex moment = 0;
    BufferIndex store = 0;
    int64_t cell = 0;
    Number expected;
    Number got;
  };
  enum class Verdict : uint8_t {
    Unknown,
    Same,
    Faults,
    WrongResult,
    WrongPrint,
    /// The results agree, but the caller finds other values in a buffer that it passed.
    ChangesArgument,
  };

  /// In the order of their moments.
  std::vector<WrongCell> cells;
  std::set<const Binding *> numbers;
  Verdict verdict = Verdict::Unknown;
  /// The first result or argument that differs, and there the first element.
  size_t which = 0;
  size_t position = 0;
  /// Whether the results are too large to have been compared in full.
  bool isPartial = false;
};

/// Values on the way are compared only if both are runs of the same step.
Divergence divergenceOf(const Trace &trace, const Playback &reference, const Playback &run);

} // namespace irscope::analysis
