#include "jobs/WhyNotJob.h"

#include "input/Pipelines.h"
#include "jobs/Files.h"
#include "jobs/RecordJob.h"
#include "session/Reader.h"
#include "trace/Text.h"

namespace irscope::jobs {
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

Request secondRunFor(const Recording &recording, const std::vector<analysis::Encounter> &encounters,
                     const Request &own) {
  const Trace &trace = recording.trace;
  Request request = requestLike(recording.origin, own);
  const Question question = analysis::questionFor(trace, encounters);
  request.question = question.spelled();
  // A pass that another one starts may run after the last that the text names.
  if (std::optional<input::Pipeline> pipeline = input::parsePipeline(request.origin.pipeline);
      pipeline && !exists(trace.pass(encounters.back().run.id).outer) &&
      endWith(*pipeline, question.pass))
    request.origin.pipeline = input::spell(*pipeline);
  return request;
}

} // namespace

explain::WhyNot whyNot(const Recording &recording, OpId op, std::string_view pass,
                       const Request &own, const std::stop_token &stop) {
  const Trace &trace = recording.trace;
  if (const std::vector<std::string> names = explain::passNamesOf(recording);
      std::ranges::find(names, pass) == names.end())
    throw UserError(concat("the session ran no pass '", pass, "'", names.empty() ? "" : "; it has ",
                           joined(names, ", ")));
  const std::vector<analysis::Encounter> encounters = analysis::encountersOf(trace, op, pass);
  if (encounters.empty())
    return explain::whyNot(recording, op, pass, encounters, trace);

  RecordResult second;
  if (recording.hasMlirInput())
    second = record(secondRunFor(recording, encounters, own), {}, stop);
  if (second.session.empty()) {
    const std::string cause =
        concat("the pass cannot be run again: ",
               second.error ? second.error->text() : "the session's input is not MLIR");
    explain::WhyNot answer = explain::whyNot(recording, op, pass, encounters, trace);
    if (!answer.attempts.empty() &&
        answer.attempts.front().source == explain::Attempt::Source::Unknown)
      throw UserError(cause);
    return answer;
  }
  explain::WhyNot answer =
      explain::whyNot(recording, op, pass, encounters, session::readSession(second.session).trace);
  if (second.outcome.status > Status::Failed)
    answer.explanation << " The list may lack something, since the second run ended early: "
                       << second.outcome.message << ".";
  return answer;
}

} // namespace irscope::jobs
