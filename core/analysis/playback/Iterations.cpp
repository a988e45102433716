#include "analysis/playback/Iterations.h"

#include "analysis/provenance/Lineage.h"

namespace irscope::analysis {
namespace {

constexpr int64_t kMostOverlapCells = 256;

bool enters(const ExecutedOp &moment) { return moment.kind == ExecutedOp::Kind::Entered; }

/// The moments that entered what is around `moment`, innermost first.
std::vector<MomentIndex> enteredAround(const Playback &playback, MomentIndex moment) {
  std::vector<MomentIndex> around;
  uint32_t depth = playback.moments[moment].depth;
  for (MomentIndex index = moment + 1; index-- > 0 && depth > 0;)
    if (enters(playback.moments[index]) && playback.moments[index].depth == depth) {
      around.push_back(index);
      --depth;
    }
  return around;
}

/// The moments of all iterations of the loop that `iteration` enters.
std::pair<MomentIndex, MomentIndex> spanOf(const Playback &playback, MomentIndex iteration) {
  const ExecutedOp &entered = playback.moments[iteration];
  const auto isOutside = [&](const ExecutedOp &each) {
    return each.depth < entered.depth ||
           (enters(each) && each.depth == entered.depth && each.op != entered.op);
  };
  MomentIndex first = iteration;
  for (MomentIndex next = iteration; next > 0 && !isOutside(playback.moments[next - 1]); --next)
    if (enters(playback.moments[next - 1]) && playback.moments[next - 1].depth == entered.depth)
      first = next - 1;
  MomentIndex end = iteration;
  while (end < playback.moments.size() && !isOutside(playback.moments[end]))
    ++end;
  return {first, end};
}

/// Loops, outermost first, with the counters of one iteration of each.
struct Position {
  std::vector<OpId> loops; ///< One for each counter.
  Point point;

  void add(const ExecutedOp &entered) {
    loops.insert(loops.end(), entered.point.size(), entered.op);
    point.insert(point.end(), entered.point.begin(), entered.point.end());
  }
};

IterationGrid::Axis axisOf(const Snapshot &ir, OpId loop, uint32_t number) {
  if (!ir.is(loop, FormFlag::Loop))
    return {loop, ValueId::None, number};
  IterationGrid::Axis axis{loop, ir.argument(ir.entry(loop, 0), number), std::nullopt,
                           ir.is(loop, FormFlag::Parallel)};
  for (const LoopRow &row : ir.trace().rows<LoopRow>(0, ir.step()))
    if (follow(ir, row.induction) == axis.counter)
      axis.dimension = row.dimension;
  return axis;
}

bool overlap(const CellRange &a, const CellRange &b) {
  for (int64_t position = 0; position < std::min(a.count(), kMostOverlapCells); ++position)
    if (b.contains(a.cellAt(position)))
      return true;
  return false;
}

} // namespace

std::optional<IterationGrid> gridAt(const Snapshot &ir, const Playback &playback,
                                    MomentIndex moment) {
  constexpr size_t kMostAxes = 12;
  std::vector<MomentIndex> around = enteredAround(playback, moment);
  std::erase_if(around, [&](MomentIndex each) { return playback.moments[each].point.empty(); });
  if (around.empty())
    return std::nullopt;
  Position here;
  for (const MomentIndex each : around | std::views::reverse)
    here.add(playback.moments[each]);

  // The grid is that of the deepest nest that goes on from here, so that it stays in place.
  std::map<std::vector<OpId>, std::map<Point, MomentIndex>> nests;
  std::vector<std::pair<uint32_t, Position>> open;
  std::vector<OpId> chosen = here.loops;
  const auto [first, end] = spanOf(playback, around.back());
  for (MomentIndex index = first; index < end; ++index) {
    const ExecutedOp &each = playback.moments[index];
    while (!open.empty() && open.back().first + (enters(each) ? 0 : -1) >= each.depth)
      open.pop_back();
    if (!enters(each) || each.point.empty())
      continue;
    Position position = open.empty() ? Position() : open.back().second;
    position.add(each);
    if (position.loops.size() > kMostAxes)
      continue;
    nests[position.loops].emplace(position.point, index);
    if (index > moment && position.loops.size() > chosen.size() &&
        std::equal(chosen.begin(), chosen.end(), position.loops.begin()))
      chosen = position.loops;
    open.emplace_back(each.depth, std::move(position));
  }
  // After the last inner iteration nothing deeper follows.
  for (const std::vector<OpId> &loops : std::views::keys(nests))
    if (loops.size() > chosen.size() && std::equal(chosen.begin(), chosen.end(), loops.begin()))
      chosen = loops;

  IterationGrid grid{{}, std::move(nests[chosen]), std::move(here.point)};
  if (grid.points.empty())
    return std::nullopt;
  for (uint32_t index = 0, number = 0; index < chosen.size(); ++index) {
    number = index > 0 && chosen[index] == chosen[index - 1] ? number + 1 : 0;
    std::set<int64_t> values;
    for (const Point &point : std::views::keys(grid.points))
      values.insert(point[index]);
    grid.axes.push_back(axisOf(ir, chosen[index], number));
    grid.axes.back().values.assign(values.begin(), values.end());
  }
  return grid;
}

bool isWithin(const Playback &playback, MomentIndex moment, MomentIndex iteration) {
  return std::ranges::count(enteredAround(playback, moment), iteration) > 0;
}

std::optional<Collision> collisionAt(const Snapshot &ir, const Playback &playback,
                                     MomentIndex moment) {
  const ExecutedOp &now = playback.moments[moment];
  if (std::ranges::none_of(std::span(playback.faults).first(now.faults), [&](const Fault &fault) {
        return fault.kind == FaultKind::Race && (fault.op == now.op || fault.other == now.op);
      }))
    return std::nullopt;
  for (const MomentIndex iteration : enteredAround(playback, moment)) {
    const ExecutedOp &entered = playback.moments[iteration];
    if (!ir.is(entered.op, FormFlag::Parallel) || entered.point.empty())
      continue;
    const MomentIndex first = spanOf(playback, iteration).first;
    const std::span<const MemoryAccess> earlier(
        std::ranges::lower_bound(playback.accesses, first, {}, &MemoryAccess::moment),
        std::ranges::lower_bound(playback.accesses, iteration, {}, &MemoryAccess::moment));
    // An earlier write is the plainer half of a race.
    for (const bool wrote : {true, false})
      for (const MemoryAccess &second : playback.accessesAt(moment))
        for (const MemoryAccess &other : earlier | std::views::reverse)
          if (other.store == second.store && other.writes == wrote && (wrote || second.writes) &&
              overlap(second.cells, other.cells))
            for (const MomentIndex each : enteredAround(playback, other.moment))
              if (playback.moments[each].depth == entered.depth)
                return Collision{entered.op, each, iteration, &other, &second};
  }
  return std::nullopt;
}

} // namespace irscope::analysis
