#pragma once

#include "check/Evaluate.h"
#include "check/Program.h"
#include "interpreter/Interpreter.h"

#include <chrono>

namespace irscope::interpreter {

/// One run, with the IR that its outcome points into.
struct Execution {
  std::shared_ptr<const Program> program;
  std::string function;
  Outcome outcome = Outcome();
};

/// What all runs for one request share: dialects, limits, and where progress goes.
class EvaluationContext {
public:
  explicit EvaluationContext(const Environment &environment)
      : request_(environment.request), send_(environment.send), dialects_(environment.dialects) {}

  [[nodiscard]] const EvaluationRequest &request() const { return request_; }
  [[nodiscard]] double secondsLeft() const;
  /// For a run that may never end, so that this is told early, and there is time for other runs.
  [[nodiscard]] double secondsForOneRun() const;
  /// Grants the time limit once more.
  void restartClock() { start_ = std::chrono::steady_clock::now(); }

  std::shared_ptr<const Program> load(const Trace &trace, StepIndex step);
  /// The seed and the limits, with so many seconds at most.
  [[nodiscard]] Options options(double seconds) const;
  Execution run(const std::shared_ptr<const Program> &program, const std::string &function,
                llvm::ArrayRef<Argument> arguments, const Options &options);

  /// `isBrief` keeps only the start of each result, whatever the request allows.
  [[nodiscard]] RunResult resultOf(const Execution &execution, bool isBrief = false) const;

private:
  void announce(std::string activity, StepIndex step);

  const EvaluationRequest &request_;
  protocol::Send send_;
  std::string announced_;
  const mlir::DialectRegistry &dialects_;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

/// Throws BadRequest for a step that `trace` does not have. kNever is the last.
StepIndex stepIn(const Trace &trace, StepIndex step);
/// Throws BadRequest if the request names a function that is not there, or gives arguments without
/// saying to which. Empty if there is no function.
std::vector<Program::Function> entriesFor(const Program &program, const EvaluationRequest &request);
/// "the input", or "the IR after step 3"
std::string nameOfStep(StepIndex step);

} // namespace irscope::interpreter
