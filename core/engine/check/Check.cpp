#include "check/Evaluate.h"
#include "check/Wording.h"
#include "explain/bufferization/Contract.h"
#include "support/Text.h"
#include "trace/Inference.h"

#include <deque>

namespace irscope::interpreter {
namespace {

using ProgramPtr = std::shared_ptr<const Program>;

constexpr const char *kHashedMethod = "hashed contractions";
constexpr size_t kMostSamples = 32;
constexpr size_t kMostSkipped = 256;

/// The last steps of passes, strictly between two steps.
std::vector<StepIndex> passEnds(const Trace &trace, StepIndex first, StepIndex last) {
  std::vector<StepIndex> ends;
  for (StepIndex step = first + 1; step < last; ++step)
    if (trace.step(step).pass != trace.step(step + 1).pass)
      ends.push_back(step);
  return ends;
}

/// How all functions fare at one step.
struct StepVerdict {
  StepIndex step = 0;
  /// The function that differs; or else one that cannot be judged; or else the first.
  FunctionUnderTest *tested = nullptr;
  Judgement judgement;
  size_t samplesRun = 0;
  bool isSupplemented = false;
  std::vector<OverwrittenArgument> overwritten;

  [[nodiscard]] bool is(CheckVerdict verdict) const { return judgement.verdict == verdict; }
};

/// Holds the runs of one reference program, and judges others by them.
class Checker {
public:
  /// `input` has the functions as their author declared them. The sentences call the reference
  /// `name`.
  Checker(EvaluationContext &evaluation, const ProgramPtr &reference, const Program &input,
          std::string name)
      : evaluation_(evaluation), reference_(reference), name_(std::move(name)) {
    if (!reference->problem().empty()) {
      untried_ = capitalized(concat(name_, ' ', reference->problem(), '.'));
      return;
    }
    for (const Program::Function &entry : entriesFor(*reference, evaluation.request())) {
      FunctionUnderTest &tested =
          functions_.emplace_back(evaluation, reference, entry, input.find(entry.name));
      tested.findSamples(kMostSamples);
      tested.addSupplement();
      if (!tested.samples().empty()) {
        tried_.push_back(&tested);
      } else if (!failed_) {
        failed_ = &tested;
        untried_ = whyUntried(tested, name_);
      }
    }
    if (functions_.empty())
      untried_ = capitalized(name_ + " has no function to run.");
  }

  /// Follows a difference back to its step, and an obstacle back to the last step before it.
  CheckResult follow(const Trace &trace, StepIndex last) {
    CheckResult result = start(last);
    if (tried_.empty())
      return result;
    StepVerdict verdict = judge(evaluation_.load(trace, last));
    std::string obstacle;
    if (verdict.is(CheckVerdict::Unknown)) {
      obstacle = concat(' ', capitalized(nameOfLast(last)), " could not be compared. ",
                        verdict.judgement.obstacle);
      verdict = furthestDecided(trace, std::move(verdict));
    }
    if (verdict.is(CheckVerdict::Differs))
      blame(trace, std::move(verdict), result);
    else if (obstacle.empty())
      agree(verdict, nameOfLast(last), result);
    else
      agreeInPart(trace, verdict, obstacle, result);
    return result;
  }

  void restoreSamples() {
    for (FunctionUnderTest *tested : tried_)
      tested->restoreSamples();
  }

  /// For a program of another session, which the sentences call B.
  CheckResult against(const ProgramPtr &program) {
    CheckResult result = start(program->step());
    if (tried_.empty())
      return result;
    const StepVerdict verdict = judge(program);
    if (verdict.is(CheckVerdict::Same)) {
      agree(verdict, "B", result);
    } else if (verdict.is(CheckVerdict::Unknown)) {
      result.obstacle = verdict.judgement.obstacle;
      result.explanation = "B could not be compared. " + verdict.judgement.obstacle;
    } else {
      result.summary = "Different results";
      result.explanation = concat('@', verdict.tested->name(), " behaves differently in A and B.");
      describeDifference(nullptr, verdict, true, result);
    }
    result.sameThrough.reset();
    return result;
  }

private:
  /// A check that blames no step is of a trial run, whose steps the user cannot see.
  [[nodiscard]] bool namesSteps() const { return evaluation_.request().bisects; }
  [[nodiscard]] std::string nameOfLast(StepIndex last) const {
    return namesSteps() ? nameOfStep(last) : "the result";
  }

  [[nodiscard]] std::vector<const FunctionUnderTest *> tried() const {
    return {tried_.begin(), tried_.end()};
  }

  [[nodiscard]] CheckResult start(StepIndex last) const {
    CheckResult result{.summary = "Not checked",
                       .explanation = untried_,
                       .method = tried_.empty()      ? "none"
                                 : isHashed(tried()) ? kHashedMethod
                                                     : "full evaluation",
                       .firstStep = reference_->step(),
                       .lastStep = last};
    if (failed_ && failed_->rejected()) {
      result.before = evaluation_.resultOf(failed_->rejected()->reference, true);
      result.faults = result.before->faults;
      result.inputFaults = result.before->status == RunStatus::Fault;
      if (result.inputFaults)
        result.summary = capitalized(name_ + " faults");
    }
    return result;
  }

  StepVerdict judge(const ProgramPtr &program, bool shortTimeout = false) {
    StepVerdict all{program->step()};
    for (FunctionUnderTest *tested : tried_) {
      Judgement one = tested->judge(program, std::nullopt, shortTimeout);
      all.samplesRun += one.samplesRun;
      all.isSupplemented |= one.isSupplemented;
      shortTimeout |= one.ranOutOfTime;
      for (const unsigned index : one.overwritten)
        all.overwritten.push_back({tested->name(), index});
      if (!all.tested || one.verdict == CheckVerdict::Differs ||
          (one.verdict == CheckVerdict::Unknown && all.is(CheckVerdict::Same))) {
        all.tested = tested;
        all.judgement = std::move(one);
      }
      if (all.is(CheckVerdict::Differs))
        break;
    }
    return all;
  }

  /// The last end of a pass before `blocked` that can be judged, or one that differs. Most
  /// obstacles come late, so the search gallops back from there before it halves.
  StepVerdict furthestDecided(const Trace &trace, StepVerdict blocked) {
    const std::vector<StepIndex> ends = passEnds(trace, reference_->step(), blocked.step);
    bool shortTimeout = blocked.judgement.ranOutOfTime;
    StepVerdict best{reference_->step()};
    blocked = {};
    for (size_t low = 0, high = ends.size(), stride = 1;
         low < high && evaluation_.secondsLeft() > 0; stride *= 2) {
      const size_t probe = best.tested || stride > high - low ? (low + high) / 2 : high - stride;
      StepVerdict verdict = judge(evaluation_.load(trace, ends[probe]), shortTimeout);
      shortTimeout |= verdict.judgement.ranOutOfTime;
      if (verdict.is(CheckVerdict::Differs))
        return verdict;
      if (verdict.is(CheckVerdict::Same)) {
        best = std::move(verdict);
        low = probe + 1;
      } else {
        high = probe;
      }
    }
    return best;
  }

  /// Brings `good` and `bad` as close as the `steps` between them allow.
  void bisect(const Trace &trace, std::vector<StepIndex> steps, StepVerdict &good,
              StepVerdict &bad) {
    Random random(0);
    size_t skipped = 0;
    bool isBlocked = false;
    while (!steps.empty() && skipped < kMostSkipped && evaluation_.secondsLeft() > 0) {
      // Steps that cannot be run come in stretches, so the next try is somewhere else.
      const auto probe = steps.begin() + (isBlocked ? random() % steps.size() : steps.size() / 2);
      StepVerdict verdict{*probe, bad.tested,
                          bad.tested->judge(evaluation_.load(trace, *probe), bad.judgement.sample)};
      isBlocked = verdict.is(CheckVerdict::Unknown);
      if (isBlocked) {
        ++skipped;
        steps.erase(probe);
      } else if (verdict.is(CheckVerdict::Same)) {
        steps.erase(steps.begin(), probe + 1);
        good = std::move(verdict);
      } else {
        steps.erase(probe, steps.end());
        bad = std::move(verdict);
      }
    }
  }

  void blame(const Trace &trace, StepVerdict bad, CheckResult &result) {
    StepVerdict good{reference_->step()};
    if (evaluation_.request().bisects) {
      evaluation_.restartClock();
      bisect(trace, passEnds(trace, good.step, bad.step), good, bad);
      const auto between = llvm::seq(good.step + 1, std::max(bad.step, good.step + 1));
      bisect(trace, {between.begin(), between.end()}, good, bad);
    }
    const std::string &function = bad.tested->name();
    result.sameThrough = good.step;
    result.guilty = bad.step;
    if (!namesSteps()) {
      result.summary = "Different results";
      result.explanation = concat("With it, @", function, " no longer does what the input does.");
    } else if (good.step + 1 == bad.step) {
      result.summary = concat("Step ", bad.step, " changes the results");
      result.explanation = concat("Step ", bad.step, " changes what @", function,
                                  " does: ", describeStep(trace, bad.step), '.');
    } else {
      result.summary =
          concat("One of steps ", good.step + 1, " to ", bad.step, " changes the results");
      result.explanation = concat(
          "One of steps ", good.step + 1, " to ", bad.step, " changes what @", function, " does",
          evaluation_.secondsLeft() > 0 ? "; the IR between them cannot be run"
                                        : "; there was no time to narrow that down (--timeout)",
          ". In the last, ", describeStep(trace, bad.step), '.');
    }
    describeDifference(good.tested ? &*good.judgement.execution : nullptr, bad, false, result);
  }

  /// `before` is the last run that agrees, if that is not the reference's.
  void describeDifference(const Execution *before, const StepVerdict &bad, bool namesSides,
                          CheckResult &result) {
    const Execution &reference = bad.tested->samples()[bad.judgement.sample].reference;
    const Execution &after = *bad.judgement.execution;
    result.verdict = CheckVerdict::Differs;
    result.inputFaults = false;
    if (reference.outcome.hashedOps)
      result.method = kHashedMethod;
    result.discrepancy = bad.judgement.discrepancy;
    keepRuns(before ? *before : reference, bad, result);
    result.faults = evaluation_.resultOf(after, true).faults;
    // Outputs that were undefined from the start are not this step's doing.
    if (!reference.outcome.faults.empty())
      std::erase_if(result.faults, [&](const Fault &fault) {
        return isWellDefined(after.outcome) && result.discrepancy &&
               result.discrepancy->after != "undefined" && fault.kind != FaultKind::Race;
      });
    if (result.discrepancy)
      result.explanation += ' ' + describe(*result.discrepancy, namesSides);
    if (!result.faults.empty()) {
      const Fault &fault =
          after.outcome.ending == Ending::Faulted ? result.faults.back() : result.faults.front();
      result.explanation +=
          concat(namesSides ? " B faults: " : " It now faults: ", fault.explanation);
    }
    result.explanation += describeArguments(reference.outcome);
  }

  void keepRuns(const Execution &before, const StepVerdict &after, CheckResult &result) {
    const bool isBrief = result.verdict != CheckVerdict::Differs;
    const auto keep = [&](const Execution &execution) {
      if (evaluation_.request().previews)
        if (const Execution again =
                after.tested->preview(execution.program, after.judgement.sample);
            again.outcome.ending == execution.outcome.ending)
          return evaluation_.resultOf(again, isBrief);
      return evaluation_.resultOf(execution, isBrief);
    };
    result.before = keep(before);
    result.after = keep(*after.judgement.execution);
  }

  /// The sentence for an agreement, and all else that goes with one.
  std::string noteAgreement(const StepVerdict &verdict, std::string_view what,
                            CheckResult &result) {
    const std::vector<const FunctionUnderTest *> functions = tried();
    result.overwritten = verdict.overwritten;
    for (const auto &[function, argument] : verdict.overwritten)
      result.sideEffects.push_back(explain::nowOverwrites(function, {argument}));
    if (!failed_) {
      result.sameThrough = verdict.step;
      keepRuns(verdict.tested->samples()[verdict.judgement.sample].reference, verdict, result);
      result.faults = result.before->faults;
    }
    const std::string_view weakness = weaknessOf(functions);
    result.provesLittle = !weakness.empty() && !isHashed(functions) && !verdict.isSupplemented;
    return concat(
        capitalized(std::string(what)), " behaves as ", name_, " does, in ",
        whatWasRun(functions, verdict.samplesRun, !evaluation_.request().arguments.empty()), '.',
        isHashed(functions)
            ? " The program is large, so its contractions and convolutions were not "
              "computed: their "
              "operands were compared, and they wrote numbers made from a hash of those."
            : "",
        verdict.isSupplemented
            ? " Its outputs are uniform, so it was also run with contractions and "
              "convolutions that write numbers made from a hash of their operands."
            : "",
        caveatsOf(functions),
        result.provesLittle ? concat(" This proves little, since ", weakness, '.') : "");
  }

  void agree(const StepVerdict &verdict, std::string_view what, CheckResult &result) {
    const std::string sentence = noteAgreement(verdict, what, result);
    result.explanation = failed_ ? concat(untried_, " Otherwise: ", sentence) : sentence;
    if (failed_)
      return;
    result.verdict = CheckVerdict::Same;
    result.summary = result.provesLittle ? "Same results, which proves little" : "Same results";
  }

  void agreeInPart(const Trace &trace, const StepVerdict &verdict, const std::string &obstacle,
                   CheckResult &result) {
    if (verdict.tested) {
      const std::string_view pass = trace.text(trace.pass(trace.step(verdict.step).pass).name);
      agree(verdict,
            concat("the IR after ",
                   namesSteps() ? stepAndPass(trace, verdict.step) + ',' : std::string(pass)),
            result);
      if (!failed_)
        result.summary = namesSteps() ? concat("Same through step ", verdict.step)
                                      : concat("Same through ", pass);
    } else if (!failed_) {
      result.sameThrough = verdict.step;
      result.before = evaluation_.resultOf(tried_.front()->samples().front().reference, true);
    }
    result.verdict = CheckVerdict::Unknown;
    result.explanation += result.explanation.empty() ? obstacle.substr(1) : obstacle;
  }

  EvaluationContext &evaluation_;
  ProgramPtr reference_;
  std::string name_;
  std::deque<FunctionUnderTest> functions_;
  std::vector<FunctionUnderTest *> tried_;
  /// The first that has no trials, and the sentence on why something has none.
  const FunctionUnderTest *failed_ = nullptr;
  std::string untried_;
};

bool isRunnable(const Program &program, const EvaluationRequest &request) {
  const std::vector<Program::Function> entries = program.entries(request.entry);
  return !entries.empty() && llvm::none_of(entries, [](const Program::Function &entry) {
    return firstUnknownOp(entry.op) != nullptr;
  });
}

/// For a start with ops that have no meaning here, the first end of a pass that is rid of them.
ProgramPtr firstRunnable(EvaluationContext &evaluation, const Trace &trace, StepIndex first,
                         StepIndex last) {
  for (const StepIndex step : passEnds(trace, first, last))
    if (evaluation.secondsLeft() > 0)
      if (ProgramPtr program = evaluation.load(trace, step);
          isRunnable(*program, evaluation.request()))
        return program;
  return nullptr;
}

CheckResult checkSteps(EvaluationContext &evaluation, const Trace &trace, StepIndex first,
                       StepIndex last) {
  const ProgramPtr start = evaluation.load(trace, first);
  const ProgramPtr input = first ? evaluation.load(trace, 0) : start;
  CheckResult result = Checker(evaluation, start, *input, nameOfStep(first)).follow(trace, last);
  if (result.method != "none" || result.inputFaults || isRunnable(*start, evaluation.request()))
    return result;
  const ProgramPtr later = firstRunnable(evaluation, trace, first, last);
  if (!later)
    return result;
  CheckResult rest =
      Checker(evaluation, later, *input, nameOfStep(later->step())).follow(trace, last);
  if (rest.method == "none")
    return result;
  // A log begins with whatever was dumped first.
  if (isFromLog(trace) && start->functions().empty())
    return rest;
  rest.explanation = concat(rest.explanation, " The steps up to ", later->step(),
                            " were not checked: ", result.explanation);
  if (rest.verdict != CheckVerdict::Differs) {
    rest.summary = rest.sameThrough
                       ? concat("Same from step ", later->step(), " to ", *rest.sameThrough)
                       : result.summary;
    rest.verdict = CheckVerdict::Unknown;
  }
  rest.sameThrough.reset();
  return rest;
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
  if (const std::string ending = whyUnfinished(recording);
      !ending.empty() && request.step == kNever && result.verdict == CheckVerdict::Same) {
    result.verdict = CheckVerdict::Unknown;
    result.summary = concat("Same through step ", last);
    result.explanation =
        concat("There is no result to check, since ", ending, ". ", result.explanation);
  }
  return result;
}

void checkAgainstInput(const Recording &original,
                       const std::function<std::optional<Recording>()> &next,
                       const std::function<void(CheckResult)> &done,
                       const Environment &environment) {
  const EvaluationRequest &request = environment.request;
  EvaluationContext evaluation(environment);
  const ProgramPtr input = evaluation.load(original.trace, 0);
  Checker checker(evaluation, input, *input, nameOfStep(0));
  while (const std::optional<Recording> changed = next()) {
    const Trace &trace = changed->trace;
    CheckResult result = checker.follow(trace, trace.stepCount());
    // With no reference, a run can still be shown to differ from its own earlier steps.
    if (result.method == "none" && !result.inputFaults && !isRunnable(*input, request))
      if (const ProgramPtr later = firstRunnable(evaluation, trace, 0, trace.stepCount()))
        if (CheckResult rest = Checker(evaluation, later, *input, "the lowered input")
                                   .follow(trace, trace.stepCount());
            rest.verdict == CheckVerdict::Differs)
          result = std::move(rest);
    done(std::move(result));
    checker.restoreSamples();
  }
}

CheckResult compare(const Recording &a, const Recording &b, const Environment &environment) {
  const EvaluationRequest &request = environment.request;
  for (const auto &[recording, name] : {std::pair(&a, "A"), {&b, "B"}})
    if (const std::string ending = whyUnfinished(*recording); !ending.empty())
      return {.summary = "Not checked",
              .explanation = concat(name, " has no result, since ", ending, '.'),
              .method = "none"};
  EvaluationContext evaluation(environment);
  const ProgramPtr input = evaluation.load(a.trace, 0);
  const ProgramPtr first = evaluation.load(a.trace, stepIn(a.trace, request.referenceStep));
  const ProgramPtr second = evaluation.load(b.trace, stepIn(b.trace, request.step));
  // Where A behaves as its input, the input stands in for it: it says which outputs matter, and
  // both signatures come from its own.
  Checker byInput(evaluation, input, *input, "A");
  const CheckResult own = byInput.against(first);
  if (own.verdict == CheckVerdict::Same)
    return byInput.against(second);
  if (own.verdict == CheckVerdict::Differs &&
      byInput.against(second).verdict == CheckVerdict::Same) {
    CheckResult result{CheckVerdict::Differs, "Different results",
                       "B behaves as the input of A does, and A does not.", own.method};
    if (own.discrepancy) {
      result.discrepancy = {own.discrepancy->where, own.discrepancy->after,
                            own.discrepancy->before};
      result.explanation += ' ' + describe(*result.discrepancy, true);
    }
    if (!own.faults.empty())
      result.explanation += " A faults: " + own.faults.front().explanation;
    return result;
  }
  return Checker(evaluation, first, *input, "A").against(second);
}

} // namespace irscope::interpreter
