#include "check/Run.h"
#include "check/Judge.h"

namespace irscope::interpreter {

std::vector<Argument> argumentsFor(EvaluationContext &evaluation, const Target &target) {
  const EvaluationRequest &request = evaluation.request();
  mlir::MLIRContext *context = target.callee.op->getContext();
  if (request.arguments.size() == target.callee.type.getNumInputs())
    return argumentsOf(givenInputs(target.callee, request.arguments), context);
  const mlir::FunctionOpInterface declared = target.input->find(target.name);
  std::vector<Target> versions{target};
  if (declared && target.input != target.program &&
      !readingsOf(Callee(declared).type, target.callee.type).empty())
    versions.insert(versions.begin(), {target.input, target.name, Callee(declared), target.input});
  for (const Target &version : versions) {
    Judge judge(evaluation, version, nullptr, {});
    judge.reference.findSamples(1);
    if (!judge.reference.samples.empty())
      return *judge.argumentsFor(target.callee, judge.reference.samples.front());
    if (version.program == target.program && judge.reference.rejected())
      return argumentsOf(judge.reference.rejected()->inputs, context);
  }
  return std::vector<Argument>(target.callee.type.getNumInputs());
}

RunResult runStep(const Recording &recording, const Environment &environment) {
  const EvaluationRequest &request = environment.request;
  EvaluationContext evaluation(environment);
  const StepIndex step = stepIn(recording.trace, request.step);
  const Judge::ProgramPtr program = evaluation.load(recording.trace, step);
  const std::vector<Program::Function> entries = entriesFor(*program, request);
  if (entries.empty())
    return {.step = step,
            .message = explain::whyNothingToRun(nameOfStep(step), program->problem())};

  const Target target =
      targetOf(program, entries.front(), step ? evaluation.load(recording.trace, 0) : program);
  if (target.takesUnknownPointers())
    return {.step = step,
            .message =
                describe(explain::Hindrance{explain::Hindrance::Kind::TakesPointers, target.name})};
  const std::vector<Argument> arguments = argumentsFor(evaluation, target);
  evaluation.restartClock();
  Options options = evaluation.options(evaluation.secondsLeft());
  options.previewElements = request.previews ? kPreviewElements : 0;
  return evaluation.resultOf(evaluation.run(target, arguments, options));
}

} // namespace irscope::interpreter
