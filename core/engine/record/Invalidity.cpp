#include "record/Invalidity.h"

#include "record/OutcomeTracker.h"
#include "record/ThreadState.h"
#include "trace/Printer.h"

#include <mlir/IR/BuiltinOps.h>
#include <mlir/Parser/Parser.h>

#include <numeric>

namespace irscope::record {
namespace {

using namespace mlir;

/// How much text may be read by each of the walks that go step by step.
constexpr size_t kTextForWalk = 4 << 20;

class Steps {
public:
  Steps(const Trace &trace, MLIRContext &context) : trace_(trace), context_(context) {}

  /// Nothing if the IR after `step` verifies.
  const std::optional<std::string> &errorAt(StepIndex step) {
    const auto [known, isNew] = errors_.try_emplace(step);
    if (!isNew)
      return known->second;
    const std::string text = printIr(Snapshot(trace_, step));
    read_ += text.size();
    std::string refusal;
    const DiagnosticListener listener(&context_, [&](Diagnostic &diagnostic) {
      if (refusal.empty())
        refusal = diagnostic.str();
      return success();
    });
    const auto module = parseSourceString<ModuleOp>(text, ParserConfig(&context_, false));
    return known->second = module ? verifierErrorOf(*module) : refusal;
  }

  /// Goes back from the invalid step `bad` while that is cheap. Says whether it met a valid one.
  bool walkBack(StepIndex good, StepIndex &bad) {
    for (read_ = 0; read_ < kTextForWalk; --bad)
      if (bad == good + 1 || !errorAt(bad - 1))
        return true;
    return false;
  }

private:
  const Trace &trace_;
  MLIRContext &context_;
  std::map<StepIndex, std::optional<std::string>> errors_;
  size_t read_ = 0;
};

} // namespace

StepIndex firstOfInvalidSteps(const Trace &trace, MLIRContext &context) {
  Steps steps(trace, context);
  StepIndex bad = trace.stepCount();
  if (bad == 0 || !steps.errorAt(bad))
    return 0;
  StepIndex good = 0;
  if (steps.walkBack(good, bad))
    return bad;

  // A pass may break the IR for a few steps and mend it, so only the last error is bisected.
  const std::optional<std::string> lasting = steps.errorAt(trace.stepCount());
  for (StepIndex without = good; without + 1 < bad;) {
    const StepIndex probe = std::midpoint(without, bad);
    (steps.errorAt(probe) == lasting ? bad : without) = probe;
    if (!steps.errorAt(probe))
      good = probe;
  }
  if (steps.walkBack(good, bad))
    return bad;
  // Another error came before it, and has lasted long.
  while (good + 1 < bad) {
    const StepIndex probe = std::midpoint(good, bad);
    (steps.errorAt(probe) ? bad : good) = probe;
  }
  return bad;
}

} // namespace irscope::record
