#include "evaluate/check/Subject.h"

#include "evaluate/check/Comparison.h"
#include "trace/Text.h"

#include <mlir/Dialect/Linalg/IR/LinalgInterfaces.h>
#include <mlir/Interfaces/LoopLikeInterface.h>

#include <ctime>

namespace irscope::evaluate {
namespace {

using namespace mlir;

/// A program is large if its contractions and convolutions multiply more often than this. Those of
/// them that are worth it are then hashed.
constexpr int64_t kLargeMultiplications = 300'000'000;
constexpr int64_t kHashedMultiplications = 100'000;

constexpr unsigned kMostAttempts = 200;
/// Seeded integers can make a loop endless, so a first try with them is short.
constexpr double kTrySeconds = 0.5;
/// Trials are added for this long, and a few more for longer.
constexpr double kCheapSeconds = 0.02;
constexpr double kDearSeconds = 1.5;
constexpr double kLongestSearchSeconds = 5;
constexpr size_t kFewTrials = 3;

/// Processor time, so that a busy machine tries the same arguments as an idle one.
class Effort {
public:
  [[nodiscard]] double seconds() const {
    return static_cast<double>(std::clock() - start_) / CLOCKS_PER_SEC;
  }

private:
  std::clock_t start_ = std::clock();
};

/// Whether the module has anything that could be hashed.
bool mayContract(Operation *function) {
  while (function->getParentOp())
    function = function->getParentOp();
  return function
      ->walk([](Operation *op) {
        auto structured = dyn_cast<linalg::LinalgOp>(op);
        return (structured ? structured.getNumReductionLoops() > 0
                           : isa<LoopLikeOpInterface>(op) || op->getNumSuccessors() > 0)
                   ? WalkResult::interrupt()
                   : WalkResult::advance();
      })
      .wasInterrupted();
}

std::string obstacleIn(const Outcome &outcome) {
  if (outcome.ending == Ending::CannotRun && outcome.stoppedAt &&
      outcome.stoppedAt->getName().getDialectNamespace() == "llvm")
    return concat("It has ", describe(outcome.stoppedAt),
                  ", and irscope does not run the LLVM dialect.");
  return outcome.message;
}

constexpr std::string_view kTooLarge =
    "The program is too large to compute in full, and the method for large ones needs ";

} // namespace

bool isWellDefined(const Outcome &outcome) {
  return outcome.ending == Ending::Returned &&
         llvm::all_of(outcome.faults, [](const OpFault &fault) {
           return fault.kind == FaultKind::Uninitialized || fault.kind == FaultKind::Undefined;
         });
}

Subject::Subject(Bench &bench, std::shared_ptr<const Program> reference, Program::Function function,
                 FunctionOpInterface declared)
    : bench_(bench), reference_(std::move(reference)), function_(std::move(function)) {
  for (auto [index, type] : llvm::enumerate(function_.op.getArgumentTypes())) {
    const bool wasTensor = declared && index < declared.getNumArguments() &&
                           isa<TensorType>(declared.getArgumentTypes()[index]);
    const auto writable =
        wasTensor ? declared.getArgAttrOfType<BoolAttr>(index, "bufferization.writable") : nullptr;
    isObserved_.push_back(isa<BaseMemRefType>(type) && !wasTensor);
    isReadOnly_.push_back(writable && !writable.getValue());
  }
}

Subject::Trial Subject::attempt(Inputs inputs, double seconds) {
  const Effort effort;
  Options options = bench_.options(seconds);
  options.mostMultiplications = kLargeMultiplications;
  Trial trial{std::move(inputs)};
  runReference(trial, options);
  if (trial.reference.outcome.isLarge)
    return attemptHashed(std::move(trial.inputs), {.hashesFrom = kHashedMultiplications});
  trial.seconds = effort.seconds();
  return trial;
}

Subject::Trial Subject::attemptHashed(Inputs inputs, HashPolicy policy) {
  const Effort effort;
  Trial trial{std::move(inputs), {}, std::make_unique<Digests>(std::move(policy))};
  Options options = bench_.options(bench_.secondsLeft() / 2);
  trial.digests->record(options);
  runReference(trial, options);
  trial.seconds = effort.seconds();
  return trial;
}

void Subject::runReference(Trial &trial, const Options &options) {
  trial.reference =
      bench_.run(reference_, name(), argumentsOf(trial.inputs, function_.op.getContext()), options);
  if (isWellDefined(trial.reference.outcome))
    trial.weakness = weaknessOf(trial.reference.outcome, isObserved_);
}

void Subject::addSupplement() {
  if (trials_.empty() || trials_.front().weakness != kUniform || trials_.front().digests ||
      !mayContract(function_.op))
    return;
  Trial trial = attemptHashed(trials_.front().inputs, {.hashesFrom = 1});
  trial.isSupplement = true;
  if (isWellDefined(trial.reference.outcome) && trial.reference.outcome.hashedOps)
    trials_.insert(trials_.begin() + 1, std::move(trial));
}

void Subject::keepIfNew(Trial trial, size_t wanted) {
  const size_t known = ran_.size();
  ran_.insert_range(trial.reference.outcome.ran);
  const bool hasStrong =
      llvm::any_of(trials_, [](const Trial &each) { return each.weakness.empty(); });
  // The first is the one that people see.
  if (!hasStrong && trial.weakness.empty())
    trials_.insert(trials_.begin(), std::move(trial));
  else if (trials_.size() < wanted || ran_.size() > known)
    trials_.push_back(std::move(trial));
}

void Subject::reject(Trial trial) {
  // A fault may be due to the arguments, and so tells least.
  const auto rank = [](const Trial &each) {
    const Ending ending = each.reference.outcome.ending;
    return ending == Ending::CannotRun ? 2 : ending == Ending::Limit ? 1 : 0;
  };
  ++rejectedCount_;
  // The last tries of a search have little time left.
  if (!rejected_ ||
      (rank(trial) > rank(*rejected_) && bench_.secondsLeft() > kLongestSearchSeconds))
    rejected_ = std::move(trial);
}

void Subject::findTrials(size_t wanted) {
  const auto take = [&](Trial trial) {
    if (isWellDefined(trial.reference.outcome))
      keepIfNew(std::move(trial), wanted);
    else
      reject(std::move(trial));
  };
  const std::vector<std::string> &given = bench_.request().arguments;
  if (!given.empty() || function_.op.getNumArguments() == 0) {
    take(attempt(givenInputs(function_.op, given), bench_.secondsForOneRun()));
    return;
  }
  InputMaker maker(function_.op, bench_.request().seed);
  const bool steersControl = maker.steersControl();
  const Effort effort;
  for (unsigned count = 0; count < kMostAttempts && bench_.secondsLeft() > 0; ++count) {
    take(attempt(maker.make(count), steersControl ? kTrySeconds : bench_.secondsForOneRun()));
    const bool isStrong = !trials_.empty() && trials_.front().weakness.empty();
    const size_t enough = std::min(wanted, steersControl ? kFewTrials : 1);
    if (isStrong && trials_.size() >= enough &&
        (effort.seconds() > kCheapSeconds || (trials_.size() >= wanted && !steersControl)))
      break;
    // Other numbers seldom help a function that has shown no output on many.
    if (!isStrong && trials_.size() >= kFewTrials + 1 && effort.seconds() > kCheapSeconds)
      break;
    if (effort.seconds() > (trials_.empty() ? kLongestSearchSeconds : kDearSeconds))
      break;
  }
  if (trials_.empty() && steersControl && rejected_ &&
      rejected_->reference.outcome.ending == Ending::Limit)
    take(attempt(std::exchange(rejected_, {})->inputs, bench_.secondsForOneRun()));
}

std::optional<std::vector<Argument>> Subject::argumentsFor(FunctionOpInterface function,
                                                           size_t trial) const {
  const std::vector<Reading> readings = readingsOf(function_.op, function);
  if (readings.empty())
    return std::nullopt;
  std::vector<Argument> arguments = argumentsOf(trials_[trial].inputs, function.getContext());
  for (auto [place, result] : llvm::zip(readings.front(), trials_[trial].reference.outcome.results))
    if (place.kind == ResultPlace::Kind::OutParameter) {
      const auto type = cast<BaseMemRefType>(function.getArgumentTypes()[place.index]);
      const Indices shape = result.shape();
      arguments.emplace_back(
          Unwritten{Shape(type.hasRank() ? shape.take_front(type.getRank()) : shape)});
    }
  return arguments;
}

Judgement Subject::judge(const std::shared_ptr<const Program> &program, std::optional<size_t> only,
                         bool isHasty) {
  if (!program->problem().empty())
    return {.obstacle = concat("It ", program->problem(), '.')};
  FunctionOpInterface function = program->find(name());
  if (!function)
    return {.obstacle = concat("It has no function @", name(), '.')};
  const std::vector<Reading> readings = readingsOf(function_.op, function);
  if (readings.empty() || function->getName().getDialectNamespace() == "llvm")
    return {.obstacle =
                function->getName().getDialectNamespace() == "llvm"
                    ? concat('@', name(), " is in the LLVM dialect, which irscope does not run.")
                    : concat("The signature of @", name(), " became ",
                             textOf(function.getFunctionType()),
                             ", which irscope cannot match with the one it had.")};
  const Effort effort;
  Judgement all;
  for (size_t index = only.value_or(0); index < (only ? *only + 1 : trials_.size()); ++index) {
    const double patient =
        bench_.secondsForOneRun() + (trials_[index].digests ? 5 * trials_[index].seconds : 0);
    const double seconds = isHasty || trials_[index].isSupplement
                               ? std::min(patient, 1 + 10 * trials_[index].seconds)
                               : patient;
    Judgement one = trials_[index].digests
                        ? judgeHashed(program, index, readings, seconds)
                        : judgeTrial(program, index, readings, bench_.options(seconds));
    if (trials_[index].isSupplement && !only && one.verdict != CheckVerdict::Differs) {
      all.isSupplemented = one.verdict == CheckVerdict::Same;
      continue;
    }
    if (one.verdict != CheckVerdict::Same)
      return one;
    if (all.trialsRun++ == 0) {
      all.trial = index;
      all.execution = std::move(one.execution);
    }
    all.overwritten.merge(one.overwritten);
    if (effort.seconds() > kDearSeconds &&
        (index + 1 == trials_.size() || !trials_[index + 1].isSupplement))
      break;
  }
  all.verdict = CheckVerdict::Same;
  return all;
}

Judgement Subject::judgeTrial(const std::shared_ptr<const Program> &program, size_t index,
                              const std::vector<Reading> &readings, const Options &options) {
  Judgement judgement{.trial = index};
  judgement.execution =
      bench_.run(program, name(), *argumentsFor(program->find(name()), index), options);
  const Outcome &outcome = judgement.execution->outcome;
  if (outcome.ending == Ending::CannotRun || outcome.ending == Ending::Limit) {
    judgement.obstacle = obstacleIn(outcome);
    judgement.ranOutOfTime = outcome.ending == Ending::Limit;
    return judgement;
  }
  if (outcome.ending == Ending::Returned)
    compareRuns(trials_[index], readings, judgement);
  judgement.verdict =
      judgement.discrepancy || !isWellDefined(outcome) ? CheckVerdict::Differs : CheckVerdict::Same;
  if (judgement.discrepancy && isWellDefined(outcome) &&
      trials_[index].reference.outcome.readsAddress)
    return {.obstacle = concat('@', name(),
                               " gives other values, but it takes the address of a buffer, on "
                               "which no two runs need agree.")};
  // A private function may also lose a result because no caller uses it.
  if (judgement.discrepancy && function_.op.isPrivate() &&
      std::ranges::count(readings.front(), ResultPlace::Kind::Dropped, &ResultPlace::kind))
    return {.obstacle = concat('@', name(), " lost a result, and no argument holds it.")};
  return judgement;
}

Judgement Subject::judgeHashed(const std::shared_ptr<const Program> &program, size_t index,
                               const std::vector<Reading> &readings, double seconds) {
  if (!mayContract(program->find(name())))
    return {.obstacle = concat(kTooLarge, "its contractions and convolutions to stay whole.")};
  Trial &trial = trials_[index];
  while (true) {
    Options options = bench_.options(seconds);
    DigestMatcher matcher(*trial.digests, options);
    Judgement judgement = judgeTrial(program, index, readings, options);
    if (!judgement.execution)
      return judgement;
    if (judgement.verdict != CheckVerdict::Unknown && matcher.discrepancy()) {
      judgement.verdict = CheckVerdict::Differs;
      judgement.discrepancy = matcher.discrepancy();
    }
    const std::string unmatched = matcher.findUnmatched(judgement.execution->outcome);
    if (judgement.verdict == CheckVerdict::Same ? !matcher.lacksOperands() : unmatched.empty())
      return judgement;
    judgement = {.obstacle = unmatched.empty()
                                 ? "An operand of a large contraction or convolution changed, and "
                                   "there is no room to tell whether only by rounding."
                                 : concat(kTooLarge, unmatched, " to stay whole.")};
    const std::optional<HashPolicy> policy = matcher.betterPolicy();
    if (!policy)
      return judgement;
    Trial again = attemptHashed(trial.inputs, *policy);
    if (!isWellDefined(again.reference.outcome))
      return judgement;
    again.isSupplement = trial.isSupplement;
    replaced_.try_emplace(index, std::exchange(trial, std::move(again)));
  }
}

void Subject::restoreTrials() {
  for (auto &[index, trial] : replaced_)
    trials_[index] = std::move(trial);
  replaced_.clear();
}

void Subject::compareRuns(const Trial &trial, const std::vector<Reading> &readings,
                          Judgement &judgement) const {
  const Execution &later = *judgement.execution;
  const RunPair runs{function_.op, later.program->find(name()), trial.reference.outcome,
                     later.outcome, isObserved_};
  judgement.discrepancy = compare(runs, readings);
  for (const unsigned index : overwrittenArguments(runs)) {
    judgement.overwritten.insert(index);
    if (isReadOnly_[index] && !judgement.discrepancy)
      judgement.discrepancy =
          compare(runs.before.finalArguments[index], runs.after.finalArguments[index],
                  concat("argument ", index, ", which is not writable,"));
  }
}

Execution Subject::preview(const std::shared_ptr<const Program> &program, size_t trial) {
  Options options = bench_.options(bench_.secondsLeft() / 2);
  options.previewElements = kPreviewElements;
  std::optional<DigestMatcher> matcher;
  if (trials_[trial].digests)
    matcher.emplace(*trials_[trial].digests, options);
  return bench_.run(program, name(), *argumentsFor(program->find(name()), trial), options);
}

} // namespace irscope::evaluate
