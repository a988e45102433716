#include "client/Profile.h"

#include "client/Record.h"
#include "explain/passes/Failure.h"

namespace irscope::client {

CompileTime compileTimeOf(const Origin &origin, const Outcome &recorded,
                          const WorkerOptions &worker, const std::stop_token &stop) {
  requireMlirInput(origin);
  if (recorded.status > Status::Failed)
    throw UserError("the run did not come to its end, so it cannot be timed");
  std::optional<CompileTime> time;
  const protocol::Finished end =
      callWorker({worker, protocol::Profile{origin}},
                 {.onReply = protocol::receiverOf([&](const CompileTime &taken) { time = taken; }),
                  .stop = stop});
  if (!time)
    throw CannotRunAgain(explain::whyAborted(end), origin, worker);
  if (recorded.status == Status::Ok)
    requireNoDenial({.status = Status::Failed, .denial = end.outcome.denial});
  return *time;
}

RunTime runTimeOf(const protocol::Time &task, WorkerOptions worker, const std::stop_token &stop) {
  worker.limits.memoryMegabytes = task.request.memoryMegabytes;
  std::optional<RunTime> time;
  const protocol::Finished end = callWorker(
      {std::move(worker), task},
      {.onReply = protocol::receiverOf([&](const RunTime &taken) { time = taken; }), .stop = stop});
  if (!time)
    throw UserError(explain::whyAborted(end));
  return *time;
}

} // namespace irscope::client
