// irscope-reduce makes the many trials that go into a failure: it reduces the input, repairs the
// pipeline, or finds the step that broke the IR. It reads an order on standard input and writes its
// reports as chunks. It is irscope's helper, and not a public interface.

#include "evaluate/check/Evaluate.h"
#include "record/Invalidity.h"
#include "record/Registry.h"
#include "record/Run.h"
#include "session/Exit.h"
#include "session/Reader.h"
#include "session/Trials.h"
#include "trials/Prober.h"
#include "trials/Reducer.h"
#include "tuning/Reduction.h"
#include "tuning/Repair.h"

#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/raw_ostream.h>
#include <mlir/IR/MLIRContext.h>

#include <sys/resource.h>
#include <unistd.h>

namespace irscope::reducer {
namespace {

using session::Exit;

void send(std::string_view bytes) {
  llvm::outs() << bytes;
  llvm::outs().flush();
}

void report(const TrialReport &news) { send(session::encode(news)); }

/// Taking the IR apart would only cost time.
[[noreturn]] void end(Exit exit) { _exit(static_cast<int>(exit)); }

/// Records and checks the case as `irscope record` and `irscope check` would.
bool isWrong(const TrialOrder &order, const TestCase &candidate, double seconds) {
  Recording recording{order.origin};
  recording.origin.input = candidate.input;
  recording.origin.pipeline = candidate.pipeline;
  record::Run run(recording.origin, {});
  recording.outcome = run.record([&](Batch &rows) { recording.trace.append(rows); });
  if (!recording.succeeded() || !tuning::hasGuiltyStep(recording.trace, order.symptom))
    return false;
  EvaluationRequest request = tuning::requestFor(order.entrance);
  request.bisects = false;
  request.seconds = seconds;
  request.dialectPlugins = order.origin.dialectPlugins;
  return tuning::shows(evaluate::check(recording, request), order.symptom, order.entrance);
}

void repair(const TrialOrder &order) {
  trials::Prober prober(order.origin, order.cases.at(0).input);
  tuning::repair(order.cases.front().pipeline, order.symptom.name,
                 {std::bind_front(&trials::Prober::run, &prober),
                  std::bind_front(&trials::Prober::specimenOf, &prober),
                  std::bind_front(&trials::Prober::survey, &prober)},
                 report);
}

void findInvalidStep(const TrialOrder &order) {
  mlir::MLIRContext context(record::registryFor(order.origin),
                            mlir::MLIRContext::Threading::DISABLED);
  context.allowUnregisteredDialects(order.origin.allowUnregisteredDialects);
  report({.invalidFrom =
              record::firstOfInvalidSteps(session::readSession(order.session).trace, context)});
}

void serve(std::string_view input) {
  const std::optional<session::Chunk> chunk = session::ChunkScanner().next(input);
  if (!chunk || chunk->type != session::ChunkType::TrialOrder)
    throw session::FormatError("irscope-reduce got no order");
  const TrialOrder order = session::decodeTrialOrder(chunk->payload());
  rlimit limit{};
  getrlimit(RLIMIT_DATA, &limit);
  limit.rlim_cur = std::min(rlim_t{order.memoryMegabytes} << 20, limit.rlim_cur);
  setrlimit(RLIMIT_DATA, &limit);
  if (order.task == TrialOrder::Task::Reduce)
    trials::reduce(order, std::bind_front(isWrong, std::cref(order)), report);
  else if (order.task == TrialOrder::Task::Repair)
    repair(order);
  else
    findInvalidStep(order);
}

} // namespace
} // namespace irscope::reducer

int main(int count, char ** /*words*/) {
  using namespace irscope;
  if (count > 1 || isatty(STDIN_FILENO)) {
    llvm::errs() << "Helper of irscope. Use `irscope reduce` or `irscope suggest` instead.\n";
    return static_cast<int>(session::Exit::BadInput);
  }
  try {
    reducer::send(session::fileHeader());
    const auto input = llvm::MemoryBuffer::getSTDIN();
    reducer::serve(input ? (*input)->getBuffer() : "");
    reducer::end(session::Exit::Success);
  } catch (const std::exception &error) {
    reducer::send(encode(session::WorkerError{.message = error.what()}));
    reducer::end(session::Exit::BadInput);
  }
}
