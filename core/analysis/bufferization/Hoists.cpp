#include "analysis/bufferization/Hoists.h"

#include <array>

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

} // namespace irscope::analysis
