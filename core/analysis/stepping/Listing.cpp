#include "analysis/stepping/Listing.h"

#include "trace/Changes.h"

#include <unordered_map>
#include <unordered_set>
#include <utility>

namespace irscope::analysis {
namespace {

constexpr size_t kRevealed = 60;
constexpr size_t kShortBlock = 40;
constexpr size_t kFewFunctions = 3;

/// Which ops of each block to show. It is the same for both sides, so that their gaps agree.
class Plan {
public:
  struct Item {
    Stay stay;
    bool isGap = false;
  };

  Plan(const Snapshot &before, const Snapshot &after, const Changes &changes,
       const ListingOptions &options)
      : trace_(before.trace()), from_(before.step()), to_(after.step()), options_(options) {
    for (const Snapshot &ir : {before, after}) {
      for (const OpId op : changes.all())
        focusOn(ir, op, options.context);
      for (const OpId op : options.focus)
        focusOn(ir, op, options.context);
      for (const OpId op : options.revealed)
        focusOn(ir, op, kRevealed);
    }
  }

  [[nodiscard]] bool folds(const Snapshot &ir, OpId op) {
    if (const auto chosen = options_.folded.find(op); chosen != options_.folded.end())
      return chosen->second;
    return !options_.showsAll && !focused_.contains(op) && ir.is(op, FormFlag::Function) &&
           exists(ir.entry(op, 0)) && (hasFunctionInFocus_ || ++opened_[ir.step()] > kFewFunctions);
  }

  const std::vector<Item> &itemsOf(BlockId block) {
    const auto [entry, isNew] = items_.try_emplace(block);
    if (isNew)
      entry->second = choose(block);
    return entry->second;
  }

private:
  void focusOn(const Snapshot &ir, OpId op, size_t radius) {
    for (unsigned depth = 0; ir.contains(op) && op != OpId::Root && depth < kMaxDepth; ++depth) {
      const Stay stay = trace_.stayOf(op, ir.step());
      size_t &known = centres_[stay.block][stay];
      if (std::exchange(known, std::max(known, radius)))
        return;
      focused_.insert(op);
      hasFunctionInFocus_ |= ir.is(op, FormFlag::Function);
      op = ir.parent(op);
      radius = options_.context;
    }
  }

  struct InOrder {
    bool operator()(const Stay &first, const Stay &second) const {
      return first.order < second.order;
    }
  };
  /// The stays to show, each with how many of its neighbours.
  using Centres = std::map<Stay, size_t, InOrder>;

  [[nodiscard]] Stay next(const Stay &stay, Direction direction = Direction::Forward) const {
    return trace_.nextStay(stay.id, direction, from_, to_);
  }

  std::vector<Item> choose(BlockId block) {
    const Stay head = trace_.firstStay(block, from_, to_);
    std::vector<Item> items;
    Stay stay = head;
    for (; exists(stay.id) && (options_.showsAll || items.size() < kShortBlock); stay = next(stay))
      items.push_back({stay});
    if (!exists(stay.id))
      return items;

    Centres &centres = centres_[block];
    if (centres.empty())
      centres[head] = kShortBlock;
    std::set<Stay, InOrder> chosen;
    for (const auto &[centre, radius] : centres)
      for (const Direction direction : {Direction::Backward, Direction::Forward}) {
        Stay at = centre;
        for (size_t count = 0; exists(at.id) && count <= radius; ++count) {
          chosen.insert(at);
          at = next(at, direction);
          if (const auto other = centres.find(at);
              other != centres.end() && other->second >= radius)
            break;
        }
      }
    items.clear();
    Stay expected = head;
    for (const Stay &each : chosen) {
      if (each.id != expected.id)
        items.push_back(
            {expected.id == head.id ? next(each, Direction::Backward) : expected, true});
      items.push_back({each});
      expected = next(each);
    }
    if (exists(expected.id))
      items.push_back({expected, true});
    return items;
  }

  const Trace &trace_;
  StepIndex from_;
  StepIndex to_;
  const ListingOptions &options_;
  std::unordered_map<BlockId, Centres> centres_;
  std::unordered_set<OpId> focused_;
  bool hasFunctionInFocus_ = false;
  std::map<StepIndex, size_t> opened_;
  std::unordered_map<BlockId, std::vector<Item>> items_;
};

using LineKey = std::tuple<Stay::Id, BlockId, uint32_t, bool>;

class SideWriter : public LineVisitor {
public:
  SideWriter(const Snapshot &ir, Plan &plan) : ir_(ir), plan_(plan) {}

  void line(const Line &line) override {
    cells.push_back({line});
    keys.emplace_back(ir_.trace().stayOf(line.op, ir_.step()).id, line.label, line.part, false);
  }

  void body(const Snapshot & /*ir*/, BlockId block, uint32_t depth,
            const std::function<void(OpId)> &visit) override {
    for (const Plan::Item &item : plan_.itemsOf(block)) {
      const OpId op = item.stay.op;
      if (item.isGap) {
        cells.push_back({.line = {op, BlockId::None, 0, depth}, .isGap = true});
        keys.emplace_back(item.stay.id, BlockId::None, 0, true);
      } else if (item.stay.covers(ir_.step())) {
        visit(op);
      }
    }
  }

  bool collapses(OpId op) override {
    return cells.back().isFolded = !ir_.is(op, FormFlag::HidesBody) && plan_.folds(ir_, op);
  }

  std::vector<Cell> cells;
  std::vector<LineKey> keys;

private:
  const Snapshot &ir_;
  Plan &plan_;
};

/// Two long attributes may differ only in the part that their spans leave out.
bool isSame(const Span &first, const Span &second) {
  return first.text == second.text && (first.kind != SpanKind::Attribute ||
                                       second.kind != SpanKind::Attribute || first.id == second.id);
}

bool readsAlike(const Snapshot &before, const Snapshot &after, const Line &line) {
  constexpr size_t kLimit = 4096;
  return std::ranges::equal(spansOf(before, line, kLimit), spansOf(after, line, kLimit), isSame);
}

} // namespace

std::string_view signOf(Mark mark) {
  constexpr std::array kSigns = {"", "+", "−", "~", "↑"};
  return kSigns.at(static_cast<size_t>(mark));
}

std::vector<Row> listingOf(const Trace &trace, StepIndex from, StepIndex to,
                           const ListingOptions &options) {
  if (!trace.hasInput())
    return {};
  const Snapshot before(trace, from);
  const Snapshot after(trace, to);
  const Changes changes = options.isBrief ? Changes() : changesBetween(trace, from, to);
  Plan plan(before, after, changes, options);
  SideWriter left(before, plan);
  SideWriter right(after, plan);
  visitLines(before, OpId::Root, 0, left);
  if (from == to) {
    right.cells = left.cells;
    right.keys = left.keys;
  } else {
    visitLines(after, OpId::Root, 0, right);
  }

  std::map<LineKey, size_t> rightPlaces;
  for (size_t index = 0; index < right.keys.size(); ++index)
    rightPlaces.emplace(right.keys[index], index);
  const auto alone = [](Cell cell, const Snapshot &other, Mark mark) {
    if (!cell.isGap)
      cell.mark = other.contains(cell.line.op) && !exists(cell.line.label) ? Mark::Moved : mark;
    return cell;
  };

  std::vector<Row> rows;
  size_t taken = 0;
  size_t runStart = 0;
  // What went and what came in one place stand side by side.
  const auto takeRightUpTo = [&](size_t end) {
    for (size_t row = runStart; taken < end; ++taken, ++row) {
      if (row == rows.size())
        rows.emplace_back();
      rows[row].after = alone(right.cells[taken], before, Mark::Inserted);
    }
  };
  for (size_t index = 0; index < left.cells.size(); ++index) {
    const auto match = rightPlaces.find(left.keys[index]);
    if (match == rightPlaces.end() || match->second < taken) {
      rows.push_back({alone(left.cells[index], after, Mark::Erased), std::nullopt});
      continue;
    }
    takeRightUpTo(match->second);
    Cell old = left.cells[index];
    Cell now = right.cells[taken++];
    if (!now.isGap &&
        (options.isBrief || std::ranges::binary_search(changes.modified, now.line.op)) &&
        !readsAlike(before, after, now.line))
      old.mark = now.mark = Mark::Modified;
    rows.push_back({old, now});
    runStart = rows.size();
  }
  takeRightUpTo(right.cells.size());
  return rows;
}

std::vector<Row> unified(const std::vector<Row> &rows) {
  std::vector<Row> all;
  std::vector<Row> come;
  const auto flush = [&] { std::ranges::move(std::exchange(come, {}), std::back_inserter(all)); };
  for (const Row &row : rows) {
    if (row.before && row.after &&
        (row.after->mark == Mark::None || row.after->mark == Mark::Modified) &&
        row.before->mark == row.after->mark) {
      flush();
      all.push_back(row);
      continue;
    }
    if (std::optional<Cell> gone = row.before) {
      gone->mark = gone->isGap ? Mark::None : Mark::Erased;
      all.push_back({gone, std::nullopt});
    }
    if (row.after)
      come.push_back({std::nullopt, row.after});
  }
  flush();
  return all;
}

std::vector<Row> foldedBetween(const std::vector<Row> &rows, const std::vector<bool> &matters,
                               size_t context) {
  std::vector<Row> kept;
  std::optional<size_t> last;
  for (size_t index = 0; index < rows.size(); ++index) {
    if (matters[index]) {
      // A gap for one row would save nothing.
      if (const size_t between = last ? index - *last - 1 : 0; between > 2 * context + 1) {
        const auto first = kept.end() - static_cast<ptrdiff_t>(between - context);
        const Line &line = (first->after ? first->after : first->before).value().line;
        const Cell gap{.line = {line.op, BlockId::None, 0, line.depth}, .isGap = true};
        *first = {gap, gap};
        kept.erase(first + 1, kept.end() - static_cast<ptrdiff_t>(context));
      }
      last = index;
    }
    kept.push_back(rows[index]);
  }
  return kept;
}

std::vector<bool> changedSpans(const std::vector<Span> &own, const std::vector<Span> &other) {
  constexpr size_t kLargestTable = 1 << 16;
  std::vector<bool> changed(own.size(), true);
  if (own.size() * other.size() > kLargestTable) {
    for (size_t index = 0; index < std::min(own.size(), other.size()); ++index)
      changed[index] = !isSame(own[index], other[index]);
    return changed;
  }
  // The lengths of the longest common subsequences of all pairs of tails.
  const size_t width = other.size() + 1;
  std::vector<uint16_t> common((own.size() + 1) * width);
  for (size_t i = own.size(); i-- > 0;)
    for (size_t j = other.size(); j-- > 0;)
      common[i * width + j] = isSame(own[i], other[j]) ? common[(i + 1) * width + j + 1] + 1
                                                       : std::max(common[(i + 1) * width + j],
                                                                  common[i * width + j + 1]);
  for (size_t i = 0, j = 0; i < own.size() && j < other.size();) {
    if (isSame(own[i], other[j])) {
      changed[i++] = false;
      ++j;
    } else {
      ++(common[(i + 1) * width + j] >= common[i * width + j + 1] ? i : j);
    }
  }
  return changed;
}

} // namespace irscope::analysis
