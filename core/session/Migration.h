#pragma once

#include "trace/Trace.h"

namespace irscope::session {

inline constexpr uint32_t kLastLegacyVersion = 2;

/// Formats 1 and 2 held all that they knew of a form in one table.
struct LegacyTraitRow {
  /// From SameAsResult to FlowsToSuccessor these are in the order of FlowKind.
  enum class Kind : uint32_t {
    ResultType, ///< `target` is the type.
    SameAsResult,
    FlowsToSuccessor = 7,
    BoundOperand,  ///< `target` is the BoundKind, and `region` the dimension.
    BoundConstant, ///< The same, with a string in place of the operand.
    FreesOperand,
    StoresOperand,
  };

  FormId form{};
  Kind kind{};
  uint32_t operand = 0;
  uint32_t target = 0;
  uint32_t region = 0;
};

struct LegacyBatch {
  Batch rows;
  std::vector<LegacyTraitRow> traits;
};

/// The rows of today's format, for a batch that follows `earlier`. The facts that the old formats
/// lack are taken from the names of ops and passes, as MLIR 22 has them.
Batch migrate(LegacyBatch batch, const Trace &earlier);

} // namespace irscope::session
