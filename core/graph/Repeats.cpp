#include "graph/Repeats.h"

#include <queue>

namespace irscope::graph {
namespace {

constexpr uint32_t kLongestLayer = 4000;
/// Less is easier to read drawn out.
constexpr uint32_t kLeastSaving = 6;

/// Units in which each has the signature of the one `period` later.
struct Run {
  uint32_t first = 0;
  uint32_t end = 0;
  uint32_t period = 0;

  [[nodiscard]] uint32_t count() const { return (end - first) / period; }
  [[nodiscard]] uint32_t saving() const { return count() ? (count() - 1) * period : 0; }
  bool operator<(const Run &other) const {
    return std::tuple(saving(), other.period, other.first) <
           std::tuple(other.saving(), period, first);
  }
};

class Finder {
public:
  explicit Finder(const Units &units) : units_(units), isTaken_(units.all.size()) {}

  std::vector<Repeat> find() {
    for (uint32_t period = 1; period <= std::min<size_t>(isTaken_.size() / 2, kLongestLayer);
         ++period)
      offerRuns(period);
    while (!runs_.empty()) {
      const Run run = runs_.top();
      runs_.pop();
      if (!splitWhereTaken(run))
        takeIfWiredAlike(aligned(run));
    }
    std::ranges::sort(repeats_, {}, &Repeat::first);
    return std::move(repeats_);
  }

private:
  void offer(const Run &run) {
    if (run.saving() >= kLeastSaving)
      runs_.push(run);
  }

  // Two whole layers hold a multiple of the period, so only those places need a look.
  void offerRuns(uint32_t period) {
    const auto matches = [&](uint32_t at) {
      return at + period < units_.all.size() &&
             units_.all[at].signature == units_.all[at + period].signature;
    };
    for (uint32_t at = 0; at + period < units_.all.size(); at += period) {
      if (!matches(at))
        continue;
      uint32_t first = at;
      uint32_t last = at;
      while (first > 0 && matches(first - 1))
        --first;
      while (matches(last + 1))
        ++last;
      offer({first, last + 1 + period, period});
      at = last - last % period;
    }
  }

  bool splitWhereTaken(const Run &run) {
    uint32_t first = run.first;
    for (uint32_t at = run.first; at < run.end; ++at)
      if (isTaken_[at]) {
        if (at > first)
          offer({first, at, run.period});
        first = at + 1;
      }
    if (first != run.first)
      offer({first, run.end, run.period});
    return first != run.first;
  }

  /// Of the places where its layers could begin, takes the one that the fewest values cross.
  [[nodiscard]] Repeat aligned(const Run &run) const {
    const auto second = units_.crossings.begin() + run.first + run.period;
    const uint32_t slack = (run.end - run.first) % run.period;
    const auto shift = static_cast<uint32_t>(std::min_element(second, second + slack + 1) - second);
    return {run.first + shift, run.period, run.count()};
  }

  [[nodiscard]] std::vector<uint32_t> wiringOf(uint32_t first, uint32_t period) const {
    std::vector<uint32_t> wiring;
    for (uint32_t at = first; at < first + period; ++at)
      for (const uint32_t producer : units_.all[at].producers)
        if (producer >= first)
          wiring.insert(wiring.end(), {producer - first, at - first});
    return wiring;
  }

  void takeIfWiredAlike(const Repeat &repeat) {
    uint32_t first = repeat.first;
    std::vector<uint32_t> wiring = wiringOf(first, repeat.period);
    for (uint32_t at = first + repeat.period; at < repeat.end(); at += repeat.period)
      if (std::vector<uint32_t> next = wiringOf(at, repeat.period); next != wiring) {
        offer({first, at, repeat.period});
        first = at;
        wiring = std::move(next);
      }
    if (first != repeat.first) {
      offer({first, repeat.end(), repeat.period});
      return;
    }
    std::fill(isTaken_.begin() + repeat.first, isTaken_.begin() + repeat.end(), true);
    repeats_.push_back(repeat);
  }

  const Units &units_;
  std::vector<bool> isTaken_;
  std::priority_queue<Run> runs_;
  std::vector<Repeat> repeats_;
};

} // namespace

std::vector<Repeat> repeatsOf(const Units &units) { return Finder(units).find(); }

} // namespace irscope::graph
