#include "check/Checker.h"

#include "check/Reproducer.h"
#include "check/Shrinking.h"
#include "explain/bufferization/Contract.h"

namespace irscope::interpreter {

namespace {

constexpr size_t kMostSamples = 96;
/// Many functions share this number of samples, but each gets one of every style.
constexpr size_t kSamplesInAll = 100 * kMostSamples;
constexpr size_t kLeastSamples = 14;
/// Of the symbols that a function leads to, the nearest give hints.
constexpr size_t kMostHinting = 200;
constexpr size_t kMostSkipped = 256;

void addEvidence(const Judge &judge, const Judgement &judgement, explain::Evidence &evidence) {
  const Reference &reference = judge.reference;
  evidence.weakness = std::max(evidence.functions.empty() ? explain::Weakness() : evidence.weakness,
                               reference.samples.front().weakness);
  evidence.functions.push_back(reference.name());
  evidence.hasArguments |= !reference.uses.empty();
  evidence.sets += reference.uses.empty() ? 0 : judgement.samplesRun;
  evidence.isSupplemented |= judgement.isSupplemented;
  evidence.allowsRounding |= judgement.allowsRounding;
  evidence.isNative |= judgement.method != Method::Interpreted;
  evidence.isLowered |= judgement.method == Method::StockLowered;
  for (const Sample &sample : reference.samples) {
    const Outcome &outcome = sample.run.outcome;
    evidence.isHashed |= sample.digests && !sample.isSupplement;
    evidence.hasSeededConstants |= outcome.seededConstants > 0;
    evidence.hasSeededCalls |= outcome.seededCalls > 0;
    evidence.hasUndefinedOutputs |=
        !outcome.faults.empty() && !outcome.isAborted && sample.unusual == explain::Unusual::No;
  }
}

std::string describeMemoryOf(const Sample &sample) {
  std::string sharing;
  bool hasGaps = false;
  for (const auto [index, input, type] :
       llvm::enumerate(sample.inputs, sample.run.target.callee.type.getInputs()))
    if (const auto *seeded = std::get_if<Seeded>(&input)) {
      const auto memref = dyn_cast<mlir::MemRefType>(type);
      hasGaps |= seeded->hasGaps && memref && !memref.getLayout().isIdentity();
      if (seeded->sharesWith)
        sharing += explain::describeSharing(index, *seeded->sharesWith, seeded->sharedFrom);
    }
  return concat(sharing, hasGaps ? explain::kArgumentsHadGaps : "");
}

} // namespace

/// How all functions fare at one step.
struct Checker::StepVerdict {
  StepIndex step = 0;
  /// The function that differs; or else one that cannot be judged; or else the first.
  Judge *judge = nullptr;
  Judgement judgement;
  explain::Evidence evidence;
  /// Of the functions that take arguments.
  std::optional<size_t> fewestSamples;
  std::vector<OverwrittenArgument> overwritten;

  [[nodiscard]] bool is(CheckVerdict verdict) const { return judgement.is(verdict); }
  [[nodiscard]] const Sample &sample() const { return judge->reference.samples[judgement.sample]; }
};

std::vector<StepIndex> passEnds(const Trace &trace, StepIndex first, StepIndex last) {
  std::vector<StepIndex> ends;
  for (StepIndex step = first + 1; step < last; ++step)
    if (trace.step(step).pass != trace.step(step + 1).pass)
      ends.push_back(step);
  return ends;
}

Checker::Checker(EvaluationContext &evaluation, const ProgramPtr &reference,
                 const ProgramPtr &input, const Program *later, explain::Sides sides)
    : evaluation_(evaluation), reference_(reference), sides_(std::move(sides)) {
  const EvaluationRequest &request = evaluation.request();
  const std::vector<Program::Function> entries = entriesFor(*reference, request);
  if (entries.empty()) {
    untried_ = explain::whyNothingToRun(sides_.reference, reference->problem());
    return;
  }
  later = later && later->problem().empty() ? later : nullptr;
  samples_ = std::clamp(kSamplesInAll / reference->functions().size(), kLeastSamples, kMostSamples);
  const auto judgeOf = [&](const Program::Function &entry) {
    Target target = targetOf(reference, entry, input);
    Hints hints;
    if (target.callee.type.getNumInputs() > 0)
      hints = {reference->withCallees(entry.op, kMostHinting),
               later ? later->withCallees(later->find(entry.name), kMostHinting)
                     : std::vector<mlir::Operation *>()};
    return &judges_.emplace_back(evaluation, std::move(target), later, std::move(hints));
  };
  for (const Program::Function &entry : entries)
    prepare(*judgeOf(entry), false);
  if (request.entry.empty() && request.arguments.empty())
    std::ranges::transform(reference->changedBeside(entries, later), std::back_inserter(waiting_),
                           judgeOf);
}

bool Checker::prepare(Judge &judge, bool isCovered) {
  Reference &reference = judge.reference;
  const bool takesPointers = reference.target.takesUnknownPointers();
  if (!takesPointers) {
    reference.findSamples(samples_);
    reference.addSupplement();
  }
  if (!reference.samples.empty()) {
    tried_.push_back(&judge);
    return true;
  }
  if (isCovered || failed_)
    return false;
  failed_ = &judge;
  const std::optional<Sample> &rejected = reference.rejected();
  const RunResult run = rejected ? evaluation_.resultOf(rejected->run, true) : RunResult();
  const bool faults =
      rejected && !run.faults.empty() && rejected->run.outcome.ending <= Ending::Faulted;
  untried_ =
      takesPointers
          ? describe(explain::Hindrance{explain::Hindrance::Kind::TakesPointers, reference.name()})
          : explain::whyUntried(reference.name(), sides_.reference, rejected ? &run : nullptr,
                                faults, reference.rejectedCount());
  return false;
}

CheckResult Checker::start(StepIndex last) const {
  CheckResult result{
      .firstStep = reference_->step(), .lastStep = last, .leavesOutFunctions = failed_ != nullptr};
  if (failed_ && failed_->reference.rejected()) {
    result.before = evaluation_.resultOf(failed_->reference.rejected()->run, true);
    result.faults = result.before->faults;
    result.inputFaults = result.before->status == RunStatus::Fault;
  }
  explain::stateNothingRun(result, sides_, untried_);
  return result;
}

Checker::StepVerdict Checker::judge(const ProgramPtr &program, bool shortTimeout) {
  StepVerdict all{program->step()};
  all.evidence.hasGivenArguments = !evaluation_.request().arguments.empty();
  for (size_t next = 0;
       !all.is(CheckVerdict::Differs) &&
       (next < tried_.size() || (all.is(CheckVerdict::Same) && !waiting_.empty()));) {
    if (next == tried_.size()) {
      Judge *beside = waiting_.front();
      waiting_.erase(waiting_.begin());
      const Reference &main = tried_.front()->reference;
      mlir::Operation *function = reference_->find(beside->reference.name());
      // Native code does not tell what it ran.
      const bool isCalled =
          main.samples.front().run.method == Method::Interpreted
              ? main.hasRun(&function->getRegion(0).front().front())
              : !mlir::SymbolTable::symbolKnownUseEmpty(function, main.target.callee.op);
      if (isCalled)
        covered_.insert(beside);
      if (!prepare(*beside, isCalled) && isCalled)
        onlyCalled_.push_back(beside->reference.name());
      continue;
    }
    Judge *each = tried_[next++];
    Judgement one = each->onAll(program, false, shortTimeout);
    shortTimeout |= one.ranOutOfTime;
    if (one.is(CheckVerdict::Unknown) && covered_.contains(each) && all.is(CheckVerdict::Same)) {
      all.evidence.onlyCalled.push_back(each->reference.name());
      continue;
    }
    addEvidence(*each, one, all.evidence);
    if (!each->reference.uses.empty())
      all.fewestSamples = std::min(all.fewestSamples.value_or(SIZE_MAX),
                                   one.is(CheckVerdict::Differs) ? one.sample + 1 : one.samplesRun);
    for (const unsigned index : one.overwritten)
      all.overwritten.push_back({each->reference.name(), index});
    if (!all.judge || one.is(CheckVerdict::Differs) ||
        (one.is(CheckVerdict::Unknown) && all.is(CheckVerdict::Same))) {
      all.judge = each;
      all.judgement = std::move(one);
    }
  }
  llvm::append_range(all.evidence.onlyCalled, onlyCalled_);
  return all;
}

std::optional<Checker::StepVerdict> Checker::judgeUnusual(const ProgramPtr &program,
                                                          explain::Evidence &evidence) {
  const std::set<std::string_view> judged(evidence.functions.begin(), evidence.functions.end());
  std::vector<Judge *> judges;
  std::ranges::copy_if(tried_, std::back_inserter(judges), [&](const Judge *each) {
    return !evaluation_.request().ordinaryArguments && judged.contains(each->reference.name());
  });
  // Each switch between the two programs is a message to the client, so functions go in batches.
  constexpr size_t kBatch = 32;
  for (const auto [index, each] : llvm::enumerate(judges)) {
    for (Judge *next :
         llvm::ArrayRef(judges).drop_front(index).take_front(index % kBatch ? 0 : kBatch))
      next->reference.addUnusualSamples(samples_ / 4);
    Judgement one = each->onAll(program, true);
    if (one.is(CheckVerdict::Differs))
      return StepVerdict{program->step(), each, std::move(one), evidence};
    evidence.unusualSets += one.samplesRun;
  }
  return std::nullopt;
}

CheckResult Checker::follow(const Trace &trace, const ProgramPtr &last) {
  if (tried_.empty())
    return start(last->step());
  StepVerdict verdict = judge(last);
  CheckResult result = start(last->step());
  if (!verdict.is(CheckVerdict::Unknown)) {
    conclude(&trace, std::move(verdict), result);
    return result;
  }
  const std::string obstacle = describe(verdict.judgement.hindrance);
  verdict = furthestDecided(trace, verdict);
  result = start(last->step());
  if (verdict.is(CheckVerdict::Differs)) {
    conclude(&trace, std::move(verdict), result);
    return result;
  }
  result.obstacle = obstacle;
  if (verdict.judge) {
    noteAgreement(verdict, result);
  } else if (!failed_) {
    result.sameFrom = result.sameThrough = verdict.step;
    result.before = evaluation_.resultOf(tried_.front()->reference.samples.front().run, true);
  }
  explain::stateObstacle(result, sides_, &trace, verdict.judge ? &verdict.evidence : nullptr,
                         untried_);
  return result;
}

CheckResult Checker::against(const ProgramPtr &program) {
  if (tried_.empty())
    return start(program->step());
  StepVerdict verdict = judge(program);
  CheckResult result = start(program->step());
  if (verdict.is(CheckVerdict::Unknown)) {
    result.obstacle = describe(verdict.judgement.hindrance);
    explain::stateObstacle(result, sides_, nullptr, nullptr, untried_);
  } else {
    conclude(nullptr, std::move(verdict), result);
  }
  result.sameFrom = result.sameThrough = std::nullopt;
  return result;
}

void Checker::conclude(const Trace *trace, StepVerdict verdict, CheckResult &result) {
  if (verdict.is(CheckVerdict::Differs)) {
    result.argumentsTried = verdict.fewestSamples.value_or(1);
    blame(trace, std::move(verdict), result);
    return;
  }
  std::optional<StepVerdict> unusual =
      failed_ ? std::nullopt
              : judgeUnusual(verdict.judgement.execution->target.program, verdict.evidence);
  noteAgreement(verdict, result);
  if (unusual) {
    blame(trace, std::move(*unusual), result);
    result.sameThrough = verdict.step;
    return;
  }
  result.verdict = failed_ ? CheckVerdict::Unknown : CheckVerdict::Same;
  explain::stateAgreement(result, sides_, verdict.evidence, untried_);
}

void Checker::restoreSamples() {
  for (Judge *each : tried_)
    each->restoreSamples();
}

// Most obstacles come late, so the search gallops back from there before it halves.
Checker::StepVerdict Checker::furthestDecided(const Trace &trace, const StepVerdict &blocked) {
  const std::vector<StepIndex> ends = passEnds(trace, reference_->step(), blocked.step);
  bool shortTimeout = blocked.judgement.ranOutOfTime;
  StepVerdict best{reference_->step()};
  for (size_t low = 0, high = ends.size(), stride = 1; low < high && evaluation_.secondsLeft() > 0;
       stride *= 2) {
    const size_t probe = best.judge || stride > high - low ? (low + high) / 2 : high - stride;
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

// Brings `good` and `bad` as close as the `steps` between them allow.
void Checker::bisect(const Trace &trace, std::vector<StepIndex> steps, StepVerdict &good,
                     StepVerdict &bad) {
  Random random(0);
  size_t skipped = 0;
  bool isBlocked = false;
  while (!steps.empty() && skipped < kMostSkipped && evaluation_.secondsLeft() > 0) {
    // Steps that cannot be run come in stretches, so the next try is somewhere else.
    const auto probe = steps.begin() + (isBlocked ? random() % steps.size() : steps.size() / 2);
    StepVerdict verdict{*probe, bad.judge,
                        bad.judge->onOne(evaluation_.load(trace, *probe), bad.judgement.sample)};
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

void Checker::blame(const Trace *trace, StepVerdict bad, CheckResult &result) {
  const EvaluationRequest &request = evaluation_.request();
  result.method = methodOf(bad.evidence);
  StepVerdict good{reference_->step()};
  if (request.bisects) {
    evaluation_.restartClock();
    const ProgramPtr program = bad.judgement.execution->target.program;
    if (request.arguments.empty())
      bad.judgement = shrunk(*bad.judge, program, std::move(bad.judgement));
    if (trace) {
      bisect(*trace, passEnds(*trace, good.step, bad.step), good, bad);
      const auto between = llvm::seq(good.step + 1, std::max(bad.step, good.step + 1));
      bisect(*trace, {between.begin(), between.end()}, good, bad);
    }
  }
  const Sample &sample = bad.sample();
  const Execution &after = *bad.judgement.execution;
  const std::optional<Difference> &difference = bad.judgement.difference;
  result.verdict = CheckVerdict::Differs;
  result.inputFaults = false;
  result.sameFrom = reference_->step();
  result.sameThrough = good.step;
  if (trace)
    result.guilty = bad.step;
  if (difference)
    result.discrepancy = difference->words;
  keepRuns(good.judge ? *good.judgement.execution : sample.run, bad, result);
  result.faults = result.after->faults;
  // Outputs that were undefined from the start are not this step's doing.
  if (!sample.run.outcome.faults.empty() && isWellDefined(after.outcome) && difference &&
      !difference->isNowUndefined())
    result.faults.clear();
  result.condition = explain::conditionOf(sample.unusual);
  explain::stateDifference(result, sides_, trace, evaluation_.secondsLeft() > 0);
  result.explanation += describeMemoryOf(sample);
  try {
    if (request.writesReproducer)
      result.reproducer =
          explain::reproducerHeader(result) +
          reproducerOf(after, *bad.judge->argumentsFor(after.target.callee, sample));
  } catch (const std::runtime_error &error) {
    // The verdict stands without one.
    result.obstacle = error.what();
  }
}

void Checker::noteAgreement(StepVerdict &verdict, CheckResult &result) {
  const explain::Evidence &evidence = verdict.evidence;
  result.overwritten = verdict.overwritten;
  for (const auto &[function, argument] : verdict.overwritten)
    result.sideEffects.push_back(explain::nowOverwrites(function, {argument}));
  result.sameFrom = reference_->step();
  result.sameThrough = verdict.step;
  result.argumentsTried = verdict.fewestSamples.value_or(1);
  result.provesLittle = evidence.weakness != explain::Weakness::None && !evidence.isHashed &&
                        !evidence.isSupplemented;
  if (!failed_) {
    keepRuns(verdict.sample().run, verdict, result);
    result.faults = result.before->faults;
  }
}

void Checker::keepRuns(const Execution &before, const StepVerdict &after, CheckResult &result) {
  const bool isBrief = result.verdict != CheckVerdict::Differs;
  const std::optional<Difference> &difference = after.judgement.difference;
  const auto keep = [&](const Execution &execution) {
    if (evaluation_.request().previews && execution.method == Method::Interpreted)
      if (const Execution again =
              after.judge->preview(execution.target, after.judgement.sample,
                                   difference ? difference->focus : std::nullopt);
          again.outcome.ending == execution.outcome.ending)
        return evaluation_.resultOf(again, isBrief);
    return evaluation_.resultOf(execution, isBrief);
  };
  result.before = keep(before);
  result.after = keep(*after.judgement.execution);
}

} // namespace irscope::interpreter
