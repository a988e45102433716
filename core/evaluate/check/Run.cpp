#include "evaluate/check/Evaluate.h"
#include "evaluate/check/Wording.h"
#include "trace/Text.h"

namespace irscope::evaluate {
namespace {

/// Arguments that are the same at every step, and on which the input is well defined if any are.
std::vector<Argument> argumentsFor(Bench &bench, const Trace &trace,
                                   const std::shared_ptr<const Program> &program,
                                   Program::Function entry) {
  const EvaluationRequest &request = bench.request();
  mlir::MLIRContext *context = entry.op.getContext();
  if (request.arguments.size() == entry.op.getNumArguments())
    return argumentsOf(givenInputs(entry.op, request.arguments), context);
  for (const auto &reference : {program->step() ? bench.load(trace, 0) : program, program}) {
    const mlir::FunctionOpInterface function = reference->find(entry.name);
    if (!function || readingsOf(function, entry.op).empty())
      continue;
    Subject subject(bench, reference, {entry.name, function}, function);
    subject.findTrials(1);
    if (!subject.trials().empty())
      return *subject.argumentsFor(entry.op, 0);
    if (reference == program && subject.rejected())
      return argumentsOf(subject.rejected()->inputs, context);
  }
  return argumentsOf(InputMaker(entry.op, request.seed).make(0), context);
}

} // namespace

RunResult runStep(const Recording &recording, const EvaluationRequest &request,
                  const Progress &progress) {
  Bench bench(request, progress);
  const StepIndex step = stepIn(recording.trace, request.step);
  const std::shared_ptr<const Program> program = bench.load(recording.trace, step);
  if (!program->problem().empty())
    return {.step = step,
            .message = capitalized(concat(nameOfStep(step), ' ', program->problem(), '.'))};
  const std::vector<Program::Function> entries = entriesFor(*program, request);
  if (entries.empty())
    return {.step = step, .message = capitalized(nameOfStep(step) + " has no function to run.")};
  const std::vector<Argument> arguments =
      argumentsFor(bench, recording.trace, program, entries.front());
  bench.restartClock();
  Options options = bench.options(bench.secondsLeft());
  options.previewElements = request.previews ? kPreviewElements : 0;
  return bench.resultOf(bench.run(program, entries.front().name, arguments, options));
}

} // namespace irscope::evaluate
