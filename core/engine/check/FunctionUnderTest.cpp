#include "check/FunctionUnderTest.h"

#include "check/Comparison.h"
#include "support/Text.h"

#include <mlir/Dialect/Linalg/IR/LinalgInterfaces.h>
#include <mlir/Interfaces/LoopLikeInterface.h>

#include <ctime>

namespace irscope::interpreter {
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
constexpr double kExpensiveSeconds = 1.5;
constexpr double kLongestSearchSeconds = 5;
constexpr size_t kFewSamples = 3;

/// Processor time, so that a busy machine tries the same arguments as an idle one.
class CpuTimer {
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

FunctionUnderTest::FunctionUnderTest(EvaluationContext &evaluation,
                                     std::shared_ptr<const Program> reference,
                                     Program::Function function, FunctionOpInterface declared)
    : evaluation_(evaluation), reference_(std::move(reference)), function_(std::move(function)) {
  for (auto [index, type] : llvm::enumerate(function_.op.getArgumentTypes())) {
    const bool wasTensor = declared && index < declared.getNumArguments() &&
                           isa<TensorType>(declared.getArgumentTypes()[index]);
    const auto writable =
        wasTensor ? declared.getArgAttrOfType<BoolAttr>(index, "bufferization.writable") : nullptr;
    isObserved_.push_back(isa<BaseMemRefType>(type) && !wasTensor);
    isReadOnly_.push_back(writable && !writable.getValue());
  }
}

FunctionUnderTest::Sample FunctionUnderTest::attempt(Inputs inputs, double seconds) {
  const CpuTimer timer;
  Options options = evaluation_.options(seconds);
  options.mostMultiplications = kLargeMultiplications;
  Sample sample{std::move(inputs)};
  runReference(sample, options);
  if (sample.reference.outcome.isLarge)
    return attemptHashed(std::move(sample.inputs), {.hashesFrom = kHashedMultiplications});
  sample.seconds = timer.seconds();
  return sample;
}

FunctionUnderTest::Sample FunctionUnderTest::attemptHashed(Inputs inputs, HashPolicy policy) {
  const CpuTimer timer;
  Sample sample{std::move(inputs), {}, std::make_unique<Digests>(std::move(policy))};
  Options options = evaluation_.options(evaluation_.secondsLeft() / 2);
  sample.digests->record(options);
  runReference(sample, options);
  sample.seconds = timer.seconds();
  return sample;
}

void FunctionUnderTest::runReference(Sample &sample, const Options &options) {
  sample.reference = evaluation_.run(
      reference_, name(), argumentsOf(sample.inputs, function_.op.getContext()), options);
  if (isWellDefined(sample.reference.outcome))
    sample.weakness = weaknessOf(sample.reference.outcome, isObserved_);
}

void FunctionUnderTest::addSupplement() {
  if (samples_.empty() || samples_.front().weakness != kUniform || samples_.front().digests ||
      !mayContract(function_.op))
    return;
  Sample sample = attemptHashed(samples_.front().inputs, {.hashesFrom = 1});
  sample.isSupplement = true;
  if (isWellDefined(sample.reference.outcome) && sample.reference.outcome.hashedOps)
    samples_.insert(samples_.begin() + 1, std::move(sample));
}

void FunctionUnderTest::keepIfNew(Sample sample, size_t wanted) {
  const size_t known = ran_.size();
  ran_.insert_range(sample.reference.outcome.ran);
  const bool hasStrong =
      llvm::any_of(samples_, [](const Sample &each) { return each.weakness.empty(); });
  // The first is the one that people see.
  if (!hasStrong && sample.weakness.empty())
    samples_.insert(samples_.begin(), std::move(sample));
  else if (samples_.size() < wanted || ran_.size() > known)
    samples_.push_back(std::move(sample));
}

void FunctionUnderTest::reject(Sample sample) {
  // A fault may be due to the arguments, and so tells least.
  const auto rank = [](const Sample &each) {
    const Ending ending = each.reference.outcome.ending;
    return ending == Ending::CannotRun ? 2 : ending == Ending::Limit ? 1 : 0;
  };
  ++rejectedCount_;
  // The last tries of a search have little time left.
  if (!rejected_ ||
      (rank(sample) > rank(*rejected_) && evaluation_.secondsLeft() > kLongestSearchSeconds))
    rejected_ = std::move(sample);
}

void FunctionUnderTest::findSamples(size_t wanted) {
  const auto take = [&](Sample sample) {
    if (isWellDefined(sample.reference.outcome))
      keepIfNew(std::move(sample), wanted);
    else
      reject(std::move(sample));
  };
  const std::vector<std::string> &given = evaluation_.request().arguments;
  if (!given.empty() || function_.op.getNumArguments() == 0) {
    take(attempt(givenInputs(function_.op, given), evaluation_.secondsForOneRun()));
    return;
  }
  InputMaker maker(function_.op, evaluation_.request().seed);
  const bool steersControl = maker.steersControl();
  const CpuTimer timer;
  for (unsigned count = 0; count < kMostAttempts && evaluation_.secondsLeft() > 0; ++count) {
    take(attempt(maker.make(count), steersControl ? kTrySeconds : evaluation_.secondsForOneRun()));
    const bool isStrong = !samples_.empty() && samples_.front().weakness.empty();
    const size_t enough = std::min(wanted, steersControl ? kFewSamples : 1);
    if (isStrong && samples_.size() >= enough &&
        (timer.seconds() > kCheapSeconds || (samples_.size() >= wanted && !steersControl)))
      break;
    // Other numbers seldom help a function that has shown no output on many.
    if (!isStrong && samples_.size() >= kFewSamples + 1 && timer.seconds() > kCheapSeconds)
      break;
    if (timer.seconds() > (samples_.empty() ? kLongestSearchSeconds : kExpensiveSeconds))
      break;
  }
  if (samples_.empty() && steersControl && rejected_ &&
      rejected_->reference.outcome.ending == Ending::Limit)
    take(attempt(std::exchange(rejected_, {})->inputs, evaluation_.secondsForOneRun()));
}

std::optional<std::vector<Argument>> FunctionUnderTest::argumentsFor(FunctionOpInterface function,
                                                                     size_t sample) const {
  const std::vector<Reading> readings = readingsOf(function_.op, function);
  if (readings.empty())
    return std::nullopt;
  std::vector<Argument> arguments = argumentsOf(samples_[sample].inputs, function.getContext());
  for (auto [place, result] :
       llvm::zip(readings.front(), samples_[sample].reference.outcome.results))
    if (place.kind == ResultPlace::Kind::OutParameter) {
      const auto type = cast<BaseMemRefType>(function.getArgumentTypes()[place.index]);
      const Indices shape = result.shape();
      arguments.emplace_back(
          Unwritten{Shape(type.hasRank() ? shape.take_front(type.getRank()) : shape)});
    }
  return arguments;
}

Judgement FunctionUnderTest::judge(const std::shared_ptr<const Program> &program,
                                   std::optional<size_t> only, bool shortTimeout) {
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
  const CpuTimer timer;
  Judgement all;
  for (size_t index = only.value_or(0); index < (only ? *only + 1 : samples_.size()); ++index) {
    const double patient = evaluation_.secondsForOneRun() +
                           (samples_[index].digests ? 5 * samples_[index].seconds : 0);
    const double seconds = shortTimeout || samples_[index].isSupplement
                               ? std::min(patient, 1 + 10 * samples_[index].seconds)
                               : patient;
    Judgement one = samples_[index].digests
                        ? judgeHashed(program, index, readings, seconds)
                        : judgeSample(program, index, readings, evaluation_.options(seconds));
    if (samples_[index].isSupplement && !only && one.verdict != CheckVerdict::Differs) {
      all.isSupplemented = one.verdict == CheckVerdict::Same;
      continue;
    }
    if (one.verdict != CheckVerdict::Same)
      return one;
    if (all.samplesRun++ == 0) {
      all.sample = index;
      all.execution = std::move(one.execution);
    }
    all.overwritten.merge(one.overwritten);
    if (timer.seconds() > kExpensiveSeconds &&
        (index + 1 == samples_.size() || !samples_[index + 1].isSupplement))
      break;
  }
  all.verdict = CheckVerdict::Same;
  return all;
}

Judgement FunctionUnderTest::judgeSample(const std::shared_ptr<const Program> &program,
                                         size_t index, const std::vector<Reading> &readings,
                                         const Options &options) {
  Judgement judgement{.sample = index};
  judgement.execution =
      evaluation_.run(program, name(), *argumentsFor(program->find(name()), index), options);
  const Outcome &outcome = judgement.execution->outcome;
  if (outcome.ending == Ending::CannotRun || outcome.ending == Ending::Limit) {
    judgement.obstacle = obstacleIn(outcome);
    judgement.ranOutOfTime = outcome.ending == Ending::Limit;
    return judgement;
  }
  if (outcome.ending == Ending::Returned)
    compareRuns(samples_[index], readings, judgement);
  judgement.verdict =
      judgement.discrepancy || !isWellDefined(outcome) ? CheckVerdict::Differs : CheckVerdict::Same;
  if (judgement.discrepancy && isWellDefined(outcome) &&
      samples_[index].reference.outcome.readsAddress)
    return {.obstacle = concat('@', name(),
                               " gives other values, but it takes the address of a buffer, on "
                               "which no two runs need agree.")};
  // A private function may also lose a result because no caller uses it.
  if (judgement.discrepancy && function_.op.isPrivate() &&
      std::ranges::count(readings.front(), ResultPlace::Kind::Dropped, &ResultPlace::kind))
    return {.obstacle = concat('@', name(), " lost a result, and no argument holds it.")};
  return judgement;
}

Judgement FunctionUnderTest::judgeHashed(const std::shared_ptr<const Program> &program,
                                         size_t index, const std::vector<Reading> &readings,
                                         double seconds) {
  if (!mayContract(program->find(name())))
    return {.obstacle = concat(kTooLarge, "its contractions and convolutions to stay whole.")};
  Sample &sample = samples_[index];
  while (true) {
    Options options = evaluation_.options(seconds);
    DigestMatcher matcher(*sample.digests, options);
    Judgement judgement = judgeSample(program, index, readings, options);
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
    Sample again = attemptHashed(sample.inputs, *policy);
    if (!isWellDefined(again.reference.outcome))
      return judgement;
    again.isSupplement = sample.isSupplement;
    replaced_.try_emplace(index, std::exchange(sample, std::move(again)));
  }
}

void FunctionUnderTest::restoreSamples() {
  for (auto &[index, sample] : replaced_)
    samples_[index] = std::move(sample);
  replaced_.clear();
}

void FunctionUnderTest::compareRuns(const Sample &sample, const std::vector<Reading> &readings,
                                    Judgement &judgement) const {
  const Execution &later = *judgement.execution;
  const RunPair runs{function_.op, later.program->find(name()), sample.reference.outcome,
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

Execution FunctionUnderTest::preview(const std::shared_ptr<const Program> &program, size_t sample) {
  Options options = evaluation_.options(evaluation_.secondsLeft() / 2);
  options.previewElements = kPreviewElements;
  std::optional<DigestMatcher> matcher;
  if (samples_[sample].digests)
    matcher.emplace(*samples_[sample].digests, options);
  return evaluation_.run(program, name(), *argumentsFor(program->find(name()), sample), options);
}

} // namespace irscope::interpreter
