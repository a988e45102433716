#pragma once

#include "analysis/bufferization/Buffers.h"
#include "trace/Snapshot.h"

namespace irscope::analysis {

/// One thing that an op does with a buffer.
struct Access {
  enum class Kind : uint8_t {
    Allocates,
    Receives, ///< As an argument.
    Obtains,  ///< From a global, a call or a tensor.
    Reads,
    Writes,
    Updates, ///< Reads and writes.
    CopiesIn,
    CopiesOut,
    HandsOver, ///< To a callee, or to an op that does not say what it does.
    Stores,    ///< The buffer itself, to memory.
    Returns,
    Frees,
  };

  Kind kind{};
  OpId op{};
  StepIndex step = 0; ///< One that has the op.
  ValueId through{};  ///< The buffer, or the view of it that the op takes.
  ValueId partner{};  ///< The other end of a copy.
  /// The tensor that it holds after a write, or at a read; None where that is not known.
  ValueId tensor{};
  bool isCertain = true; ///< `through` can be no other buffer.
};

/// What happens to one buffer within its function.
struct Life {
  /// Whose IR the accesses are of.
  StepIndex step = 0;
  /// The value that the others are views of; None if the run never makes it a buffer.
  ValueId buffer{};
  /// In the order of the text. Frees that a later pass adds come last.
  std::vector<Access> accesses;
  /// It is on the heap, and in the last step nothing frees it, returns it or could keep it.
  bool isLeftBehind = false;
  /// Those that lived in it, oldest first.
  std::vector<ValueId> tensors;
  /// The decisions that found a conflict over it, or that it was made for.
  std::vector<StepIndex> conflicts;
};

/// Of the buffer that a tensor or a memref is in. It is told in the IR of `ir`, or, where that is
/// not yet bufferized, in the first that is.
Life lifeOf(const Snapshot &ir, const Buffers &buffers, ValueId value);

/// The tensor or memref that an op is about: its result, or else the one it writes, or else takes.
ValueId shapedValueOf(const Snapshot &ir, OpId op);

} // namespace irscope::analysis
