#include "query/Hoists.h"

#include "trace/Snapshot.h"

#include <array>

#include <set>

namespace irscope::query {
namespace {

constexpr std::array<std::string_view, 7> kStops = {
    "unknown", "function-entry", "parallel-barrier", "size-dependency",
    "escapes", "not-a-loop",     "already-dominates"};

Sentence obstacle(const Trace &trace, const HoistRow &hoist) {
  const Namer name(trace);
  const Snapshot ir(trace, hoist.step);
  Sentence sentence;
  switch (hoist.stop) {
  case HoistStop::FunctionEntry:
    return sentence << "at the entry of " << name.symbol(hoist.to)
                    << ", where nothing is left to leave";
  case HoistStop::ParallelBarrier:
    return sentence << "in " << name(hoist.to) << ", whose iterations run in parallel and each need"
                    << " their own buffer";
  case HoistStop::SizeDependency:
    return sentence << "in " << name(hoist.to)
                    << (ir.isShaped(hoist.value) ? ", because it is made from "
                                                 : ", because its size depends on ")
                    << name(hoist.value) << ", which is defined there";
  case HoistStop::Escapes:
    sentence << "in " << name(hoist.to) << ", because it outlives its iteration";
    return exists(hoist.value) ? sentence << " as " << name(hoist.value) : sentence;
  case HoistStop::NotALoop:
    if (ir.is(hoist.to, FormFlag::Function))
      return sentence << "in its block of " << name.symbol(hoist.to) << ", which is in no loop op";
    return sentence << "in " << name(hoist.to) << ", which is not a loop that this pass can leave";
  case HoistStop::AlreadyDominates:
    return sentence << "in "
                    << (ir.is(hoist.to, FormFlag::Function) ? name.symbol(hoist.to)
                                                            : name(hoist.to))
                    << ", where its block dominates every use of it and its aliases";
  default:
    return sentence << "in " << name(hoist.to) << " for an unknown reason";
  }
}

} // namespace

std::string_view nameOf(HoistStop stop) {
  return kStops[raw(stop) < kStops.size() ? raw(stop) : 0];
}

std::vector<OpId> crossedBy(const Trace &trace, const HoistRow &hoist) {
  std::vector<OpId> ops;
  if (hoist.moved)
    for (const CrossingRow &row : trace.at(&Batch::crossings, hoist.step))
      if (ops.empty() || ops.back() != row.crossed)
        ops.push_back(row.crossed);
  return ops;
}

Sentence explain(const Trace &trace, const HoistRow &hoist) {
  const Namer name(trace);
  std::vector<Sentence::Piece> crossed;
  for (const OpId op : crossedBy(trace, hoist))
    crossed.push_back(name(op));
  Sentence sentence;
  sentence << name(trace.result(hoist.op, 0));
  if (!hoist.moved)
    sentence << " stays ";
  else if (crossed.empty())
    sentence << " moves up to a dominating block and stops ";
  else
    sentence << " leaves " << listed(crossed) << " and stops ";
  return sentence << obstacle(trace, hoist) << ".";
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
  std::set<std::tuple<OpId, HoistStop, OpId>> told;
  for (int level = 0; level < 3; ++level)
    std::ranges::copy_if(trace.all(&Batch::hoists), std::back_inserter(rows),
                         [&](const HoistRow &row) {
                           return interest(row) == level &&
                                  (told.emplace(row.op, row.stop, row.to).second || row.moved);
                         });
  return rows;
}

} // namespace irscope::query
