#include "analysis/memory/Totals.h"

#include "analysis/memory/Memory.h"
#include "trace/Inference.h"

#include <set>

namespace irscope::analysis {
namespace {

constexpr size_t kMostSamples = 200;
constexpr size_t kFewestSamples = 6;
constexpr size_t kSampledOps = 1'500'000;

/// A lowered copy still counts. So in a log, which shows no more of a pass than its dumps, the ops
/// of all earlier dumps matter too.
bool hidesCosts(const Snapshot &ir, const Counts &found) {
  const Trace &trace = ir.trace();
  if (std::ranges::none_of(trace.forms(),
                           [&](FormId id) { return trace.form(id).has(FormFlag::Opaque); }))
    return false;
  const bool foundNone = found.copies + found.allocations == 0;
  const bool isLog = isFromLog(trace);
  bool hasOpaque = false;
  for (const OpId op : trace.opsBorn(0, ir.step())) {
    const FormRow &form = ir.form(op);
    const bool isScanned = !form.has(FormFlag::Generic);
    if (isLog && form.has(FormFlag::Opaque) && (foundNone || (isScanned && ir.contains(op))))
      return true;
    if (isLog || op == OpId::Root || form.has(FormFlag::Function) || form.has(FormFlag::Returns))
      continue;
    if (!form.has(FormFlag::Opaque))
      return false;
    hasOpaque = true;
  }
  return hasOpaque;
}

Totals totalsOf(const Snapshot &ir, const std::vector<Site> &sites) {
  const Trace &trace = ir.trace();
  Totals totals{countsOf(ir, sites)};
  for (const Site &site : sites)
    if (site.countsAt(ir.step()) && copies(site.kind))
      totals.copied.add(
          bytesOf({trace, std::min(ir.step(), trace.erasedAt(site.op) - 1)}, site.op));
  Memory memory(ir);
  totals.peak = memory.highest(&FunctionMemory::peak);
  totals.leastPeak = memory.highest(&FunctionMemory::leastPeak);
  return totals;
}

} // namespace

Counts countsOf(const Snapshot &ir, const std::vector<Site> &sites) {
  Counts counts;
  for (const Site &site : sites)
    if (site.countsAt(ir.step())) {
      counts.copies += copies(site.kind) ? 1 : 0;
      counts.allocations += allocates(site.kind) ? 1 : 0;
    }
  counts.areKnown = !hidesCosts(ir, counts);
  return counts;
}

Totals totalsOf(const Snapshot &ir) { return totalsOf(ir, sitesOf(ir.trace())); }

std::vector<CostSample> costCurve(const Trace &trace) {
  const std::vector<Site> sites = sitesOf(trace);
  std::set<StepIndex> changes{0, trace.stepCount()};
  for (const Site &site : sites)
    if (site.kind != EntryKind::Cast)
      changes.insert({site.from, std::min(site.until, trace.stepCount())});
  for (const OpId op : trace.opsBorn(1))
    if (const FormRow &form = trace.form(trace.bestForm(op));
        form.has(FormFlag::AllocatesTensor) || form.has(FormFlag::Frees))
      changes.insert({trace.bornAt(op), std::min(trace.erasedAt(op), trace.stepCount())});
  const std::vector<StepIndex> steps(changes.begin(), changes.end());
  const size_t count =
      std::min(steps.size(), std::clamp<size_t>(kSampledOps / (trace.opCount() + 1), kFewestSamples,
                                                kMostSamples));
  std::vector<CostSample> samples;
  for (size_t index = 0; index < count; ++index) {
    const StepIndex step = steps[count > 1 ? index * (steps.size() - 1) / (count - 1) : 0];
    samples.push_back({step, totalsOf(Snapshot(trace, step), sites)});
  }
  return samples;
}

} // namespace irscope::analysis
