#include "jobs/SuggestionCheck.h"

#include "jobs/Files.h"
#include "trace/Text.h"

#include <map>

namespace irscope::jobs {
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

CheckResult checkChange(std::string_view session, StepIndex needed, EvaluationRequest request,
                        const std::stop_token &stop) {
  request.bisects = false;
  request.mostElements = 0;
  CheckResult result{.summary = "Not checked", .method = "none"};
  try {
    result = checkSession(session, std::move(request), {.stop = stop});
  } catch (const UserError &error) {
    result.explanation = concat("It was not run: ", error.what());
  }
  if (result.verdict == CheckVerdict::Unknown &&
      result.sameThrough >= std::max<StepIndex>(needed, 1))
    result.verdict = CheckVerdict::Same;
  return result;
}

} // namespace irscope::jobs
