#include "jobs/ReducerJob.h"

#include "jobs/Files.h"
#include "session/Chunks.h"
#include "session/Trials.h"
#include "session/WorkerError.h"
#include "trace/Text.h"

namespace irscope::jobs {
namespace {

constexpr double kSecondsToBisect = 120;

QString reducerPath() {
  return qEnvironmentVariable("IRSCOPE_REDUCER",
                              QCoreApplication::applicationDirPath() + "/irscope-reduce");
}

} // namespace

bool runTrials(TrialOrder order, const Request &own, const TrialControl &control) {
  order.origin.dialectPlugins = own.origin.dialectPlugins;
  order.origin.passPlugins = own.origin.passPlugins;
  order.memoryMegabytes = own.limits.memoryMegabytes;
  std::string bytes;
  session::ChunkScanner scanner;
  const auto receive = [&](std::string_view more) {
    bytes += more;
    while (const std::optional<session::Chunk> chunk = scanner.next(bytes))
      if (chunk->type == session::ChunkType::WorkerError)
        throw UserError(session::decodeWorkerError(chunk->payload()).text());
      else if (chunk->type == session::ChunkType::TrialReport)
        control.onReport(session::decodeTrialReport(chunk->payload()));
  };
  const std::string input = session::fileHeader() + session::encode(order);
  const ProcessEnd end = runProcess({.program = reducerPath(),
                                     .input = input,
                                     .onOutput = receive,
                                     .timeout = std::chrono::ceil<std::chrono::milliseconds>(
                                         std::chrono::duration<double>(control.seconds)),
                                     .isWorker = true},
                                    control.stop);
  if (end.cause == ProcessEnd::NotStarted)
    throw UserError(QFileInfo::exists(reducerPath())
                        ? concat("cannot start ", reducerPath().toStdString(), ": ",
                                 end.startError.toStdString())
                        : "this needs irscope-reduce and MLIR 22. Install the package "
                          "irscope-recorder.");
  return end.cause == ProcessEnd::Exited && end.code == 0;
}

StepIndex findInvalidStep(std::string session, const Request &request,
                          const std::stop_token &stop) {
  StepIndex step = 0;
  try {
    runTrials(
        {.task = TrialOrder::Task::FindInvalidStep,
         .origin = {.allowUnregisteredDialects = request.origin.allowUnregisteredDialects},
         .session = std::move(session)},
        request,
        {[&](const TrialReport &report) { step = report.invalidFrom; }, kSecondsToBisect, stop});
  } catch (const UserError &) {
    // The recording is worth keeping without it.
    return 0;
  }
  return step;
}

bool repairPipeline(const Recording &recording, const Request &own, const TrialControl &control) {
  const Origin &origin = recording.origin;
  return runTrials({.task = TrialOrder::Task::Repair,
                    .origin = {.allowUnregisteredDialects = origin.allowUnregisteredDialects},
                    .cases = {{origin.input, origin.pipeline}},
                    .symptom = {.name = recording.ending().opName}},
                   own, control);
}

} // namespace irscope::jobs
