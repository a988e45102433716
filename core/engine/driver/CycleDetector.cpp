#include "driver/CycleDetector.h"

#include "record/Activity.h"

namespace irscope::record {
namespace {

using namespace mlir;

constexpr uint64_t kFewestRewrites = 512;
constexpr uint64_t kRewritesForOp = 4;
/// A longer cycle is named by its beginning.
constexpr size_t kLongestCycle = 256;

/// Equal for IR that prints alike, whatever its addresses. Also returns the number of ops.
std::pair<uint64_t, uint64_t> hashOf(Operation *scope) {
  DenseMap<const void *, unsigned> numbers;
  const auto numberOf = [&](const void *item) {
    return numbers.try_emplace(item, numbers.size()).first->second;
  };
  llvm::hash_code hash(0);
  uint64_t ops = 0;
  scope->walk<WalkOrder::PreOrder>([&](Operation *op) {
    ++ops;
    hash = llvm::hash_combine(
        hash, op->getName(), numberOf(op->getBlock()), op->getRawDictionaryAttrs(),
        op->getPropertiesStorageSize() ? op->hashProperties() : llvm::hash_code(0));
    for (const Value operand : op->getOperands())
      hash = llvm::hash_combine(hash, numberOf(operand.getAsOpaquePointer()));
    for (const Value result : op->getResults())
      hash = llvm::hash_combine(hash, numberOf(result.getAsOpaquePointer()), result.getType());
    for (const Block *successor : op->getSuccessors())
      hash = llvm::hash_combine(hash, numberOf(successor));
  });
  return {hash, ops};
}

} // namespace

void CycleDetector::beginGreedy(Operation *scope, const GreedyRewriteConfig &config) {
  const bool isFinite = config.getMaxIterations() != GreedyRewriteConfig::kNoLimit;
  const bool isSilent =
      isFinite && config.getRegionSimplificationLevel() == GreedySimplifyRegionLevel::Disabled;
  drivers_.push_back({config.getMaxNumRewrites() == GreedyRewriteConfig::kNoLimit ? scope : nullptr,
                      isFinite, static_cast<uint64_t>(isSilent ? config.getMaxIterations() : 1)});
}

void CycleDetector::endIteration() {
  // Such a driver gives up by itself if only its iterations repeat.
  if (!drivers_.empty() && drivers_.back().hasFiniteIterations && drivers_.back().attempts == 0)
    drivers_.back() = {drivers_.back().scope, true};
}

void CycleDetector::beginAttempt(const Pattern &pattern, Operation *op) {
  if (!drivers_.empty() && drivers_.back().attempts++ == 0) {
    drivers_.back().pattern = pattern.getDebugName();
    drivers_.back().opName = op->getName().getStringRef();
  }
}

void CycleDetector::endAttempt(bool applied) {
  if (!drivers_.empty() && --drivers_.back().attempts == 0 && applied)
    rewrote(drivers_.back().pattern, drivers_.back().opName);
}

void CycleDetector::folded(Operation *op) {
  if (!drivers_.empty() && drivers_.back().attempts == 0 && !op->hasTrait<OpTrait::ConstantLike>())
    rewrote({}, op->getName().getStringRef());
}

void CycleDetector::rewrote(StringRef pattern, StringRef opName) {
  onRewrite(++rewrites_);
  Driver &driver = drivers_.back();
  if (!driver.scope || ++driver.rewrites < std::max(driver.nextLook, kFewestRewrites))
    return;
  const auto [hash, ops] = hashOf(driver.scope);
  if (driver.repeated) {
    const std::string name = shortPatternName(pattern);
    driver.names.push_back(hasOwnName(name) ? name : opName.str());
    if (hash == driver.repeated || driver.names.size() == kLongestCycle)
      onCycle(std::move(driver.names));
    return;
  }
  if (const uint64_t least = kRewritesForOp * ops * driver.silentIterations;
      driver.rewrites < least)
    driver.nextLook = least + ops;
  else if (driver.seen.insert(hash).second)
    driver.nextLook = driver.rewrites + ops + 1;
  else
    driver.repeated = hash;
}

} // namespace irscope::record
