#include "client/WhyNot.h"

#include "client/Experiments.h"
#include "client/Files.h"
#include "client/Record.h"
#include "explain/passes/Failure.h"
#include "support/Text.h"

namespace irscope::client {
namespace {

RecordRequest secondRunFor(const Recording &recording,
                           const std::vector<analysis::Encounter> &encounters) {
  RecordRequest request = requestThrough(recording, encounters.back().run.id);
  request.question = analysis::questionFor(recording.trace, encounters);
  return request;
}

} // namespace

explain::WhyNot whyNot(const Recording &recording, OpId op, std::string_view pass,
                       const WorkerOptions &worker, const std::stop_token &stop) {
  const Trace &trace = recording.trace;
  if (const std::vector<std::string> names = explain::passNamesOf(recording);
      std::ranges::find(names, pass) == names.end())
    throw UserError(concat("the session ran no pass '", pass, "'", names.empty() ? "" : "; it has ",
                           joined(names, ", ")));
  const std::vector<analysis::Encounter> encounters = analysis::encountersOf(trace, op, pass);

  // The recording itself holds some reasons, such as those of hoists and of failed conversions.
  explain::WhyNot recorded = explain::whyNot(recording, op, pass, encounters, trace);
  if (encounters.empty())
    return recorded;
  const bool needsSecondRun = !recorded.attempts.empty() &&
                              recorded.attempts.front().source == explain::Attempt::Source::Unknown;
  Recording second;
  try {
    requireMlirInput(recording.origin);
    second = recordAgain(recording, secondRunFor(recording, encounters), worker, {.stop = stop});
  } catch (const CannotRunAgain &) {
    if (needsSecondRun)
      throw;
    return recorded;
  }
  if (!second.trace.hasInput())
    throw CannotRunAgain(explain::describeAbort(second.ending()));
  explain::WhyNot answer = explain::whyNot(recording, op, pass, encounters, second.trace);
  if (second.ending().status > Status::Failed)
    answer.explanation << explain::incompleteAttempts(second.ending());
  else if (const auto &[run, met] = encounters.back(); answer.needsExperiment)
    if (const std::optional<protocol::Enabler> enabler =
            experimentOn(recording, run, met, worker, stop))
      explain::addEnabler(*enabler, pass, answer);
  return answer;
}

} // namespace irscope::client
