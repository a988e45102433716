#pragma once

#include "check/Signature.h"
#include "interpreter/Interpreter.h"

namespace irscope::interpreter {

/// The first element of `before` that is not undefined and that `after` does not match. `what`
/// names the whole, as in "result 0".
std::optional<Discrepancy> compare(const Datum &before, const Datum &after, std::string_view what);

/// The same for values that may have been reshaped.
std::optional<Discrepancy> compareElements(const Datum &before, const Datum &after,
                                           std::string_view what);

/// Two runs of a function that both returned, on the same inputs.
struct RunPair {
  mlir::FunctionOpInterface beforeFunction;
  mlir::FunctionOpInterface afterFunction;
  const Outcome &before;
  const Outcome &after;
  /// For each argument, whether callers may look at it after the call.
  const std::vector<bool> &isObserved;
};

/// Compares results, under the reading that fits best; then what was printed, the calls to
/// functions with no body, and the observed arguments.
std::optional<Discrepancy> compare(const RunPair &runs, const std::vector<Reading> &readings);
/// The arguments that are not observed, and that the later run changed.
std::vector<unsigned> overwrittenArguments(const RunPair &runs);

inline constexpr std::string_view kUniform = "its outputs are uniform";
/// Why agreeing with this run would prove little, as in kUniform; or empty.
std::string_view weaknessOf(const Outcome &outcome, const std::vector<bool> &isObserved);

} // namespace irscope::interpreter
