// irscope-record reads MLIR on standard input and writes a session to standard output. It is
// irscope's helper, and its flags are not a public interface.

#include "input/SourceText.h"
#include "record/Run.h"
#include "record/log/LogImport.h"
#include "recorder/Watchdog.h"
#include "session/Codec.h"
#include "session/Exit.h"
#include "session/Writer.h"
#include "trace/Text.h"

#include <CLI/CLI.hpp>
#include <llvm/ADT/StringExtras.h>

#include <cstring>
#include <iostream>

#include <malloc.h>
#include <unistd.h>

namespace irscope::recorder {
namespace {

using session::Exit;

constexpr int kLargeAllocation = 8 << 20;

struct Options {
  Origin origin;
  record::RunOptions run;
  double seconds = 0;
  uint32_t steps = kNever - 1;
  uint32_t memoryMegabytes = 0;
  size_t size = 0;
};

[[noreturn]] void end(Exit exit) { _exit(static_cast<int>(exit)); }

void writeAll(int file, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t written = write(file, bytes.data(), bytes.size());
    if (written < 0 && errno != EINTR)
      end(Exit::Aborted);
    bytes.remove_prefix(std::max<ssize_t>(written, 0));
  }
}

std::string readInput(size_t expected) {
  std::string bytes;
  bytes.reserve(expected);
  std::array<char, 1 << 16> piece{};
  for (size_t size = 0; (size = fread(piece.data(), 1, piece.size(), stdin)) > 0;)
    bytes.append(piece.data(), size);
  return bytes;
}

void refuseDeepText(const Options &options) {
  // A region in generic form opens two brackets, and an op's own syntax needs a few.
  const uint32_t brackets = 2 * options.run.maxNesting + 16;
  if (input::isBytecode(options.origin.input))
    return;
  if (const uint32_t line = input::lineNestedDeeperThan(options.origin.input, brackets))
    throw record::Refused(
        {session::WorkerError::Kind::Limit,
         concat(options.origin.inputName, ':', line, ": the input nests more than ",
                options.run.maxNesting, " levels (--max-nesting)")});
}

[[noreturn]] void record(Options &options) {
  // Left to itself, malloc moves this threshold by what other threads free, and addresses with it.
  mallopt(M_MMAP_THRESHOLD, kLargeAllocation);
  mallopt(M_TOP_PAD, kLargeAllocation);
  // Passes may print to standard output.
  const int stream = dup(STDOUT_FILENO);
  dup2(STDERR_FILENO, STDOUT_FILENO);

  std::optional<record::Run> run;
  std::optional<record::LogImport> log;
  std::optional<session::Writer> writer;
  // The stream gets one beginning, from the watchdog or from the writer.
  std::mutex beginning;
  const Watchdog watchdog(options.seconds, options.memoryMegabytes, [&](Outcome outcome) {
    beginning.lock();
    if (writer) {
      if (run)
        run->activity().describe(outcome);
      writer->finish(outcome);
    } else {
      outcome.activity = "reading the input";
      writeAll(stream, session::fileHeader() + session::encode(outcome));
    }
  });

  try {
    options.origin.input = readInput(options.size);
    refuseDeepText(options);
    if (options.origin.inputKind == InputKind::Log)
      log.emplace(options.origin);
    else
      run.emplace(options.origin, options.run);
  } catch (const record::Refused &refusal) {
    Watchdog::disarm();
    writeAll(stream, session::fileHeader() + session::encode(refusal.error));
    end(Exit::BadInput);
  }
  {
    const std::scoped_lock lock(beginning);
    writer.emplace(options.origin, [stream](std::string_view bytes) { writeAll(stream, bytes); });
  }

  const std::string tooMany =
      concat("the limit of ", counted(options.steps, "step"), " was reached (--max-steps)");
  size_t steps = 0;
  const auto take = [&](Batch &rows) {
    steps += rows.steps.size();
    if (steps > options.steps)
      Watchdog::reportLimit(tooMany.c_str());
    writer->add(rows);
  };
  const Outcome outcome = log ? log->record(take) : run->record(take);
  Watchdog::disarm();
  const Status status = writer->finish(outcome).status;
  const std::optional<std::string> difference = run ? run->difference() : std::nullopt;
  if (difference)
    std::cerr << "irscope: the audit found a difference: " << *difference << '\n';
  fflush(nullptr);
  // Taking the IR apart would only cost time.
  end(status == Status::Limit ? Exit::Aborted
      : difference            ? Exit::AuditFailed
      : status == Status::Ok  ? Exit::Success
                              : Exit::PipelineFailed);
}

Exit run(int count, char **arguments) {
  Options options;
  bool listsPasses = false;
  CLI::App app("Helper of irscope. Use `irscope record` instead.", "irscope-record");
  app.set_version_flag("--version", record::mlirVersion());
  app.add_flag("--list-passes", listsPasses);
  const auto fromHex = [](const std::string &digits) { return llvm::fromHex(digits); };
  app.add_option("--name", options.origin.inputName)->transform(fromHex);
  app.add_option("--size", options.size);
  app.add_option("--pass-pipeline", options.origin.pipeline)->transform(fromHex);
  app.add_option("--then", options.run.unrecordedPipeline)->transform(fromHex);
  app.add_option("--load-dialect-plugin", options.origin.dialectPlugins)->transform(fromHex);
  app.add_option("--load-pass-plugin", options.origin.passPlugins)->transform(fromHex);
  app.add_flag("--allow-unregistered-dialect", options.origin.allowUnregisteredDialects);
  app.add_flag("--audit", options.run.audit);
  app.add_flag("!--no-verify-each", options.run.verifiesEach);
  app.add_flag_callback("--log", [&] { options.origin.inputKind = InputKind::Log; });
  app.add_option("--why-not", options.run.question)->transform(fromHex);
  app.add_option("--timeout", options.seconds);
  app.add_option("--max-steps", options.steps);
  app.add_option("--max-memory-mb", options.memoryMegabytes);
  app.add_option("--max-nesting", options.run.maxNesting);
  try {
    app.parse(count, arguments);
  } catch (const CLI::ParseError &error) {
    return app.exit(error) ? Exit::BadInput : Exit::Success;
  }
  // The name comes padded with NULs.
  options.origin.inputName.resize(std::strlen(options.origin.inputName.c_str()));
  if (listsPasses) {
    record::listPasses();
    return Exit::Success;
  }
  if (isatty(STDOUT_FILENO)) {
    std::cerr << app.help();
    return Exit::BadInput;
  }
  record(options);
}

} // namespace
} // namespace irscope::recorder

int main(int count, char **arguments) {
  try {
    return static_cast<int>(irscope::recorder::run(count, arguments));
  } catch (const std::exception &error) {
    std::cerr << "irscope: " << error.what() << '\n';
    return static_cast<int>(irscope::session::Exit::Aborted);
  }
}
