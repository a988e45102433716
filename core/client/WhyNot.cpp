#include "client/WhyNot.h"

#include "client/Files.h"
#include "client/Record.h"
#include "explain/passes/Failure.h"
#include "input/Pipelines.h"
#include "support/Text.h"

namespace irscope::client {
namespace {

/// Drops what comes after the last `pass`, and says whether there is one.
bool endWith(input::Pipeline &pipeline, std::string_view pass) {
  for (size_t size = pipeline.size(); size > 0; --size)
    if (input::PipelineEntry &entry = pipeline[size - 1];
        entry.nests ? endWith(entry.inner, pass) : entry.name == pass) {
      pipeline.resize(size);
      return true;
    }
  return false;
}

RecordRequest secondRunFor(const Recording &recording,
                           const std::vector<analysis::Encounter> &encounters) {
  const Trace &trace = recording.trace;
  RecordRequest request = requestLike(recording.origin);
  const Question question = analysis::questionFor(trace, encounters);
  request.question = question;
  // A pass that another one starts may run after the last that the text names.
  if (std::optional<input::Pipeline> pipeline = input::parsePipeline(request.origin.pipeline);
      pipeline && !exists(trace.pass(encounters.back().run.id).outer) &&
      endWith(*pipeline, question.pass))
    request.origin.pipeline = input::spell(*pipeline);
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
  if (encounters.empty())
    return explain::whyNot(recording, op, pass, encounters, trace);

  // The recording itself holds some reasons, such as those of hoists and of failed conversions.
  explain::WhyNot recorded = explain::whyNot(recording, op, pass, encounters, trace);
  const bool needsSecondRun = !recorded.attempts.empty() &&
                              recorded.attempts.front().source == explain::Attempt::Source::Unknown;
  Recording second;
  try {
    if (!recording.hasMlirInput())
      throw CannotRunAgain("the session's input is not MLIR");
    second = recordAgain(recording, secondRunFor(recording, encounters), worker, stop);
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
  return answer;
}

} // namespace irscope::client
