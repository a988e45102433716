#include "client/Profile.h"

#include "client/Record.h"
#include "explain/passes/Failure.h"
#include "suggest/Suggest.h"

namespace irscope::suggest {

void holdSchedule(const std::string &schedule, Origin &origin) {
  if (schedule.empty())
    return;
  std::erase_if(origin.schedules,
                [](const ScheduleFile &file) { return file.path == protocol::kSuggestedSchedule; });
  origin.schedules.push_back({std::string(protocol::kSuggestedSchedule), schedule});
}

client::RecordRequest requestFor(const Suggestion &suggestion, const Origin &origin) {
  client::RecordRequest request = client::requestLike(origin);
  request.origin.pipeline = suggestion.pipeline;
  if (suggestion.input)
    request.origin.input = *suggestion.input;
  holdSchedule(suggestion.schedule, request.origin);
  return request;
}

RunTime runTimeOf(const Suggestion &suggestion, const Origin &origin,
                  const client::WorkerOptions &worker, const std::stop_token &stop) {
  const client::RecordResult run =
      client::record(requestFor(suggestion, origin), worker, {.stop = stop});
  if (run.wasAborted())
    throw client::CannotRunAgain(explain::whyAborted(run), origin, worker);
  return client::runTimeOf({.session = std::string_view(run.session), .findsShares = false}, worker,
                           stop);
}

} // namespace irscope::suggest
