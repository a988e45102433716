#include "driver/Profiler.h"

#include "record/Activity.h"
#include "record/Passes.h"

#include <mlir/Pass/Pass.h>

namespace irscope::record {
namespace {

using namespace mlir;

constexpr std::chrono::microseconds kShortestSpan{20};
constexpr size_t kMostSpans = 200'000;

double secondsOf(std::chrono::duration<double> time) { return time.count(); }

} // namespace

class Profiler::Instrumentation : public PassInstrumentation {
public:
  explicit Instrumentation(Profiler &profiler) : profiler_(profiler) {}

  void runBeforePass(Pass *pass, Operation * /*op*/) override {
    if (!isAdaptor(*pass))
      profiler_.beginPass(*pass);
  }
  void runAfterPass(Pass *pass, Operation * /*op*/) override {
    if (!isAdaptor(*pass))
      profiler_.endPass();
  }
  void runAfterPassFailed(Pass *pass, Operation *op) override { runAfterPass(pass, op); }

private:
  Profiler &profiler_;
};

Profiler::Profiler(PassManager &passes) {
  passes.addInstrumentation(std::make_unique<Instrumentation>(*this));
}

Profiler::Clock::duration Profiler::close(std::vector<Open> &open, const std::string &name,
                                          bool isPass) {
  const Open last = open.back();
  const Clock::duration whole = Clock::now() - last.start;
  open.pop_back();
  if (!open.empty())
    open.back().nested += whole;
  if (isPass || (whole >= kShortestSpan && result_.spans.size() < kMostSpans))
    result_.spans.push_back({name, secondsOf(last.start - start_), secondsOf(whole), isPass});
  return whole - last.nested;
}

void Profiler::beginPass(const Pass &pass) {
  const std::string name = nameOf(pass);
  const size_t index =
      std::ranges::find(result_.passes, name, &CompileTime::Pass::name) - result_.passes.begin();
  if (index == result_.passes.size())
    result_.passes.push_back({name});
  passes_.push_back({index});
}

void Profiler::endPass() {
  CompileTime::Pass &pass = result_.passes[passes_.back().index];
  pass.seconds += secondsOf(close(passes_, pass.name, true));
}

void Profiler::beginAttempt(const Pattern &pattern, Operation *op) {
  const size_t pass = passes_.back().index;
  const auto [known, isNew] = indices_.try_emplace(
      {pass, pattern.getDebugName().data(), op->getName().getAsOpaquePointer()}, patterns_.size());
  if (isNew) {
    const std::string name = shortPatternName(pattern.getDebugName());
    patterns_.push_back({{result_.passes[pass].name,
                          hasOwnName(name) ? name : op->getName().getStringRef().str()}});
  }
  attempts_.push_back({known->second});
}

void Profiler::endAttempt(bool applied) {
  Totals &totals = patterns_[attempts_.back().index];
  totals.time += close(attempts_, totals.figures.name, false);
  ++totals.figures.attempts;
  totals.figures.rewrites += applied ? 1 : 0;
}

CompileTime Profiler::finish() {
  result_.seconds = secondsOf(Clock::now() - start_);
  std::map<std::pair<std::string, std::string>, CompileTime::Pattern> byName;
  for (const auto &[each, time] : patterns_) {
    CompileTime::Pattern &sum =
        byName.try_emplace({each.pass, each.name}, CompileTime::Pattern{each.pass, each.name})
            .first->second;
    sum.seconds += secondsOf(time);
    sum.attempts += each.attempts;
    sum.rewrites += each.rewrites;
  }
  llvm::append_range(result_.patterns, llvm::make_second_range(byName));
  std::ranges::sort(result_.passes, std::greater(), &CompileTime::Pass::seconds);
  std::ranges::sort(result_.patterns, std::greater(), &CompileTime::Pattern::seconds);
  return std::move(result_);
}

} // namespace irscope::record
