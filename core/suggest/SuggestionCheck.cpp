#include "suggest/SuggestionCheck.h"

#include "client/Files.h"
#include "explain/suggestions/Search.h"

#include <QDeadlineTimer>

#include <map>

namespace irscope::suggest {
namespace {

/// By their place in the pipeline.
std::map<uint32_t, std::string_view> passesOf(const Trace &trace) {
  std::map<uint32_t, std::string_view> passes;
  for (uint32_t id = 1; id <= trace.passCount(); ++id)
    passes.emplace(trace.pass(PassId{id}).position, trace.text(trace.pass(PassId{id}).text));
  return passes;
}

} // namespace

StepIndex lastStepToCheck(const Trace &base, const Trace &changed) {
  const auto before = passesOf(base);
  const auto after = passesOf(changed);
  const auto lastChanged =
      std::ranges::mismatch(after.rbegin(), after.rend(), before.rbegin(), before.rend(),
                            [](const auto &a, const auto &b) { return a.second == b.second; })
          .in1;
  StepIndex last = changed.stepCount();
  for (; last > 0; --last) {
    const StepRow &step = changed.step(last);
    if (step.kind == StepKind::Bufferize ||
        (lastChanged != after.rend() && changed.pass(step.pass).position <= lastChanged->first))
      break;
  }
  return last;
}

void checkChanges(std::string_view original, std::span<const SessionToCheck> sessions,
                  const EvaluationRequest &request, const client::WorkerOptions &worker,
                  const std::stop_token &stop,
                  const std::function<void(size_t, CheckResult)> &done) {
  const QDeadlineTimer deadline(static_cast<qint64>(request.seconds * 1000));
  size_t next = 0;
  const auto take = [&](CheckResult result) {
    if (result.verdict == CheckVerdict::Unknown && result.sameFrom == 0U &&
        !result.leavesOutFunctions &&
        result.sameThrough >= std::max<StepIndex>(sessions[next].needed, 1))
      result.verdict = CheckVerdict::Same;
    result.verdict = result.ordinaryVerdict();
    done(next++, std::move(result));
  };

  // A worker that ends early takes one candidate with it.
  while (next < sessions.size()) {
    EvaluationRequest rest = request;
    rest.bisects = false;
    rest.mostElements = 0;
    rest.seconds = static_cast<double>(deadline.remainingTime()) / 1000;
    std::vector<std::string_view> unchecked;
    for (const SessionToCheck &each : sessions.subspan(next))
      unchecked.push_back(each.session);
    try {
      if (stop.stop_requested() || rest.seconds <= 0)
        take(explain::skippedCheck(stop.stop_requested()));
      else
        client::checkAgainstInput(original, unchecked, rest, {.worker = worker, .stop = stop},
                                  take);
    } catch (const client::UserError &error) {
      take(explain::refusedCheck(error.what()));
    }
  }
}

} // namespace irscope::suggest
