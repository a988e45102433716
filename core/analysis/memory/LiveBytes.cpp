// Goes from the innermost ops outwards. What outlives a loop is multiplied by its trips, and of
// what outlives a conditional only the largest branch counts.

#include "analysis/memory/LiveBytes.h"

#include <map>
#include <utility>

namespace irscope::analysis {
namespace {

/// What a live range holds from some position on.
struct Stock {
  size_t range = 0;
  Quantity bytes;
  uint32_t from = 0;
  uint32_t until = 0;
  bool pilesUp = true;
};

Quantity times(Quantity bytes, const Quantity &count) { return bytes *= count; }

class Tally {
public:
  Tally(const Snapshot &ir, const Positions &positions, const std::vector<LiveRange> &ranges)
      : ir_(ir), positions_(positions), ranges_(ranges), held_(ranges.size()) {
    result_.spans.resize(ranges.size());
    result_.dynamic.resize(ranges.size());
  }

  LiveBytes run() {
    for (size_t index = 0; index < ranges_.size(); ++index)
      start(index);
    // An op comes before all that it encloses, so the last in the map has none left in it.
    while (!pending_.empty()) {
      const auto node = pending_.extract(std::prev(pending_.end()));
      leave(positions_.opAt(node.key()), node.mapped());
    }
    Occupancy occupancy(positions_.length());
    for (size_t index = 0; index < ranges_.size(); ++index) {
      if (result_.dynamic[index] || held_[index].empty())
        continue;
      for (size_t part = 0; part < held_[index].size(); ++part)
        occupancy.take(result_.spans[index][part], held_[index][part]);
      for (const Positions::Span gap : ranges_[index].gaps)
        occupancy.giveBack(gap, ranges_[index].size.bytes.known);
    }
    result_.staticBytes = occupancy.totals();
    return std::move(result_);
  }

private:
  using Regions = std::map<uint32_t, std::vector<Stock>>;

  [[nodiscard]] bool isStatic(const Stock &stock) const {
    return stock.bytes.exact() && ranges_[stock.range].size.kind == Footprint::Term::Kind::Size;
  }
  [[nodiscard]] Footprint::Term termOf(const Stock &stock) const {
    Footprint::Term term = ranges_[stock.range].size;
    term.bytes = stock.bytes;
    return term;
  }

  void start(size_t index) {
    const LiveRange &range = ranges_[index];
    if (runsOf(ir_, range.op).known == 0)
      return;
    Stock stock{index, range.size.bytes, range.from, range.until, range.pilesUp};
    const uint32_t position = positions_.spanOf(range.op).first;
    if (range.until == LiveRange::kForever && positions_.isInLoopOfBranches(position)) {
      // The branches may have been a loop op, whose trips are known.
      const Quantity runs = runsOf({ir_.trace(), settledAt(ir_.trace(), range.op)}, range.op);
      stock.bytes *= runs.exact() == runsOf(ir_, range.op).exact() ? Quantity{1, {"?"}} : runs;
    }
    place(range.op, stock);
  }

  /// Hands a stock to the op around `op`, under the end of the region that holds `op`.
  void place(OpId op, const Stock &stock) {
    const OpId parent = ir_.parent(op);
    const auto [starts, isNew] = regionStarts_.try_emplace(parent);
    for (uint32_t region = 1; isNew && region < ir_.trace().op(parent).regionCount; ++region)
      for (const OpId first : ir_.ops(ir_.entry(parent, region), 1))
        starts->second.push_back(positions_.spanOf(first).first);
    const auto next = std::ranges::upper_bound(starts->second, positions_.spanOf(op).first);
    const uint32_t end = next == starts->second.end() ? positions_.spanOf(parent).last : *next - 1;
    if (positions_.spanOf(parent).first < positions_.spanOf(op).first)
      pending_[positions_.spanOf(parent).first][end].push_back(stock);
  }

  void hold(const Stock &stock, Positions::Span span) {
    std::optional<Footprint::Term> &dynamic = result_.dynamic[stock.range];
    if (!isStatic(stock) &&
        (!dynamic || dynamic->bytes.unknown.size() <= stock.bytes.unknown.size()))
      dynamic = termOf(stock);
    result_.spans[stock.range].push_back(span);
    held_[stock.range].push_back(stock.bytes.known);
  }

  void leave(OpId op, Regions &regions) {
    const Positions::Span span = positions_.spanOf(op);
    const bool chooses = ir_.is(op, FormFlag::Conditional);
    for (auto &[end, stocks] : regions) {
      for (const Stock &stock : stocks)
        hold(stock, {stock.from, std::min(stock.until, chooses ? end : span.last)});
      if (ir_.is(op, FormFlag::Loop))
        repeat(op, stocks);
      std::erase_if(stocks, [&](const Stock &stock) { return stock.until <= span.last; });
    }
    for (Stock &stock : chooses ? largestOf(regions) : allOf(regions)) {
      stock.from = span.last + 1;
      if (span.first > 0)
        place(op, stock);
      else if (isStatic(stock))
        result_.leftBehind.add(stock.bytes);
      else
        result_.leftBehind.unknown.push_back(termOf(stock));
    }
  }

  /// Adds what earlier iterations hold during the last.
  void repeat(OpId loop, std::vector<Stock> &stocks) {
    if (mostTripsOf(ir_, loop).value_or(2) < 2)
      return;
    const Positions::Span span = positions_.spanOf(loop);
    const Quantity trips = tripsOf(ir_, loop);
    const Quantity earlier = trips.exact() ? Quantity{trips.known - 1} : trips;
    std::vector<Stock> lost;
    for (Stock &stock : stocks) {
      const auto &recycled = ranges_[stock.range].recycled;
      const auto free = std::ranges::find(recycled, loop, &std::pair<OpId, uint32_t>::first);
      if (ranges_[stock.range].isOnStack && stock.until > span.last) {
        hold({stock.range, times(stock.bytes, earlier)}, {span.first + 1, span.last});
        stock.bytes *= trips;
      } else if (stock.until != LiveRange::kForever && free != recycled.end()) {
        hold(stock, {span.first + 1, free->second});
      } else if (stock.until == LiveRange::kForever || (stock.until > span.last && stock.pilesUp)) {
        const Stock before{stock.range, times(stock.bytes, earlier), 0, LiveRange::kForever};
        hold(before, {span.first + 1, span.last});
        if (stock.until == LiveRange::kForever)
          stock.bytes *= trips;
        else
          lost.push_back(before);
      }
    }
    stocks.insert(stocks.end(), lost.begin(), lost.end());
  }

  static std::vector<Stock> allOf(const Regions &regions) {
    std::vector<Stock> all;
    for (const auto &[end, stocks] : regions)
      all.insert(all.end(), stocks.begin(), stocks.end());
    return all;
  }

  /// Stocks that add up, at each later position, to those of the branch that has most there.
  [[nodiscard]] std::vector<Stock> largestOf(const Regions &regions) const {
    std::multimap<uint32_t, std::pair<uint32_t, Stock>, std::greater<>> byEnd;
    for (const auto &[end, stocks] : regions)
      for (const Stock &stock : stocks)
        byEnd.emplace(stock.until, std::pair(end, stock));
    std::vector<Stock> kept;
    std::map<uint32_t, uint64_t> sums;
    uint64_t largest = 0;
    for (auto &[until, entry] : byEnd) {
      auto &[region, stock] = entry;
      // Only some iterations may take this branch, and then the buffer is made only once.
      stock.pilesUp = false;
      if (isStatic(stock)) {
        const uint64_t sum = sums[region] = saturatingSum(sums[region], stock.bytes.known);
        if (sum <= largest)
          continue;
        stock.bytes.known = sum - std::exchange(largest, sum);
      }
      kept.push_back(stock);
    }
    return kept;
  }

  const Snapshot &ir_;
  const Positions &positions_;
  const std::vector<LiveRange> &ranges_;
  /// By the position of the op that the stocks have yet to leave.
  std::map<uint32_t, Regions> pending_;
  /// Where each region of an op begins, but for the first.
  std::unordered_map<OpId, std::vector<uint32_t>> regionStarts_;
  /// The bytes of each of a live range's spans.
  std::vector<std::vector<uint64_t>> held_;
  LiveBytes result_;
};

} // namespace

LiveBytes liveBytesOf(const Snapshot &ir, const Positions &positions,
                      const std::vector<LiveRange> &ranges) {
  return Tally(ir, positions, ranges).run();
}

} // namespace irscope::analysis
