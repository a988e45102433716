#pragma once

#include "analysis/bufferization/Ledger.h"
#include "analysis/memory/Totals.h"
#include "analysis/provenance/Matching.h"

#include <array>
#include <variant>

namespace irscope::analysis {

/// Something that one of two runs did and the other did not, or did otherwise.
struct Difference {
  /// "decision", "hoist", "copy", "allocation" or "step".
  std::string_view kind;
  std::string function;
  /// By side. A side that has no such thing has step 0 and no op.
  std::array<StepIndex, 2> step{};
  std::array<OpId, 2> op{};
  /// The side that has it, or that keeps an operand out of place.
  size_t side = 0;
  std::variant<std::monostate, DecisionRow, Entry, HoistRow> what;
};

/// How two runs differ.
class Comparison {
public:
  Comparison(const Trace &a, const Trace &b);

  Matching matching;
  /// Null for runs that decide alike. The order in which they take their steps does not count.
  std::optional<Difference> first;
  /// The copies, allocations and hoists of the final IR that only one side has.
  std::vector<Difference> onlyOne;
  std::array<Totals, 2> totals;

  /// What grew from the first side to the second: "copies", "allocations", "peak".
  [[nodiscard]] std::vector<std::string_view> regressions() const;
};

} // namespace irscope::analysis
