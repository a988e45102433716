#include "check/Shrinking.h"

#include "support/Text.h"

#include <numeric>

namespace irscope::interpreter {

namespace {

constexpr double kSecondsToShrink = 0.5;
constexpr unsigned kMostShrinks = 300;

/// A smaller case must not trade a wrong number for a fault or a NaN.
auto kindOf(const Judgement &judgement) {
  const auto numbers = judgement.difference ? judgement.difference->numbers : std::nullopt;
  const std::vector<OpFault> &faults = judgement.execution->outcome.faults;
  return std::tuple(judgement.difference.has_value(), numbers.has_value(),
                    numbers && std::isfinite(numbers->first.real) &&
                        std::isfinite(numbers->second.real),
                    faults.empty() ? std::nullopt : std::optional(faults.back().kind));
}

class Shrinker {
public:
  Shrinker(Judge &judge, const Judge::ProgramPtr &program, Judgement differing)
      : judge_(judge), program_(program), best_(std::move(differing)) {}

  Judgement run() && {
    if (sample().digests || best_.method != Method::Interpreted)
      return std::move(best_);
    while (shrinkSomeSize()) {
    }
    for (size_t index = 0; index < sample().inputs.size(); ++index)
      if (std::holds_alternative<Seeded>(sample().inputs[index]))
        zero(index, 0, sample().run.outcome.arguments[index].count());
    return std::move(best_);
  }

private:
  [[nodiscard]] const Sample &sample() const { return judge_.reference.samples[best_.sample]; }
  [[nodiscard]] bool hasTime() const {
    return tries_ < kMostShrinks && timer_.seconds() + sample().seconds < kSecondsToShrink;
  }

  bool adopts(Inputs inputs) {
    if (!hasTime())
      return false;
    ++tries_;
    std::deque<Sample> &samples = judge_.reference.samples;
    Sample smaller = judge_.reference.sampleOn(std::move(inputs), std::nullopt, kSecondsToShrink);
    smaller.unusual = sample().unusual;
    if (!Reference::binds(smaller) ||
        smaller.run.outcome.faults.size() != sample().run.outcome.faults.size())
      return false;
    samples.push_back(std::move(smaller));
    Judgement judgement = judge_.onOne(program_, samples.size() - 1, true);
    if (!judgement.is(CheckVerdict::Differs) || kindOf(judgement) != kindOf(best_)) {
      samples.pop_back();
      return false;
    }
    best_ = std::move(judgement);
    return true;
  }

  /// Visits each dynamic size.
  void forEachSize(Inputs &inputs, llvm::function_ref<void(int64_t &)> visit) const {
    for (const auto [input, type] :
         llvm::zip(inputs, judge_.reference.target.callee.type.getInputs())) {
      auto *seeded = std::get_if<Seeded>(&input);
      const auto shaped = dyn_cast<mlir::ShapedType>(type);
      for (size_t dim = 0; seeded && shaped && dim < seeded->sizes.size(); ++dim)
        if (!shaped.hasRank() || shaped.isDynamicDim(dim))
          visit(seeded->sizes[dim]);
    }
  }

  /// Sizes that are equal mostly have to be, so they shrink together.
  bool shrinkSomeSize() {
    const Inputs inputs = sample().inputs;
    Inputs changed = inputs;
    std::set<int64_t, std::greater<>> sizes;
    forEachSize(changed, [&](const int64_t &size) { sizes.insert(size); });
    for (const int64_t size : sizes)
      for (const int64_t smaller : std::set<int64_t>{1, size / 2, size - size / 4, size - 1}) {
        changed = inputs;
        forEachSize(changed, [&](int64_t &each) { each = each == size ? smaller : each; });
        std::ranges::replace_if(
            changed,
            [&](const Input &input) {
              return std::holds_alternative<std::string>(input) &&
                     std::get<std::string>(input) == concat(size, " : index");
            },
            concat(smaller, " : index"));
        if (smaller > 0 && smaller < size && adopts(changed))
          return true;
      }
    return false;
  }

  void zero(size_t argument, int64_t first, int64_t end) {
    Inputs inputs = sample().inputs;
    std::get<Seeded>(inputs[argument]).zeroed.emplace_back(first, end);
    if (first == end || adopts(std::move(inputs)) || end - first == 1 || !hasTime())
      return;
    const int64_t middle = std::midpoint(first, end);
    zero(argument, middle, end);
    zero(argument, first, middle);
  }

  Judge &judge_;
  const Judge::ProgramPtr &program_;
  Judgement best_;
  CpuTimer timer_;
  unsigned tries_ = 0;
};

} // namespace

Judgement shrunk(Judge &judge, const Judge::ProgramPtr &program, Judgement differing) {
  return Shrinker(judge, program, std::move(differing)).run();
}

} // namespace irscope::interpreter
