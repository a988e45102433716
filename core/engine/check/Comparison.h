#pragma once

#include "check/Allowance.h"
#include "check/EvaluationContext.h"
#include "check/Signature.h"
#include "explain/verdicts/Outputs.h"
#include "explain/verdicts/Verdicts.h"

namespace irscope::interpreter {

/// The first thing that two runs disagree on.
struct Difference {
  Discrepancy words;
  /// Set where two numbers differ.
  std::optional<std::pair<Number, Number>> numbers;
  std::optional<Focus> focus;

  [[nodiscard]] bool isNowUndefined() const {
    return numbers && numbers->second.kind == Number::Kind::Undefined;
  }
  [[nodiscard]] bool mayBeRounding() const { return numbers && !isNowUndefined(); }
};

/// The first element that `accepts` does not, among those whose bits differ. The shapes may differ.
std::optional<Difference>
compareElements(const Datum &before, const Datum &after, explain::Output output,
                llvm::function_ref<bool(const Number &, const Number &, int64_t)> accepts);

/// What callers may do with an argument after the call.
enum class ArgumentUse : uint8_t {
  Observed, ///< A buffer.
  Consumed, ///< A scalar, or a tensor that bufferization may overwrite.
  ReadOnly, ///< A tensor that it may not.
};

/// Two runs of a function that both returned, on the same inputs.
struct RunPair {
  const Execution &before;
  const Execution &after;
  llvm::ArrayRef<ArgumentUse> uses;
  Allowance allowance;
};

/// Compares results, under the reading that fits best; then what was printed, the calls to
/// functions with no body, the arguments and the globals.
std::optional<Difference> compare(const RunPair &runs, const std::vector<Reading> &readings);

/// The arguments that are not observed, and that the run changed.
std::vector<unsigned> overwrittenArguments(const Execution &run, llvm::ArrayRef<ArgumentUse> uses);

explain::Weakness weaknessOf(const Outcome &outcome, llvm::ArrayRef<ArgumentUse> uses);
/// Some elements, evenly spread.
std::vector<Number> sampleOf(const Datum &datum);

} // namespace irscope::interpreter
