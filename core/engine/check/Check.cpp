#include "check/Checker.h"
#include "explain/suggestions/Search.h"
#include "support/Text.h"
#include "trace/Changes.h"
#include "trace/Inference.h"

namespace irscope::interpreter {

namespace {

using explain::Sides;
using ProgramPtr = Checker::ProgramPtr;

bool isRunnable(const Program &program, const EvaluationRequest &request) {
  const std::vector<Program::Function> entries = program.entries(request.entry);
  return !entries.empty() && llvm::none_of(entries, [](const Program::Function &entry) {
    return firstUnknownOp(entry.op) != nullptr;
  });
}

/// For a start with ops that have no meaning here, checks from the first end of a pass that is rid
/// of them.
std::optional<CheckResult> checkFromLater(EvaluationContext &evaluation, const Trace &trace,
                                          const ProgramPtr &input, const Program &start,
                                          const ProgramPtr &last) {
  const EvaluationRequest &request = evaluation.request();
  if (isRunnable(start, request))
    return std::nullopt;
  for (const StepIndex step : passEnds(trace, start.step(), last->step())) {
    const ProgramPtr program =
        evaluation.secondsLeft() > 0 ? evaluation.load(trace, step) : nullptr;
    if (!program || !isRunnable(*program, request))
      continue;
    Checker checker(evaluation, program, input, last.get(), Sides::ofSteps(step, request.bisects));
    return checker.hasRunAnything() ? std::optional(checker.follow(trace, last)) : std::nullopt;
  }
  return std::nullopt;
}

CheckResult checkSteps(EvaluationContext &evaluation, const Trace &trace, StepIndex first,
                       StepIndex lastStep) {
  const ProgramPtr start = evaluation.load(trace, first);
  const ProgramPtr input = first ? evaluation.load(trace, 0) : start;
  const ProgramPtr last = evaluation.load(trace, lastStep);
  Checker checker(evaluation, start, input, last.get(),
                  Sides::ofSteps(first, evaluation.request().bisects));
  CheckResult result = checker.follow(trace, last);
  std::optional<CheckResult> rest = checker.hasRunAnything() || result.inputFaults
                                        ? std::nullopt
                                        : checkFromLater(evaluation, trace, input, *start, last);
  if (!rest)
    return result;
  // A log begins with whatever was dumped first.
  if (isFromLog(trace) && start->functions().empty())
    return *rest;
  explain::stateLateStart(*rest, result);
  if (rest->verdict != CheckVerdict::Differs)
    rest->verdict = CheckVerdict::Unknown;
  return *rest;
}

/// A large program is checked far sooner while its contractions can be hashed. Gives the end of the
/// pass of step `needed` if that is so there and not in `last`; and else `last`.
ProgramPtr hashableInPlaceOf(EvaluationContext &evaluation, const Trace &trace,
                             const Program &input, const ProgramPtr &last, StepIndex needed) {
  if (input.contents().multiplications < kLargeMultiplications || !mayHash(input, nullptr) ||
      mayHash(input, last.get()))
    return last;
  const std::vector<StepIndex> ends =
      passEnds(trace, std::max<StepIndex>(needed, 1) - 1, last->step());
  const ProgramPtr early = ends.empty() ? last : evaluation.load(trace, ends.front());
  return mayHash(input, early.get()) ? early : last;
}

/// The difference between the input and A, as one between A and a B that behaves as the input does.
CheckResult withSidesSwapped(CheckResult result) {
  std::swap(result.before, result.after);
  if (result.discrepancy)
    std::swap(result.discrepancy->before, result.discrepancy->after);
  explain::stateDifference(result, Sides::ofSessions(), nullptr, true);
  return result;
}

} // namespace

CheckResult check(const Recording &recording, const Environment &environment) {
  const EvaluationRequest &request = environment.request;
  const Trace &trace = recording.trace;
  const StepIndex last = stepIn(trace, request.step);
  const StepIndex first = stepIn(trace, request.referenceStep);
  if (first > last)
    throw BadRequest(concat("step ", first, " comes after step ", last));
  EvaluationContext evaluation(environment);
  CheckResult result = checkSteps(evaluation, trace, first, last);
  if (const std::string ending = explain::whyUnfinished(recording);
      !ending.empty() && request.step == kNever && result.verdict == CheckVerdict::Same) {
    result.verdict = CheckVerdict::Unknown;
    explain::stateUnfinished(result, ending);
  }
  return result;
}

void checkAgainstInput(const Recording &original, const std::function<Recording()> &next,
                       std::span<const StepIndex> needed,
                       const std::function<void(CheckResult)> &done,
                       const Environment &environment) {
  EvaluationContext evaluation(environment);
  const ProgramPtr input = evaluation.load(original.trace, 0);
  std::array<std::optional<Checker>, 2> checkers;
  for (const StepIndex least : needed) {
    const Recording changed = next();
    const Trace &trace = changed.trace;
    const ProgramPtr whole = evaluation.load(trace, trace.stepCount());
    const ProgramPtr last = hashableInPlaceOf(evaluation, trace, *input, whole, least);
    std::optional<Checker> &checker = checkers.at(last == whole ? 0 : 1);
    evaluation.hurriesVectors = last->isInLlvmDialect();
    if (!checker)
      checker.emplace(evaluation, input, input, last.get(), Sides::ofSteps(0, false));
    CheckResult result = checker->follow(trace, last);
    if (last != whole)
      result.explanation =
          explain::withPassesUncheckedAfter(passName(trace, last->step()), result.explanation);
    // With no reference, a run can still be shown to differ from its own earlier steps.
    if (!checker->hasRunAnything() && !result.inputFaults)
      if (std::optional<CheckResult> rest = checkFromLater(evaluation, trace, input, *input, last);
          rest && rest->ordinaryVerdict() == CheckVerdict::Differs)
        result = std::move(*rest);
    done(std::move(result));
    checker->restoreSamples();
  }
}

CheckResult compare(const Recording &a, const Recording &b, const Environment &environment) {
  const EvaluationRequest &request = environment.request;
  for (const auto &[recording, name] : {std::pair(&a, "A"), {&b, "B"}})
    if (const std::string ending = explain::whyUnfinished(*recording); !ending.empty())
      return explain::unfinishedSession(name, ending);
  EvaluationContext evaluation(environment);
  const ProgramPtr input = evaluation.load(a.trace, 0);
  const ProgramPtr first = evaluation.load(a.trace, stepIn(a.trace, request.referenceStep));
  const ProgramPtr second = evaluation.load(b.trace, stepIn(b.trace, request.step));
  // Where A behaves as its input, the input stands in for it: it says which outputs matter, and
  // both signatures come from its own.
  Checker byInput(evaluation, input, input, second.get(), Sides::ofSessions());
  const CheckResult own = byInput.against(first);
  if (own.verdict != CheckVerdict::Unknown) {
    CheckResult other = byInput.against(second);
    // What A overwrites too is no difference.
    std::erase_if(other.sideEffects, [&](const std::string &each) {
      return llvm::is_contained(own.sideEffects, each);
    });
    std::erase_if(other.overwritten, [&](const OverwrittenArgument &each) {
      return llvm::is_contained(own.overwritten, each);
    });
    if (own.verdict == CheckVerdict::Same ||
        (!own.condition.empty() && other.ordinaryVerdict() != CheckVerdict::Same))
      return other;
    if (other.verdict == CheckVerdict::Same)
      return withSidesSwapped(own);
  }
  return Checker(evaluation, first, input, second.get(), Sides::ofSessions()).against(second);
}

} // namespace irscope::interpreter
