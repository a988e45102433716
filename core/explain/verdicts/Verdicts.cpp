#include "explain/verdicts/Verdicts.h"

#include "explain/verdicts/Steps.h"
#include "explain/verdicts/Unchecked.h"
#include "support/Text.h"

namespace irscope::explain {

namespace {

constexpr size_t kMostListedItems = 6;

std::string listOfFunctions(const std::vector<std::string> &functions) {
  std::vector<std::string> names;
  for (const std::string &name : functions | std::views::take(kMostListedItems))
    names.push_back('@' + name);
  return listOfSome(std::move(names), functions.size());
}

std::string describeEvidence(const Evidence &evidence, bool provesLittle) {
  constexpr std::array kWeaknesses{"it has no outputs", "it leaves its outputs undefined",
                                   "its outputs are NaN", "its outputs are uniform", ""};
  const auto when = [](bool holds, std::string_view sentence) {
    return holds ? concat(' ', sentence) : "";
  };
  return concat(
      " Both ran ", listOfFunctions(evidence.functions),
      !evidence.hasArguments ? ""
      : evidence.hasGivenArguments
          ? " on the given arguments"
          : concat(" on ", counted(evidence.sets, "set"), " of seeded arguments"),
      evidence.unusualSets ? concat(", and on ", counted(evidence.unusualSets, "unusual set")) : "",
      '.',
      evidence.onlyCalled.empty()
          ? ""
          : concat(' ', listOfFunctions(evidence.onlyCalled), " ran only as called from there."),
      when(evidence.allowsRounding, "Some floats differ, by no more than rounding moves them."),
      when(evidence.isHashed,
           "The program is large, so its contractions and convolutions were not computed: their "
           "operands were compared, and they wrote numbers made from a hash of those."),
      when(evidence.isSupplemented,
           "Its outputs are uniform, so it was also run with contractions and convolutions that "
           "write numbers made from a hash of their operands."),
      evidence.isNative ? concat(" Long runs were native code",
                                 evidence.isLowered ? ", after MLIR's stock lowering" : "",
                                 "; there, a fault shows only if it changes an output.")
                        : "",
      when(evidence.hasSeededConstants, "Elided constants held seeded values."),
      when(evidence.hasSeededCalls, "Functions with no body returned seeded values."),
      when(evidence.hasUndefinedOutputs,
           "Some outputs were undefined to begin with, and there any value is right."),
      provesLittle
          ? concat(" This proves little, since ", kWeaknesses.at(raw(evidence.weakness)), '.')
          : "");
}

std::string agreementOf(const CheckResult &result, const std::string &later, const Sides &sides,
                        const Evidence &evidence, const std::string &untried) {
  return concat(
      untried.empty() ? capitalized(later) : concat(untried, " In the other functions, ", later),
      " behaves as ", sides.reference, " does.", describeEvidence(evidence, result.provesLittle));
}

/// The summary, and the sentences that name the step.
std::pair<std::string, std::string> blameOf(const CheckResult &result, const Sides &sides,
                                            const Trace *trace, bool hadTime) {
  const std::string &function = result.after->entry;
  if (sides.areSessions)
    return {"Different results", concat('@', function, " behaves differently in A and B.")};
  if (!sides.namesSteps)
    return {"Different results",
            concat("With it, @", function, " no longer does what the input does.")};
  const StepIndex first = result.before->step + 1;
  const StepIndex last = result.after->step;
  if (first >= last)
    return {concat("Step ", last, " changes the results"),
            concat("Step ", last, " changes what @", function, " does. ",
                   capitalized(describeGuiltyStep(*trace, last)), '.')};
  const std::string steps = concat("One of steps ", first, " to ", last, " changes ");
  return {steps + "the results",
          concat(steps, "what @", function, " does. ",
                 hadTime ? "The IR between them cannot be run"
                         : "There was no time to narrow that down (--timeout)",
                 ". In the last, ", describeGuiltyStep(*trace, last), '.')};
}

} // namespace

Sides Sides::ofSteps(StepIndex reference, bool namesSteps) {
  return {reference && !namesSteps ? "the lowered input" : nameOfStep(reference), namesSteps};
}

Sides Sides::ofSessions() { return {.reference = "A", .areSessions = true}; }

std::string Sides::later(StepIndex step) const {
  return areSessions ? "B" : namesSteps && step ? nameOfStep(step) : "the result";
}

std::string_view methodOf(const Evidence &evidence) {
  return evidence.isHashed   ? "hashed contractions"
         : evidence.isNative ? "native code"
                             : "full evaluation";
}

std::string conditionOf(Unusual unusual) {
  constexpr std::array kArguments{"", "with NaN", "with an infinity", "with extreme values",
                                  "that share memory"};
  return unusual == Unusual::No ? ""
                                : concat("Ordinary arguments agree, but arguments ",
                                         kArguments.at(raw(unusual)), " do not.");
}

void stateNothingRun(CheckResult &result, const Sides &sides, const std::string &untried) {
  const CheckResult none = unchecked(untried);
  std::tie(result.summary, result.explanation, result.method) =
      std::tie(none.summary, none.explanation, none.method);
  if (result.inputFaults)
    result.summary = capitalized(sides.reference + " faults");
}

void stateAgreement(CheckResult &result, const Sides &sides, const Evidence &evidence,
                    const std::string &untried) {
  if (untried.empty())
    result.summary = result.provesLittle ? "Same results, which proves little" : "Same results";
  else
    stateNothingRun(result, sides, untried);
  result.explanation = agreementOf(result, sides.later(result.lastStep), sides, evidence, untried);
  result.method = methodOf(evidence);
}

void stateObstacle(CheckResult &result, const Sides &sides, const Trace *trace,
                   const Evidence *evidence, const std::string &untried) {
  stateNothingRun(result, sides, untried);
  result.method = methodOf(evidence ? *evidence : Evidence());
  if (evidence) {
    const StepIndex step = *result.sameThrough;
    const std::string pass(trace->text(trace->pass(trace->step(step).pass).name));
    result.explanation = agreementOf(result,
                                     sides.namesSteps ? concat(nameOfStep(step), ", in ", pass, ',')
                                                      : "the IR after " + pass,
                                     sides, *evidence, untried);
    if (untried.empty())
      result.summary =
          sides.namesSteps ? concat("Same through step ", step) : "Same through " + pass;
  }
  result.explanation =
      concat(capitalized(sides.later(result.lastStep)), " could not be compared. ", result.obstacle,
             result.explanation.empty() ? "" : " ", result.explanation);
}

void stateDifference(CheckResult &result, const Sides &sides, const Trace *trace, bool hadTime) {
  std::tie(result.summary, result.explanation) = blameOf(result, sides, trace, hadTime);

  if (!result.condition.empty()) {
    result.summary += " on unusual arguments";
    result.explanation = concat(result.condition, ' ', result.explanation);
  }
  if (result.discrepancy) {
    const auto &[where, before, after] = *result.discrepancy;
    result.explanation +=
        ' ' + capitalized(sides.areSessions
                              ? concat(where, " is ", before, " in A and ", after, " in B.")
                              : concat(where, " was ", before, " and is now ", after, '.'));
  }
  if (!result.faults.empty()) {
    // With no discrepancy, the run ended at its last fault.
    const Fault &fault = result.discrepancy ? result.faults.front() : result.faults.back();
    const bool isOfA = sides.areSessions && result.after->faults.empty();
    result.explanation += concat(!sides.areSessions ? " It now faults: "
                                 : isOfA            ? " A faults: "
                                                    : " B faults: ",
                                 fault.explanation);
  }
  result.explanation += describeArguments(*result.before);
}

void stateLateStart(CheckResult &result, const CheckResult &first) {
  result.explanation +=
      concat(" The steps up to ", result.firstStep, " were not checked: ", first.explanation);
  if (result.verdict != CheckVerdict::Differs)
    result.summary = result.sameThrough
                         ? concat("Same from step ", result.firstStep, " to ", *result.sameThrough)
                         : first.summary;
}

void stateUnfinished(CheckResult &result, std::string_view ending) {
  result.summary = concat("Same through step ", result.lastStep);
  result.explanation =
      concat("There is no result to check, since ", ending, ". ", result.explanation);
}

CheckResult unfinishedSession(std::string_view name, std::string_view ending) {
  return unchecked(concat(name, " has no result, since ", ending, '.'));
}

std::string describeArguments(const RunResult &run) {
  constexpr size_t kShownWhole = 16;
  constexpr size_t kShownOfMore = 4;
  std::vector<std::string> texts;
  for (const Contents &argument : run.arguments | std::views::take(kMostListedItems)) {
    const auto isSet = [](const Number &number) {
      return number.integer != 0 || number.real != 0 || number.imaginary != 0;
    };
    const auto set = std::ranges::count_if(argument.first, isSet);
    std::string text = toText(argument, argument.count <= kShownWhole ? kShownWhole : kShownOfMore);
    if (argument.count > kShownWhole && argument.first.size() == argument.count && set <= 1) {
      const auto only = std::ranges::find_if(argument.first, isSet);
      text =
          set ? concat("zeros with ", toText(*only), " at position ", only - argument.first.begin())
              : "zeros";
    }
    texts.push_back(text + (argument.shape.empty() ? "" : " (" + argument.type + ')'));
  }
  if (texts.empty())
    return {};
  return concat(texts.size() == 1 ? " The argument was " : " The arguments were ",
                listOfSome(texts, run.arguments.size()), '.');
}

std::string describeSharing(size_t argument, size_t with, int64_t from) {
  return concat(" Argument ", argument, " used the memory of argument ", with,
                from ? concat(", from its element ", from, " on") : "", '.');
}

std::string reproducerHeader(const CheckResult &result) {
  std::string sentences = result.explanation;
  std::ranges::replace_if(sentences, [](char each) { return each == '\n' || each == '\r'; }, ' ');
  return concat("// ", sentences,
                "\n// This is the later program, with an entry point that calls it so and prints "
                "what it gives.\n"
                "// mlir-runner FILE --entry-point-result=void "
                "--shared-libs=libmlir_runner_utils.so,libmlir_c_runner_utils.so\n");
}

} // namespace irscope::explain
