#include "evaluate/check/Evaluate.h"
#include "evaluate/check/Wording.h"
#include "trace/Text.h"

#include <deque>

namespace irscope::evaluate {
namespace {

using ProgramPtr = std::shared_ptr<const Program>;

constexpr const char *kHashedMethod = "hashed contractions";
constexpr size_t kMostTrials = 32;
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
struct Standing {
  StepIndex step = 0;
  /// The function that differs; or else one that cannot be judged; or else the first.
  Subject *subject = nullptr;
  Judgement judgement;
  size_t trialsRun = 0;
  bool isSupplemented = false;
  std::vector<std::string> sideEffects;

  [[nodiscard]] bool is(CheckVerdict verdict) const { return judgement.verdict == verdict; }
};

/// Holds the runs of one reference program, and judges others by them.
class Checker {
public:
  /// `input` has the functions as their author declared them. The sentences call the reference
  /// `name`.
  Checker(Bench &bench, const ProgramPtr &reference, const Program &input, std::string name)
      : bench_(bench), reference_(reference), name_(std::move(name)) {
    if (!reference->problem().empty()) {
      untried_ = capitalized(concat(name_, ' ', reference->problem(), '.'));
      return;
    }
    for (const Program::Function &entry : entriesFor(*reference, bench.request())) {
      Subject &subject = subjects_.emplace_back(bench, reference, entry, input.find(entry.name));
      subject.findTrials(kMostTrials);
      subject.addSupplement();
      if (!subject.trials().empty()) {
        tried_.push_back(&subject);
      } else if (!failed_) {
        failed_ = &subject;
        untried_ = whyUntried(subject, name_);
      }
    }
    if (subjects_.empty())
      untried_ = capitalized(name_ + " has no function to run.");
  }

  /// Follows a difference back to its step, and an obstacle back to the last step before it.
  CheckResult follow(const Trace &trace, StepIndex last) {
    CheckResult result = start(last);
    if (tried_.empty())
      return result;
    Standing standing = judge(bench_.load(trace, last));
    std::string obstacle;
    if (standing.is(CheckVerdict::Unknown)) {
      obstacle = concat(' ', capitalized(nameOfLast(last)), " could not be compared. ",
                        standing.judgement.obstacle);
      standing = furthestDecided(trace, std::move(standing));
    }
    if (standing.is(CheckVerdict::Differs))
      blame(trace, std::move(standing), result);
    else if (obstacle.empty())
      agree(standing, nameOfLast(last), result);
    else
      agreeInPart(trace, standing, obstacle, result);
    return result;
  }

  void restoreTrials() {
    for (Subject *subject : tried_)
      subject->restoreTrials();
  }

  /// For a program of another session, which the sentences call B.
  CheckResult against(const ProgramPtr &program) {
    CheckResult result = start(program->step());
    if (tried_.empty())
      return result;
    const Standing standing = judge(program);
    if (standing.is(CheckVerdict::Same)) {
      agree(standing, "B", result);
    } else if (standing.is(CheckVerdict::Unknown)) {
      result.explanation = "B could not be compared. " + standing.judgement.obstacle;
    } else {
      result.summary = "Different results";
      result.explanation =
          concat('@', standing.subject->name(), " behaves differently in A and B.");
      describeDifference(nullptr, standing, true, result);
    }
    result.sameThrough.reset();
    return result;
  }

private:
  /// A check that blames no step is of a trial run, whose steps the user cannot see.
  [[nodiscard]] bool namesSteps() const { return bench_.request().bisects; }
  [[nodiscard]] std::string nameOfLast(StepIndex last) const {
    return namesSteps() ? nameOfStep(last) : "the result";
  }

  [[nodiscard]] std::vector<const Subject *> tried() const {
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
      result.before = bench_.resultOf(failed_->rejected()->reference, true);
      result.faults = result.before->faults;
      result.inputFaults = result.before->status == RunStatus::Fault;
      if (result.inputFaults)
        result.summary = capitalized(name_ + " faults");
    }
    return result;
  }

  Standing judge(const ProgramPtr &program, bool isHasty = false) {
    Standing all{program->step()};
    for (Subject *subject : tried_) {
      Judgement one = subject->judge(program, std::nullopt, isHasty);
      all.trialsRun += one.trialsRun;
      all.isSupplemented |= one.isSupplemented;
      isHasty |= one.ranOutOfTime;
      for (const unsigned index : one.overwritten)
        all.sideEffects.push_back(
            concat("now overwrites argument ", index, " of @", subject->name()));
      if (!all.subject || one.verdict == CheckVerdict::Differs ||
          (one.verdict == CheckVerdict::Unknown && all.is(CheckVerdict::Same))) {
        all.subject = subject;
        all.judgement = std::move(one);
      }
      if (all.is(CheckVerdict::Differs))
        break;
    }
    return all;
  }

  /// The last end of a pass before `blocked` that can be judged, or one that differs. Most
  /// obstacles come late, so the search gallops back from there before it halves.
  Standing furthestDecided(const Trace &trace, Standing blocked) {
    const std::vector<StepIndex> ends = passEnds(trace, reference_->step(), blocked.step);
    bool isHasty = blocked.judgement.ranOutOfTime;
    Standing best{reference_->step()};
    blocked = {};
    for (size_t low = 0, high = ends.size(), stride = 1; low < high && bench_.secondsLeft() > 0;
         stride *= 2) {
      const size_t probe = best.subject || stride > high - low ? (low + high) / 2 : high - stride;
      Standing standing = judge(bench_.load(trace, ends[probe]), isHasty);
      isHasty |= standing.judgement.ranOutOfTime;
      if (standing.is(CheckVerdict::Differs))
        return standing;
      if (standing.is(CheckVerdict::Same)) {
        best = std::move(standing);
        low = probe + 1;
      } else {
        high = probe;
      }
    }
    return best;
  }

  /// Brings `good` and `bad` as close as the `steps` between them allow.
  void bisect(const Trace &trace, std::vector<StepIndex> steps, Standing &good, Standing &bad) {
    Random random(0);
    size_t skipped = 0;
    bool isBlocked = false;
    while (!steps.empty() && skipped < kMostSkipped && bench_.secondsLeft() > 0) {
      // Steps that cannot be run come in stretches, so the next try is somewhere else.
      const auto probe = steps.begin() + (isBlocked ? random() % steps.size() : steps.size() / 2);
      Standing standing{*probe, bad.subject,
                        bad.subject->judge(bench_.load(trace, *probe), bad.judgement.trial)};
      isBlocked = standing.is(CheckVerdict::Unknown);
      if (isBlocked) {
        ++skipped;
        steps.erase(probe);
      } else if (standing.is(CheckVerdict::Same)) {
        steps.erase(steps.begin(), probe + 1);
        good = std::move(standing);
      } else {
        steps.erase(probe, steps.end());
        bad = std::move(standing);
      }
    }
  }

  void blame(const Trace &trace, Standing bad, CheckResult &result) {
    Standing good{reference_->step()};
    if (bench_.request().bisects) {
      bench_.restartClock();
      bisect(trace, passEnds(trace, good.step, bad.step), good, bad);
      const auto between = llvm::seq(good.step + 1, std::max(bad.step, good.step + 1));
      bisect(trace, {between.begin(), between.end()}, good, bad);
    }
    const std::string &function = bad.subject->name();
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
          bench_.secondsLeft() > 0 ? "; the IR between them cannot be run"
                                   : "; there was no time to narrow that down (--timeout)",
          ". In the last, ", describeStep(trace, bad.step), '.');
    }
    describeDifference(good.subject ? &*good.judgement.execution : nullptr, bad, false, result);
  }

  /// `before` is the last run that agrees, if that is not the reference's.
  void describeDifference(const Execution *before, const Standing &bad, bool namesSides,
                          CheckResult &result) {
    const Execution &reference = bad.subject->trials()[bad.judgement.trial].reference;
    const Execution &after = *bad.judgement.execution;
    result.verdict = CheckVerdict::Differs;
    result.inputFaults = false;
    if (reference.outcome.hashedOps)
      result.method = kHashedMethod;
    result.discrepancy = bad.judgement.discrepancy;
    keepRuns(before ? *before : reference, bad, result);
    result.faults = bench_.resultOf(after, true).faults;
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

  void keepRuns(const Execution &before, const Standing &after, CheckResult &result) {
    const bool isBrief = result.verdict != CheckVerdict::Differs;
    const auto keep = [&](const Execution &execution) {
      if (bench_.request().previews)
        if (const Execution again =
                after.subject->preview(execution.program, after.judgement.trial);
            again.outcome.ending == execution.outcome.ending)
          return bench_.resultOf(again, isBrief);
      return bench_.resultOf(execution, isBrief);
    };
    result.before = keep(before);
    result.after = keep(*after.judgement.execution);
  }

  /// The sentence for an agreement, and all else that goes with one.
  std::string noteAgreement(const Standing &standing, std::string_view what, CheckResult &result) {
    const std::vector<const Subject *> subjects = tried();
    result.sideEffects = standing.sideEffects;
    if (!failed_) {
      result.sameThrough = standing.step;
      keepRuns(standing.subject->trials()[standing.judgement.trial].reference, standing, result);
      result.faults = result.before->faults;
    }
    const std::string_view weakness = weaknessOf(subjects);
    result.provesLittle = !weakness.empty() && !isHashed(subjects) && !standing.isSupplemented;
    return concat(capitalized(std::string(what)), " behaves as ", name_, " does, in ",
                  whatWasRun(subjects, standing.trialsRun, !bench_.request().arguments.empty()),
                  '.',
                  isHashed(subjects)
                      ? " The program is large, so its contractions and convolutions were not "
                        "computed: their "
                        "operands were compared, and they wrote numbers made from a hash of those."
                      : "",
                  standing.isSupplemented
                      ? " Its outputs are uniform, so it was also run with contractions and "
                        "convolutions that write numbers made from a hash of their operands."
                      : "",
                  caveatsOf(subjects),
                  result.provesLittle ? concat(" This proves little, since ", weakness, '.') : "");
  }

  void agree(const Standing &standing, std::string_view what, CheckResult &result) {
    const std::string sentence = noteAgreement(standing, what, result);
    result.explanation = failed_ ? concat(untried_, " Otherwise: ", sentence) : sentence;
    if (failed_)
      return;
    result.verdict = CheckVerdict::Same;
    result.summary = result.provesLittle ? "Same results, which proves little" : "Same results";
  }

  void agreeInPart(const Trace &trace, const Standing &standing, const std::string &obstacle,
                   CheckResult &result) {
    if (standing.subject) {
      const std::string_view pass = trace.text(trace.pass(trace.step(standing.step).pass).name);
      agree(standing,
            concat("the IR after ",
                   namesSteps() ? stepAndPass(trace, standing.step) + ',' : std::string(pass)),
            result);
      if (!failed_)
        result.summary = namesSteps() ? concat("Same through step ", standing.step)
                                      : concat("Same through ", pass);
    } else if (!failed_) {
      result.sameThrough = standing.step;
      result.before = bench_.resultOf(tried_.front()->trials().front().reference, true);
    }
    result.verdict = CheckVerdict::Unknown;
    result.explanation += result.explanation.empty() ? obstacle.substr(1) : obstacle;
  }

  Bench &bench_;
  ProgramPtr reference_;
  std::string name_;
  std::deque<Subject> subjects_;
  std::vector<Subject *> tried_;
  /// The first that has no trials, and the sentence on why something has none.
  const Subject *failed_ = nullptr;
  std::string untried_;
};

bool isRunnable(const Program &program, const EvaluationRequest &request) {
  const std::vector<Program::Function> entries = program.entries(request.entry);
  return !entries.empty() && llvm::none_of(entries, [](const Program::Function &entry) {
    return firstUnknownOp(entry.op) != nullptr;
  });
}

/// For a start with ops that have no meaning here, the first end of a pass that is rid of them.
ProgramPtr firstRunnable(Bench &bench, const Trace &trace, StepIndex first, StepIndex last) {
  for (const StepIndex step : passEnds(trace, first, last))
    if (bench.secondsLeft() > 0)
      if (ProgramPtr program = bench.load(trace, step); isRunnable(*program, bench.request()))
        return program;
  return nullptr;
}

CheckResult checkSteps(Bench &bench, const Trace &trace, StepIndex first, StepIndex last) {
  const ProgramPtr start = bench.load(trace, first);
  const ProgramPtr input = first ? bench.load(trace, 0) : start;
  CheckResult result = Checker(bench, start, *input, nameOfStep(first)).follow(trace, last);
  if (result.method != "none" || result.inputFaults || isRunnable(*start, bench.request()))
    return result;
  const ProgramPtr later = firstRunnable(bench, trace, first, last);
  if (!later)
    return result;
  CheckResult rest = Checker(bench, later, *input, nameOfStep(later->step())).follow(trace, last);
  if (rest.method == "none")
    return result;
  // A log begins with whatever was dumped first.
  if (trace.isLog() && start->functions().empty())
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

CheckResult check(const Recording &recording, const EvaluationRequest &request,
                  const Progress &progress) {
  const Trace &trace = recording.trace;
  const StepIndex last = stepIn(trace, request.step);
  const StepIndex first = stepIn(trace, request.referenceStep);
  if (first > last)
    throw BadRequest(concat("step ", first, " comes after step ", last));
  Bench bench(request, progress);
  CheckResult result = checkSteps(bench, trace, first, last);
  if (const std::string ending = whyUnfinished(recording);
      !ending.empty() && request.step == kNever && result.verdict == CheckVerdict::Same) {
    result.verdict = CheckVerdict::Unknown;
    result.summary = concat("Same through step ", last);
    result.explanation =
        concat("There is no result to check, since ", ending, ". ", result.explanation);
  }
  return result;
}

void checkAgainstInput(const Recording &original, const EvaluationRequest &request,
                       const std::function<std::optional<Recording>()> &next,
                       const std::function<void(CheckResult)> &done, const Progress &progress) {
  Bench bench(request, progress);
  const ProgramPtr input = bench.load(original.trace, 0);
  Checker checker(bench, input, *input, nameOfStep(0));
  while (const std::optional<Recording> changed = next()) {
    const Trace &trace = changed->trace;
    CheckResult result = checker.follow(trace, trace.stepCount());
    // With no reference, a run can still be shown to differ from its own earlier steps.
    if (result.method == "none" && !result.inputFaults && !isRunnable(*input, request))
      if (const ProgramPtr later = firstRunnable(bench, trace, 0, trace.stepCount()))
        if (CheckResult rest =
                Checker(bench, later, *input, "the lowered input").follow(trace, trace.stepCount());
            rest.verdict == CheckVerdict::Differs)
          result = std::move(rest);
    done(std::move(result));
    checker.restoreTrials();
  }
}

CheckResult compare(const Recording &a, const Recording &b, const EvaluationRequest &request,
                    const Progress &progress) {
  for (const auto &[recording, name] : {std::pair(&a, "A"), {&b, "B"}})
    if (const std::string ending = whyUnfinished(*recording); !ending.empty())
      return {.summary = "Not checked",
              .explanation = concat(name, " has no result, since ", ending, '.'),
              .method = "none"};
  Bench bench(request, progress);
  const ProgramPtr input = bench.load(a.trace, 0);
  const ProgramPtr first = bench.load(a.trace, stepIn(a.trace, request.referenceStep));
  const ProgramPtr second = bench.load(b.trace, stepIn(b.trace, request.step));
  // Where A behaves as its input, the input stands in for it: it says which outputs matter, and
  // both signatures come from its own.
  Checker byInput(bench, input, *input, "A");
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
  return Checker(bench, first, *input, "A").against(second);
}

} // namespace irscope::evaluate
