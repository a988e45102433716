#include "check/Evaluate.h"
#include "check/Wording.h"
#include "support/Text.h"

namespace irscope::interpreter {
namespace {

/// Arguments that are the same at every step, and on which the input is well defined if any are.
std::vector<Argument> argumentsFor(EvaluationContext &evaluation, const Trace &trace,
                                   const std::shared_ptr<const Program> &program,
                                   Program::Function entry) {
  const EvaluationRequest &request = evaluation.request();
  mlir::MLIRContext *context = entry.op.getContext();
  if (request.arguments.size() == entry.op.getNumArguments())
    return argumentsOf(givenInputs(entry.op, request.arguments), context);
  for (const auto &reference : {program->step() ? evaluation.load(trace, 0) : program, program}) {
    const mlir::FunctionOpInterface function = reference->find(entry.name);
    if (!function || readingsOf(function, entry.op).empty())
      continue;
    FunctionUnderTest tested(evaluation, reference, {entry.name, function}, function);
    tested.findSamples(1);
    if (!tested.samples().empty())
      return *tested.argumentsFor(entry.op, 0);
    if (reference == program && tested.rejected())
      return argumentsOf(tested.rejected()->inputs, context);
  }
  return argumentsOf(InputMaker(entry.op, request.seed).make(0), context);
}

} // namespace

RunResult runStep(const Recording &recording, const Environment &environment) {
  const EvaluationRequest &request = environment.request;
  EvaluationContext evaluation(environment);
  const StepIndex step = stepIn(recording.trace, request.step);
  const std::shared_ptr<const Program> program = evaluation.load(recording.trace, step);
  if (!program->problem().empty())
    return {.step = step,
            .message = capitalized(concat(nameOfStep(step), ' ', program->problem(), '.'))};
  const std::vector<Program::Function> entries = entriesFor(*program, request);
  if (entries.empty())
    return {.step = step, .message = capitalized(nameOfStep(step) + " has no function to run.")};
  const std::vector<Argument> arguments =
      argumentsFor(evaluation, recording.trace, program, entries.front());
  evaluation.restartClock();
  Options options = evaluation.options(evaluation.secondsLeft());
  options.previewElements = request.previews ? kPreviewElements : 0;
  return evaluation.resultOf(evaluation.run(program, entries.front().name, arguments, options));
}

} // namespace irscope::interpreter
