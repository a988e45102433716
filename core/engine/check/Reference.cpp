#include "check/Reference.h"

#include <sys/resource.h>

namespace irscope::interpreter {

namespace {

using namespace mlir;
using explain::Unusual;
using explain::Weakness;

constexpr int64_t kHashedMultiplications = 100'000;

constexpr unsigned kMostAttempts = 200;
/// Seeded integers can make a loop endless, so a first try with them is short.
constexpr double kTrySeconds = 0.5;
constexpr double kLongestSearchSeconds = 5;
/// So many samples are enough once the search has taken so many seconds.
constexpr auto kEnough =
    std::to_array<std::pair<size_t, double>>({{16, 0.03}, {7, 0.06}, {3, 0.08}, {1, 10}});

constexpr double kSecondsForUnusual = 0.02;
/// A slower function gets no unusual arguments.
constexpr double kSlowestForUnusual = 0.03;

} // namespace

bool mayHash(const Program &program, const Program *later) {
  const Program::Contents &own = program.contents();
  const Program::Contents other = later ? later->contents() : Program::Contents();
  return own.mayContract && !own.hasTosaContraction && !other.hasLlvmLoad &&
         (!other.isVectorized || own.isVectorized);
}

double CpuTimer::now() {
  // The two system calls take as long as a small run, so for a moment the wall clock stands in.
  constexpr double kMoment = 0.0005;
  static std::chrono::steady_clock::time_point readAt;
  static double read = 0;
  const auto wall = std::chrono::steady_clock::now();
  if (const double since = std::chrono::duration<double>(wall - readAt).count(); since < kMoment)
    return read + since;
  rusage forks{};
  getrusage(RUSAGE_CHILDREN, &forks);
  readAt = wall;
  return read = static_cast<double>(std::clock()) / CLOCKS_PER_SEC +
                static_cast<double>(forks.ru_utime.tv_sec) +
                1e-6 * static_cast<double>(forks.ru_utime.tv_usec);
}

bool isWellDefined(const Outcome &outcome) {
  return outcome.ending == Ending::Returned &&
         llvm::all_of(outcome.faults, [](const OpFault &fault) {
           return fault.kind == FaultKind::Uninitialized || fault.kind == FaultKind::Undefined;
         });
}

Reference::Reference(EvaluationContext &evaluation, Target function, const Program *later,
                     Hints hints)
    : target(std::move(function)), evaluation_(evaluation),
      mayHash_(mayHash(*target.program, later)) {
  FunctionOpInterface declared = target.input->find(name());
  std::vector<bool> isBuffer;
  for (auto [index, type] : llvm::enumerate(target.callee.type.getInputs())) {
    const bool isDeclared = declared && index < declared.getNumArguments();
    const bool wasTensor = isDeclared && isa<TensorType>(declared.getArgumentTypes()[index]);
    const auto writable =
        wasTensor ? declared.getArgAttrOfType<BoolAttr>(index, "bufferization.writable") : nullptr;
    uses.push_back(writable && !writable.getValue()          ? ArgumentUse::ReadOnly
                   : isa<BaseMemRefType>(type) && !wasTensor ? ArgumentUse::Observed
                                                             : ArgumentUse::Consumed);
    isBuffer.push_back(isDeclared && uses.back() == ArgumentUse::Observed);
  }
  // The ops of a lowered function no longer tell which sizes fit.
  const bool isRaised = target.callee.convention != Convention::NotLowered && declared;
  if (!uses.empty() && evaluation.request().arguments.empty())
    maker_.emplace(isRaised ? declared : cast<FunctionOpInterface>(target.callee.op),
                   evaluation.request().seed, std::move(hints), std::move(isBuffer));
}

Sample Reference::sampleOn(Inputs inputs, std::optional<HashPolicy> policy, double seconds) {
  const CpuTimer timer;
  Sample sample{std::move(inputs)};
  Options options = evaluation_.options(seconds);
  if (policy) {
    sample.digests = std::make_unique<Digests>(std::move(*policy));
    sample.digests->record(options);
  } else if (mayHash_ && samples.empty()) {
    options.mostMultiplications = kLargeMultiplications;
  }
  sample.run =
      evaluation_.run(target, argumentsOf(sample.inputs, target.callee.op->getContext()), options);
  if (isWellDefined(sample.run.outcome))
    sample.weakness = weaknessOf(sample.run.outcome, uses);
  sample.seconds = timer.seconds();
  return sample;
}

Sample Reference::attempt(Inputs inputs, double seconds) {
  // An out-parameter of a lowered function is no argument of the declared one.
  for (const Type type : target.callee.type.getInputs().drop_front(inputs.size()))
    inputs.emplace_back(Seeded{{}, Shape(cast<ShapedType>(type).getShape())});
  if (samples.empty() || !samples.front().digests) {
    Sample sample = sampleOn(inputs, std::nullopt, seconds);
    if (!sample.run.outcome.isLarge)
      return sample;
  }
  return sampleOn(std::move(inputs), HashPolicy{.hashesFrom = kHashedMultiplications},
                  evaluation_.secondsLeft() / 2);
}

bool Reference::binds(const Sample &sample) {
  const Outcome &outcome = sample.run.outcome;
  if (sample.unusual == Unusual::SharedMemory && (outcome.hasOverlap || !outcome.faults.empty()))
    return false;
  return isWellDefined(outcome) || (outcome.isAborted && outcome.faults.size() == 1);
}

void Reference::take(Sample sample, size_t wanted) {
  Outcome &outcome = sample.run.outcome;
  if (binds(sample) && !(outcome.isAborted && samples.empty())) {
    ++takenCount_;
    const size_t known = ran_.size();
    ran_.insert_range(std::exchange(outcome.ran, {}));
    if (samples.empty() || sample.weakness > samples.front().weakness)
      samples.push_front(std::move(sample));
    else if (samples.size() < wanted || ran_.size() > known)
      samples.push_back(std::move(sample));
    return;
  }
  // A fault may be due to the arguments, and so tells least.
  const auto rank = [](const Sample &each) {
    const Ending ending = each.run.outcome.ending;
    return ending == Ending::CannotRun ? 2 : ending == Ending::Limit ? 1 : 0;
  };
  ++rejectedCount_;
  // The last tries of a search have little time left.
  if (!rejected_ ||
      (rank(sample) > rank(*rejected_) && evaluation_.secondsLeft() > kLongestSearchSeconds))
    rejected_ = std::move(sample);
}

bool Reference::hasEnough(size_t wanted, double seconds) const {
  if (samples.empty())
    return seconds > kLongestSearchSeconds;
  const bool isStrong = samples.front().weakness == Weakness::None;
  if ((isStrong && (samples.size() >= wanted || samples.front().digests)) ||
      seconds > evaluation_.secondsLeft() / 8)
    return true;
  // Where most tries fail, more of them would mostly cost time.
  const size_t count = std::max(takenCount_, seconds > kTrySeconds ? rejectedCount_ : 0);
  return llvm::any_of(
      kEnough, [&](auto enough) { return count >= enough.first && seconds > enough.second; });
}

void Reference::findSamples(size_t wanted) {
  if (!maker_) {
    take(attempt(givenInputs(target.callee, evaluation_.request().arguments),
                 evaluation_.secondsForOneRun()),
         wanted);
    return;
  }
  const CpuTimer timer;
  const auto isSlow = [&] {
    return samples.empty() && rejected_ && rejected_->run.outcome.ending == Ending::Limit;
  };
  for (unsigned count = 0; count < kMostAttempts && evaluation_.secondsLeft() > 0 &&
                           !hasEnough(wanted, timer.seconds());
       ++count)
    take(attempt(maker_->make(count),
                 maker_->steersControl() ? kTrySeconds : evaluation_.secondsForOneRun()),
         wanted);
  if (maker_->steersControl() && isSlow())
    take(attempt(std::exchange(rejected_, {})->inputs, evaluation_.secondsForOneRun()), wanted);
}

void Reference::addSupplement() {
  if (samples.empty() || samples.front().weakness != Weakness::Uniform || samples.front().digests ||
      !mayHash_)
    return;
  Sample sample = sampleOn(samples.front().inputs, HashPolicy{.hashesFrom = 1},
                           1 + 10 * samples.front().seconds);
  sample.isSupplement = true;
  if (isWellDefined(sample.run.outcome) && sample.run.outcome.hashedOps)
    samples.insert(samples.begin() + 1, std::move(sample));
}

void Reference::addUnusualSamples(size_t rounds) {
  if (std::exchange(hasUnusual_, true) || !maker_)
    return;
  std::vector<Inputs> bases;
  for (const Sample &sample : samples)
    if (sample.seconds < kSlowestForUnusual && !sample.digests && !sample.run.outcome.isAborted)
      bases.push_back(sample.inputs);
  const CpuTimer timer;
  for (unsigned count = 0; !bases.empty() && count < rounds && timer.seconds() < kSecondsForUnusual;
       ++count) {
    for (const Unusual kind :
         {Unusual::NotANumber, Unusual::Infinity, Unusual::Extreme, Unusual::SharedMemory}) {
      std::optional<Inputs> inputs = maker_->makeUnusual(bases[count % bases.size()], kind, count);
      if (!inputs)
        continue;
      Sample sample = sampleOn(std::move(*inputs), std::nullopt, 3 * kSlowestForUnusual);
      sample.unusual = kind;
      sample.run.outcome.ran = {};
      if (binds(sample))
        samples.push_back(std::move(sample));
    }
  }
}

} // namespace irscope::interpreter
