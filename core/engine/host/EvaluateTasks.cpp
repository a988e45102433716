#include "check/Evaluate.h"
#include "host/Confinement.h"
#include "host/Tasks.h"
#include "playback/Play.h"
#include "session/EvaluationCodec.h"
#include "session/PlaybackCodec.h"
#include "session/Reader.h"

#include <llvm/Support/BuryPointer.h>

#include <malloc.h>

namespace irscope::host {
namespace {

void sendAsChunk(const auto &result, const TaskContext &context) {
  const std::string chunk = session::encode(result);
  context.send(protocol::SessionChunks{{chunk}});
}

} // namespace

void perform(const protocol::Evaluate &task, const TaskContext &context) {
  using Kind = protocol::Evaluate::Kind;
  const interpreter::Environment environment{context.registry, task.request, context.send,
                                             context.options.isTrusted ? confine : nullptr};
  const auto read = [&](size_t index) {
    return session::readSession(task.sessions.at(index).bytes);
  };
  const auto answer = [&](CheckResult result) {
    sendAsChunk(Evaluation{std::move(result)}, context);
  };
  auto first = std::make_unique<Recording>(read(0));
  if (task.kind == Kind::Run) {
    sendAsChunk(Evaluation{.runs = {interpreter::runStep(*first, environment)}}, context);
  } else if (task.kind == Kind::Check) {
    answer(interpreter::check(*first, environment));
  } else if (task.kind == Kind::Compare) {
    answer(interpreter::compare(*first, read(1), environment));
  } else {
    // Each run needs about the memory that the last has freed, and new pages are slow to get.
    mallopt(M_MMAP_MAX, 0);
    mallopt(M_TRIM_THRESHOLD, 512 << 20);
    size_t index = 0;
    const auto next = [&] { return read(++index); };
    interpreter::checkAgainstInput(*first, next, task.needed, answer, environment);
  }
  llvm::BuryPointer(std::move(first));
}

void perform(const protocol::Time &task, const TaskContext &context) {
  context.send(interpreter::timeResult(session::readSession(task.session.bytes), task.optimization,
                                       task.findsShares,
                                       {context.registry, task.request, context.send,
                                        context.options.isTrusted ? confine : nullptr}));
}

void perform(const protocol::Play &task, const TaskContext &context) {
  sendAsChunk(interpreter::play(session::readSession(task.session.bytes), task.request,
                                {context.registry, task.limits, context.send}),
              context);
}

} // namespace irscope::host
