#pragma once

#include "check/Evaluate.h"
#include "check/Program.h"
#include "explain/verdicts/Steps.h"
#include "interpreter/Interpreter.h"

#include <chrono>

namespace irscope::interpreter {

class Stopwatch;

/// A function of a program, as it is called.
struct Target {
  std::shared_ptr<const Program> program;
  std::string name;
  Callee callee;
  /// The session's input. It says what the functions with no body took before they were lowered.
  std::shared_ptr<const Program> input;

  [[nodiscard]] bool takesUnknownPointers() const;
};
/// A lowered function is called as `input` declares it, if that still fits.
Target targetOf(const std::shared_ptr<const Program> &program, const Program::Function &function,
                const std::shared_ptr<const Program> &input);

enum class Method : uint8_t {
  Interpreted,
  Native,
  StockLowered, ///< Native code, by passes that are themselves under suspicion.
};

/// One run, with the IR that its outcome points into.
struct Execution {
  Target target;
  Outcome outcome = Outcome();
  Method method = Method::Interpreted;
};

/// What all runs for one request share: dialects, limits, and where progress goes.
class EvaluationContext {
public:
  explicit EvaluationContext(const Environment &environment)
      : request_(environment.request), send_(environment.send), confine_(environment.confine),
        dialects_(environment.dialects) {}

  [[nodiscard]] const EvaluationRequest &request() const { return request_; }
  [[nodiscard]] double secondsLeft() const;
  /// For a run that may never end, so that this is told early, and there is time for other runs.
  [[nodiscard]] double secondsForOneRun() const;
  /// Whether a vectorized reference runs natively as soon as it is slow. That loses nothing where
  /// its counterpart does so too, since native code shows no faults.
  bool hurriesVectors = false;
  /// Grants the time limit once more.
  void restartClock() { start_ = std::chrono::steady_clock::now(); }

  std::shared_ptr<const Program> load(const Trace &trace, StepIndex step);
  /// The seed and the limits, with so many seconds at most.
  [[nodiscard]] Options options(double seconds) const;
  Execution interpret(const Target &target, llvm::ArrayRef<Argument> arguments, Options options);
  /// The same, but a run that the interpreter does not end soon is made as native code.
  /// `usualSeconds` is what it took for another version of the function.
  Execution run(const Target &target, llvm::ArrayRef<Argument> arguments, const Options &options,
                double usualSeconds = 0);

  /// Nothing if `code`, which was made of the target's module, cannot run it.
  std::optional<Execution> runAs(const NativeCode *code, const Target &target,
                                 llvm::ArrayRef<Argument> arguments, Options options,
                                 Stopwatch *stopwatch = nullptr);
  /// `isBrief` keeps only the start of each result, whatever the request allows.
  [[nodiscard]] RunResult resultOf(const Execution &execution, bool isBrief = false) const;

private:
  std::optional<Execution> runNatively(const Target &target, llvm::ArrayRef<Argument> arguments,
                                       const Options &options);
  void announce(std::string activity, StepIndex step);

  const EvaluationRequest &request_;
  protocol::Send send_;
  void (*confine_)();
  std::string announced_;
  StepIndex announcedStep_ = kNever;
  size_t announcements_ = 0; ///< Of that step.
  const mlir::DialectRegistry &dialects_;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

/// Throws BadRequest for a step that `trace` does not have. kNever is the last.
StepIndex stepIn(const Trace &trace, StepIndex step);
/// Throws BadRequest if the request names a function that is not there, or gives arguments without
/// saying to which. Empty if there is no function.
std::vector<Program::Function> entriesFor(const Program &program, const EvaluationRequest &request);
using explain::nameOfStep;

} // namespace irscope::interpreter
