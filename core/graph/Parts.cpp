#include "graph/Parts.h"

#include <map>

namespace irscope::graph {
namespace {

/// Up to this many, units are drawn one by one.
constexpr size_t kFewUnits = 30;
constexpr size_t kLongestChain = 16;
/// A repeat that holds one in so many of the units is never hidden in a stretch.
constexpr size_t kNotableShare = 10;

size_t nodesOf(const std::vector<Part> &parts) {
  size_t nodes = parts.size();
  for (const Part &part : parts)
    nodes += part.kind == Part::Kind::Repeat ? nodesOf(part.parts) : 0;
  return nodes;
}

class Grouper {
public:
  Grouper(const Units &units, size_t mostNodes) : units_(units), mostNodes_(mostNodes) {}

  std::vector<Part> group() {
    const std::vector<Repeat> repeats = repeatsOf(units_);
    size_t drawn = units_.all.size();
    for (const Repeat &repeat : repeats)
      drawn -= repeat.period * (repeat.count - 1);
    makesChains_ = drawn > std::min(kFewUnits, mostNodes_);

    std::vector<Part> parts;
    uint32_t next = 0;
    for (const Repeat &repeat : repeats) {
      std::ranges::move(chained(next, repeat.first), std::back_inserter(parts));
      parts.push_back({Part::Kind::Repeat, repeat.first,
                       bounded(chained(repeat.first, repeat.first + repeat.period)), repeat});
      next = repeat.end();
    }
    std::ranges::move(chained(next, units_.all.size()), std::back_inserter(parts));
    return bounded(std::move(parts));
  }

private:
  struct Chain {
    std::set<uint32_t> units;
    uint32_t head = 0;
    bool isHeavy = false;
    bool isFed = false;
  };

  /// A chain takes in what only prepares its weights, and ends before a heavy op or a join.
  [[nodiscard]] std::vector<Part> chained(uint32_t first, uint32_t end) const {
    std::map<uint32_t, Chain> chains; // By their last unit.
    for (uint32_t at = first; at < end; ++at) {
      const Unit &unit = units_.all[at];
      Chain chain{{at}, at, unit.computation.isHeavy};
      const auto joinable = [&](uint32_t producer) -> Chain * {
        const auto found = chains.find(producer);
        return makesChains_ && !unit.isTerminator && found != chains.end() &&
                       units_.all[producer].consumerCount == 1 &&
                       found->second.units.size() + chain.units.size() <= kLongestChain
                   ? &found->second
                   : nullptr;
      };
      std::vector<uint32_t> others;
      for (const uint32_t producer : unit.producers)
        if (Chain *feeder = joinable(producer);
            feeder && !feeder->isFed && !feeder->isHeavy && unit.producers.size() > 1) {
          chain.units.merge(feeder->units);
          chains.erase(producer);
        } else {
          others.push_back(producer);
        }
      chain.isFed = !others.empty();
      if (Chain *before = others.size() == 1 && !chain.isHeavy ? joinable(others[0]) : nullptr) {
        before->units.merge(chain.units);
        chain = std::move(*before);
        chains.erase(others[0]);
      }
      chains[at] = std::move(chain);
    }
    std::vector<Part> parts;
    for (const auto &[last, chain] : chains) {
      Part &part = parts.emplace_back(Part::Kind::Unit, chain.head);
      if (chain.units.size() == 1)
        continue;
      part.kind = Part::Kind::Chain;
      for (const uint32_t unit : chain.units)
        part.parts.push_back({Part::Kind::Unit, unit});
    }
    return parts;
  }

  [[nodiscard]] bool isNotable(const Part &part) const {
    return part.kind == Part::Kind::Repeat &&
           (part.repeat.end() - part.repeat.first) * kNotableShare >= units_.all.size();
  }

  /// Stretches end where the fewest values cross.
  [[nodiscard]] std::vector<Part> bounded(std::vector<Part> parts) const {
    if (nodesOf(parts) <= mostNodes_ || parts.size() < 4)
      return parts;
    const size_t shortest = std::max<size_t>(2, parts.size() / (mostNodes_ / 2 + 2));
    const auto crossingsAfter = [&](const Part &part) {
      return units_.crossings[std::ranges::max(part.units()) + 1];
    };
    std::vector<Part> stretches;
    for (auto at = parts.begin(); at != parts.end();) {
      const auto limit = std::find_if(at, at + std::min<size_t>(shortest * 3 / 2, parts.end() - at),
                                      [this](const Part &part) { return isNotable(part); });
      const auto end =
          limit - at > static_cast<std::ptrdiff_t>(shortest)
              ? std::ranges::min_element(at + shortest - 1, limit, {}, crossingsAfter) + 1
              : std::max(limit, at + 1);
      std::vector<Part> inner(std::make_move_iterator(at), std::make_move_iterator(end));
      const uint32_t unit = inner.front().unit;
      if (inner.size() == 1 && (inner.front().kind != Part::Kind::Repeat || isNotable(inner[0])))
        stretches.push_back(std::move(inner.front()));
      else
        stretches.push_back({Part::Kind::Stretch, unit, bounded(std::move(inner))});
      at = end;
    }
    return stretches;
  }

  const Units &units_;
  size_t mostNodes_;
  bool makesChains_ = false;
};

} // namespace

std::vector<uint32_t> Part::units() const {
  std::vector<uint32_t> all;
  if (kind == Kind::Unit)
    all.push_back(unit);
  else if (kind == Kind::Repeat)
    for (uint32_t each = repeat.first; each < repeat.end(); ++each)
      all.push_back(each);
  else
    for (const Part &part : parts)
      std::ranges::copy(part.units(), std::back_inserter(all));
  return all;
}

std::vector<Part> partsOf(const Units &units, size_t mostNodes) {
  return Grouper(units, mostNodes).group();
}

} // namespace irscope::graph
