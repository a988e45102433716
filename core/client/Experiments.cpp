#include "client/Experiments.h"

#include "client/ReductionCases.h"
#include "explain/exports/TestCases.h"
#include "input/PassList.h"
#include "input/ScheduleFiles.h"
#include <set>

namespace irscope::client {

std::vector<input::Setting> otherSettingsOf(const Recording &recording, const WorkerOptions &worker,
                                            const std::stop_token &stop) {
  const Trace &trace = recording.trace;
  // A pass that has run is spelled with the defaults of its options too.
  std::map<std::string_view, std::string_view> inFull;
  for (const PassId id : trace.passes())
    inFull.emplace(trace.text(trace.pass(id).name), trace.text(trace.pass(id).text));
  const input::Catalog catalog = input::catalogOf(listPasses(worker, stop));
  std::set<input::Setting> settings;
  for (const auto &[anchors, pass] :
       input::listPasses(recording.origin.pipeline).value_or(input::PassList())) {
    const input::Pipeline full =
        input::parsePipeline(inFull[pass.name]).value_or(input::Pipeline());
    std::ranges::copy(input::otherSettingsOf(full.empty() ? pass : full.front(), catalog),
                      std::inserter(settings, settings.end()));
  }
  return {settings.begin(), settings.end()};
}

std::optional<protocol::Enabler> experimentOn(const Recording &recording,
                                              const analysis::PassRun &run, OpId op,
                                              const WorkerOptions &worker,
                                              const std::stop_token &stop) {
  const Snapshot ir(recording.trace, run.start);
  const PassRow &pass = recording.trace.pass(run.id);
  if (exists(op) && !ir.contains(op))
    return std::nullopt;
  input::PassList passes = input::listPasses(recording.origin.pipeline).value_or(input::PassList());
  std::erase_if(
      passes, [](const input::ListedPass &each) { return each.pass.name != input::kPreloadPass; });
  std::ranges::copy(
      input::listPasses(explain::pipelineOf(recording, ir, pass)).value_or(input::PassList()),
      std::back_inserter(passes));
  protocol::Experiment task{recording.origin, caseAt(ir, input::spell(passes), {op}),
                            otherSettingsOf(recording, worker, stop)};
  task.origin.input = {};
  std::erase_if(task.settings, [&](const input::Setting &each) {
    return each.pass != recording.trace.text(pass.name);
  });
  std::optional<protocol::Enabler> found;
  callWorker(
      {worker, std::move(task)},
      {.onReply = protocol::receiverOf([&](const protocol::Enabler &enabler) { found = enabler; }),
       .stop = stop});
  return found;
}

} // namespace irscope::client
