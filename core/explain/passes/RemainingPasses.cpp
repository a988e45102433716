#include "explain/passes/RemainingPasses.h"

#include "analysis/passes/PassRuns.h"
#include "explain/exports/TestCases.h"
#include "input/PassList.h"
#include "input/ScheduleFiles.h"

#include <map>

namespace irscope::explain {

std::string pipelineAfter(const Recording &recording, StepIndex step) {
  const Trace &trace = recording.trace;
  const std::optional<input::PassList> whole = input::listPasses(recording.origin.pipeline);
  if (step == 0 || !whole)
    return recording.origin.pipeline;

  // By position. A named pipeline has one for each of its passes.
  std::map<uint32_t, analysis::PassRun> left;
  std::map<uint32_t, analysis::PassRun> preloads;
  for (const analysis::PassRun &run : analysis::passRunsOf(trace))
    if (const PassRow &pass = trace.pass(run.id); exists(run.id) && !exists(pass.outer)) {
      const bool failsHere = !recording.succeeded() && run.end == trace.stepCount();
      if (run.start >= step || ((run.end > step || failsHere) && pass.role != PassRole::Schedule))
        left.try_emplace(pass.position, run);
      else if (trace.text(pass.name) == input::kPreloadPass)
        preloads.try_emplace(pass.position, run);
    }
  if (std::ranges::any_of(left, [&](const auto &each) {
        return trace.pass(each.second.id).role == PassRole::Schedule;
      }))
    left.merge(preloads);

  input::PassList passes;
  for (const analysis::PassRun &run : std::views::values(left))
    std::ranges::copy(
        input::listPasses(pipelineOf(recording, {trace, run.start}, trace.pass(run.id)))
            .value_or(input::PassList()),
        std::back_inserter(passes));
  // The passes behind a failure never ran, so only the text has them.
  if (!recording.succeeded()) {
    const auto failed =
        std::ranges::find(whole->rbegin(), whole->rend(), recording.ending().pass,
                          [](const input::ListedPass &each) { return each.pass.name; });
    if (failed != whole->rend())
      passes.insert(passes.end(), failed.base(), whole->end());
  }
  return input::spell(passes);
}

} // namespace irscope::explain
