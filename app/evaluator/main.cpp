// irscope-evaluate reads a request with its sessions on standard input, and writes its progress and
// its results as chunks. It is irscope's helper, and not a public interface.

#include "evaluate/check/Evaluate.h"
#include "evaluate/play/Play.h"
#include "session/Evaluations.h"
#include "session/Exit.h"
#include "session/Playbacks.h"
#include "session/Reader.h"
#include "session/WorkerError.h"
#include "trace/Text.h"

#include <llvm/Support/ErrorHandling.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/raw_ostream.h>

#include <malloc.h>
#include <sys/resource.h>
#include <unistd.h>

namespace irscope::evaluator {
namespace {

using session::Exit;
using session::WorkerError;

/// Made ahead, since there will be no memory to make it with.
std::string memoryRefusal;

void send(std::string_view bytes) {
  llvm::outs() << bytes;
  llvm::outs().flush();
}

/// Taking the session and the IR apart would only cost time.
[[noreturn]] void end(std::string_view bytes, Exit exit) {
  send(bytes);
  _exit(static_cast<int>(exit));
}

/// The evaluator counts the program's arrays itself. This also holds MLIR and the session.
void limitMemory(uint32_t megabytes) {
  memoryRefusal =
      encode(WorkerError{WorkerError::Kind::Limit, concat("The memory limit of ", megabytes,
                                                          " MB (--max-memory-mb) was reached")});
  std::set_new_handler([] { end(memoryRefusal, Exit::Aborted); });
  llvm::install_bad_alloc_error_handler(
      [](void *, const char *, bool) { end(memoryRefusal, Exit::Aborted); });
  rlimit limit{};
  getrlimit(RLIMIT_DATA, &limit);
  limit.rlim_cur = std::min(rlim_t{megabytes} << 20, limit.rlim_cur);
  setrlimit(RLIMIT_DATA, &limit);
}

/// The sessions to check are those of the orders that follow the first. Each gets its own answer.
[[noreturn]] void checkEach(std::string_view input, const Recording &original,
                            const EvaluationRequest &request, const evaluate::Progress &progress) {
  // Each run needs about the memory that the last has freed, and new pages are slow to get.
  mallopt(M_MMAP_MAX, 0);
  mallopt(M_TRIM_THRESHOLD, 512 << 20);
  session::ChunkScanner scanner;
  scanner.next(input);
  const auto next = [&]() -> std::optional<Recording> {
    const std::optional<session::Chunk> chunk = scanner.next(input);
    if (!chunk)
      return std::nullopt;
    return session::readSession(session::decodeEvaluationOrder(chunk->payload()).session);
  };
  const auto answer = [](CheckResult result) {
    send(session::encode(Evaluation{std::move(result)}));
  };
  evaluate::checkAgainstInput(original, request, next, answer, progress);
  end("", Exit::Success);
}

[[noreturn]] void serve(std::string_view input) {
  session::ChunkScanner scanner;
  const std::optional<session::Chunk> chunk = scanner.next(input);
  if (!chunk || chunk->type != session::ChunkType::EvaluationRequest)
    throw session::FormatError("the evaluator got no request");
  const std::string payload = chunk->payload();
  const auto [request, session, reference] = session::decodeEvaluationOrder(payload);
  limitMemory(request.memoryMegabytes);
  const evaluate::Progress progress = [](const EvaluationProgress &each) {
    send(session::encode(each));
  };
  if (session.empty() && !reference.empty())
    checkEach(input, session::readSession(reference), request, progress);
  const Recording recording = session::readSession(session);
  if (const auto more = scanner.next(input); more && more->type == session::ChunkType::PlayRequest)
    end(session::encode(evaluate::play(recording, session::decodePlayRequest(more->payload()),
                                       request, progress)),
        Exit::Success);
  Evaluation evaluation;
  if (request.task == EvaluationRequest::Task::Run)
    evaluation.runs.push_back(evaluate::runStep(recording, request, progress));
  else if (reference.empty())
    evaluation.check = evaluate::check(recording, request, progress);
  else
    evaluation.check =
        evaluate::compare(session::readSession(reference), recording, request, progress);
  end(session::encode(evaluation), Exit::Success);
}

} // namespace
} // namespace irscope::evaluator

int main(int count, char ** /*words*/) {
  using namespace irscope;
  if (count > 1 || isatty(STDIN_FILENO)) {
    llvm::errs() << "Helper of irscope. Use `irscope run` or `irscope check` instead.\n";
    return static_cast<int>(session::Exit::BadInput);
  }
  try {
    evaluator::send(session::fileHeader());
    const auto input = llvm::MemoryBuffer::getSTDIN();
    evaluator::serve(input ? (*input)->getBuffer() : "");
  } catch (const std::exception &error) {
    evaluator::end(encode(session::WorkerError{.message = error.what()}), session::Exit::BadInput);
  }
}
