#include "analysis/bufferization/Hoists.h"

#include <array>
#include <set>

namespace irscope::analysis {
namespace {

constexpr std::array<std::string_view, 8> kStops = {
    "unknown", "function-entry", "parallel-barrier",  "size-dependency",
    "escapes", "not-a-loop",     "already-dominates", "override"};

} // namespace

std::string_view nameOf(HoistStop stop) {
  return kStops[raw(stop) < kStops.size() ? raw(stop) : 0];
}

std::vector<OpId> crossedBy(const Trace &trace, const HoistRow &hoist) {
  std::vector<OpId> ops;
  if (hoist.moved)
    for (const CrossingRow &row : trace.rowsAt<CrossingRow>(hoist.step))
      if (ops.empty() || ops.back() != row.crossed)
        ops.push_back(row.crossed);
  return ops;
}

bool hadNowhereToGo(const HoistRow &hoist) {
  return !hoist.moved &&
         (hoist.stop == HoistStop::FunctionEntry || hoist.stop == HoistStop::AlreadyDominates);
}

std::vector<HoistRow> notableHoists(const Trace &trace) {
  const auto interest = [](const HoistRow &row) {
    return row.moved ? 0 : hadNowhereToGo(row) ? 2 : 1;
  };
  std::vector<HoistRow> rows;
  // A second pass that finds an allocation where the first left it says nothing new.
  std::set<std::tuple<OpId, HoistStop, OpId>> seen;
  for (int level = 0; level < 3; ++level)
    std::ranges::copy_if(trace.rows<HoistRow>(), std::back_inserter(rows),
                         [&](const HoistRow &row) {
                           return interest(row) == level &&
                                  (seen.emplace(row.op, row.stop, row.to).second || row.moved);
                         });
  return rows;
}

} // namespace irscope::analysis
