#include "host/Host.h"

#include "host/Confinement.h"
#include "host/Registry.h"
#include "host/Tasks.h"
#include "host/Watchdog.h"
#include "protocol/Codec.h"
#include "record/Fork.h"
#include "record/Signals.h"

#include <iostream>
#include <mutex>

#include <fcntl.h>
#include <fstream>
#include <unistd.h>

namespace irscope::host {
namespace {

/// The pipe to the client.
class Channel {
public:
  /// Takes standard output for itself. Whatever passes and plugins print goes to standard error.
  Channel() : file_(fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0)) {
    dup2(STDERR_FILENO, STDOUT_FILENO);
  }

  void send(const protocol::Reply &reply) {
    const protocol::Encoded encoded(reply);
    const std::scoped_lock lock(mutex_);
    for (const std::string_view piece : encoded.pieces())
      record::writeOrExit(file_, piece);
  }

  /// Taking the IR apart would only cost time, so no destructor runs.
  [[noreturn]] void finish(protocol::Finished last) {
    last.outcome.denial = lastDenial();
    send(std::move(last));
    _exit(0);
  }

private:
  int file_;
  std::mutex mutex_;
};

/// Returns only by an exception.
[[noreturn]] void serveRequest(Channel &channel, mlir::DialectRegistry &registry) {
  protocol::Request request = protocol::readRequest(std::cin);
  const protocol::WorkerOptions &options = request.options;
  watchdog::start(options.limits, std::bind_front(&Channel::finish, &channel));
  record::limitMemoryOfForks(options.limits.memoryMegabytes);
  // To run IR natively takes MLIR's own lowering. Passes see only what their tool has.
  if (!options.compiler.empty() && (std::holds_alternative<protocol::Evaluate>(request.task) ||
                                    std::holds_alternative<protocol::Time>(request.task)))
    stockRegistry().appendTo(registry);
  loadPlugins(options, registry);
  if (!options.isTrusted)
    confine();
  const TaskContext context{options, registry, std::bind_front(&Channel::send, &channel)};
  std::visit([&](auto &task) { perform(task, context); }, request.task);
  watchdog::disarm();
  llvm::outs().flush();
  fflush(nullptr);
  channel.finish({});
}

/// A debugger cannot give it pipes, so the request is in a file, and nobody reads the replies.
int serveUnderDebugger(const char *path, mlir::DialectRegistry &registry) {
  try {
    std::ifstream file(path, std::ios::binary);
    protocol::Request request = protocol::readRequest(file);
    loadPlugins(request.options, registry);
    if (!request.options.isTrusted)
      confine();
    perform(std::get<protocol::Record>(request.task),
            {request.options, registry, [](const protocol::Reply &) {}, true});
    return 0;
  } catch (const std::exception &error) {
    llvm::errs() << "irscope: " << error.what() << '\n';
    return 2;
  }
}

} // namespace

bool isWorkerCall(int count, char **words) {
  return count > 1 && words[1] == std::string_view(protocol::kWorkerFlag);
}

int serve(int count, char **words, mlir::DialectRegistry &registry) {
  if (!isWorkerCall(count, words)) {
    llvm::errs() << "This is the worker of irscope, and has no options. Run `irscope --help`.\n";
    return 2;
  }
  if (count > 2)
    return serveUnderDebugger(words[2], registry);
  Channel channel;
  protocol::Finished last;
  try {
    serveRequest(channel, registry);
  } catch (const protocol::Refused &refusal) {
    last.error = refusal.error;
  } catch (const std::bad_alloc &) {
    last.outcome = {Status::Limit, protocol::kOutOfMemory};
  } catch (const std::exception &error) {
    last.error = {.message = error.what()};
  }
  watchdog::disarm();
  channel.finish(std::move(last));
}

} // namespace irscope::host
