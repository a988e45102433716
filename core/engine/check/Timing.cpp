#include "check/Evaluate.h"
#include "check/Inputs.h"
#include "check/Run.h"
#include "explain/passes/RunTime.h"
#include "explain/verdicts/Undecided.h"
#include "native/NativeCode.h"

namespace irscope::interpreter {

namespace {

constexpr size_t kFewestForks = 5;
constexpr double kSecondsOfTiming = 0.6;

/// Finding arguments that suit a function takes runs of the interpreter. One that takes only arrays
/// of fixed sizes does the same work on any.
std::vector<Argument> argumentsToTime(EvaluationContext &evaluation, const Target &target) {
  if (const mlir::FunctionOpInterface declared = target.input->find(target.name);
      declared && evaluation.request().arguments.empty() &&
      Callee(declared).type.getNumInputs() == target.callee.type.getNumInputs())
    if (InputMaker maker(declared, evaluation.request().seed); !maker.steersControl())
      return argumentsOf(maker.make(0), target.callee.op->getContext());
  return argumentsFor(evaluation, target);
}

/// The line tables then lead from an address to an op.
void useIdsAsLines(const Program &program) {
  program.module()->walk([&](mlir::Operation *op) {
    op->setLoc(mlir::FileLineColLoc::get(op->getContext(), "ops", raw(program.idOf(op)), 0));
  });
}

void summarize(const Stopwatch &stopwatch, RunTime &time) {
  std::vector<double> seconds(stopwatch.seconds().begin(), stopwatch.seconds().end());
  const auto median = [&] {
    std::ranges::sort(seconds);
    return seconds[seconds.size() / 2];
  };
  time.seconds = median();
  for (double &each : seconds)
    each = std::abs(each - time.seconds);
  time.spread = median();
  time.calls = stopwatch.calls();
  const std::map<uint32_t, uint64_t> samples = stopwatch.samplesByLine();
  double all = 0;
  for (const uint64_t count : std::views::values(samples))
    all += static_cast<double>(count);
  for (const auto &[line, count] : samples)
    time.shares.push_back({OpId{line}, time.seconds * static_cast<double>(count) / all});
}

} // namespace

RunTime timeResult(const Recording &recording, unsigned optimization, bool findsShares,
                   const Environment &environment) {
  EvaluationContext evaluation(environment);
  const StepIndex step = recording.trace.stepCount();
  const std::shared_ptr<const Program> program = evaluation.load(recording.trace, step);
  const std::vector<Program::Function> entries = entriesFor(*program, environment.request);
  if (entries.empty())
    throw BadRequest(explain::whyNothingToRun(nameOfStep(step), program->problem()));
  const Target target =
      targetOf(program, entries.front(), step ? evaluation.load(recording.trace, 0) : program);
  if (target.takesUnknownPointers())
    throw BadRequest(
        describe(explain::Hindrance{explain::Hindrance::Kind::TakesPointers, target.name}));
  const std::vector<Argument> arguments = argumentsToTime(evaluation, target);

  useIdsAsLines(*program);
  const auto module = dyn_cast<mlir::ModuleOp>(target.callee.op->getParentOp());
  const std::unique_ptr<NativeCode> code = module ? NativeCode::of(module, optimization) : nullptr;
  if (!code)
    throw BadRequest(explain::whyNotTimed(target.name, {}));
  Stopwatch stopwatch(findsShares ? code->lines(mlir::SymbolTable::getSymbolName(target.callee.op))
                                  : std::vector<LineRow>());
  evaluation.restartClock();
  for (double spent = 0; stopwatch.seconds().size() <
                         (spent < kSecondsOfTiming ? Stopwatch::kMostForks : kFewestForks);) {
    const size_t done = stopwatch.seconds().size();
    const std::optional<Execution> run = evaluation.runAs(
        code.get(), target, arguments, evaluation.options(evaluation.secondsLeft()), &stopwatch);
    if (stopwatch.seconds().size() > done)
      spent += std::max(stopwatch.seconds().back(), kSecondsOfTiming / Stopwatch::kMostForks);
    // A function that frees its arguments or changes a global may not bear a second call.
    else if (done == 0 && !std::exchange(stopwatch.repeats, false))
      throw BadRequest(
          explain::whyNotTimed(target.name, run ? evaluation.resultOf(*run, true).message : ""));
    else if (done > 0)
      break;
  }
  RunTime time{.entry = target.name, .isStockLowered = !program->isInLlvmDialect()};
  summarize(stopwatch, time);
  return time;
}

} // namespace irscope::interpreter
