#include "suggest/SuggestionCheck.h"

#include "client/Files.h"
#include "explain/suggestions/Search.h"
#include "input/PassList.h"

#include <QDeadlineTimer>

#include <future>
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

/// How many of the last passes that `changed` ran are the same in `base`.
ptrdiff_t sharedPassesOf(const Recording &base, const Recording &changed) {
  const auto after = passesOf(changed.trace);
  const auto texts = after | std::views::values | std::views::reverse;
  if (base.succeeded()) {
    const auto before = passesOf(base.trace);
    return std::ranges::distance(
        texts.begin(),
        std::ranges::mismatch(texts, before | std::views::values | std::views::reverse).in1);
  }
  // A failed run has not got to its last passes, so only its text has them.
  input::PassList was = input::listPasses(base.origin.pipeline).value_or(input::PassList());
  input::PassList is = input::listPasses(changed.origin.pipeline).value_or(input::PassList());
  ptrdiff_t count = 0;
  for (const std::string_view text : texts) {
    if (was.empty() || is.empty() ||
        input::spell(input::PassList{was.back()}) != input::spell(input::PassList{is.back()}) ||
        text.substr(0, text.find('{')) != is.back().pass.name)
      break;
    was.pop_back();
    is.pop_back();
    ++count;
  }
  return count;
}

/// In one worker, which runs the input only once.
void checkInTurn(std::string_view original, std::span<const SessionToCheck> sessions,
                 const EvaluationRequest &request, const client::WorkerOptions &worker,
                 const std::stop_token &stop, const std::function<void(CheckResult)> &done) {
  const QDeadlineTimer deadline(static_cast<qint64>(request.seconds * 1000));
  size_t next = 0;
  const auto take = [&](CheckResult result) {
    if (result.verdict == CheckVerdict::Unknown && result.sameFrom == 0U &&
        !result.leavesOutFunctions &&
        result.sameThrough >= std::max<StepIndex>(sessions[next].needed, 1))
      result.verdict = CheckVerdict::Same;
    result.verdict = result.ordinaryVerdict();
    ++next;
    done(std::move(result));
  };

  // A worker that ends early takes one candidate with it.
  while (next < sessions.size()) {
    EvaluationRequest rest = request;
    rest.bisects = false;
    rest.mostElements = 0;
    rest.seconds = static_cast<double>(deadline.remainingTime()) / 1000;

    try {
      if (stop.stop_requested() || rest.seconds <= 0)
        take(explain::skippedCheck(stop.stop_requested()));
      else
        client::checkAgainstInput(original, sessions.subspan(next), rest,
                                  {.worker = worker, .stop = stop}, take);
    } catch (const client::UserError &error) {
      take(explain::refusedCheck(error.what()));
    }
  }
}

} // namespace

StepIndex lastStepToCheck(const Recording &base, const Recording &changedRun) {
  const Trace &changed = changedRun.trace;
  const auto after = passesOf(changed);
  const auto lastChanged = std::next(after.rbegin(), sharedPassesOf(base, changedRun));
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
  const size_t half = (sessions.size() + 1) / 2;
  auto secondHalf = std::async(std::launch::async, [&] {
    std::vector<CheckResult> results;
    checkInTurn(original, sessions.subspan(half), request, worker, stop,
                [&](CheckResult result) { results.push_back(std::move(result)); });
    return results;
  });
  size_t next = 0;
  const auto give = [&](CheckResult result) { done(next++, std::move(result)); };
  checkInTurn(original, sessions.first(half), request, worker, stop, give);
  for (CheckResult &result : secondHalf.get())
    give(std::move(result));
}

} // namespace irscope::suggest
