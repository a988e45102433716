#include "client/Record.h"
#include "cli/PipelineOptions.h"
#include "cli/Sessions.h"
#include "cli/StopSignals.h"
#include "client/Folders.h"
#include "client/Profile.h"
#include "client/TextFiles.h"
#include "explain/passes/CompileTime.h"
#include "explain/passes/Failure.h"
#include "input/OldSyntax.h"
#include "input/RunLines.h"
#include "input/SourceText.h"
#include "logs/DumpLog.h"
#include "session/Batches.h"
#include "session/Chunks.h"
#include "support/Text.h"

#include <iostream>
#include <utility>

#include <unistd.h>

namespace irscope::cli {
namespace {

struct RecordOptions : PipelineOptions {
  void declare(CLI::App &command) override {
    command.add_option("INPUT", file, "MLIR text or bytecode, or a log; - is standard input")
        ->required();
    command.add_option("-o,--output", output, "The session to write")->required();
    command.add_flag("--audit", request.audit,
                     "Check the recording against the live IR after every step");
    PipelineOptions::declare(command);
  }

  std::string output;
};

struct UpgradeOptions : Options {
  void declare(CLI::App &command) override {
    command.add_option("INPUT", file, "MLIR text; - is standard input")->required();
  }

  std::string file;
};

/// Keeps a count of the steps on one line of a terminal.
class Progress {
public:
  void update(std::string_view chunks) {
    if (!onTerminal_)
      return;
    const std::string part = std::exchange(header_, session::fileHeader()).append(chunks);
    for (const session::Chunk &chunk : session::chunksOf(part))
      if (chunk.type == session::ChunkType::Steps)
        steps_ += session::decodeStepCount(chunk.payload());
    std::cerr << "\rRecording: " << counted(steps_, "step") << std::flush;
  }
  void clear() const { std::cerr << (onTerminal_ ? "\r\x1b[K" : ""); }
  void finish(std::string_view path) const {
    if (onTerminal_)
      std::cerr << "Wrote " << counted(steps_, "step") << " to " << path << '\n';
  }

private:
  bool onTerminal_ = isatty(STDERR_FILENO);
  std::string header_; ///< The first chunks come with their own.
  uint64_t steps_ = 0;
};

std::string inputTextOf(const std::string &file, const client::Limits &limits) {
  std::string bytes = client::readInput(file, limits.inputMegabytes);
  if (session::looksLikeSession(bytes))
    throw UserError(concat(file, " is a session already, not MLIR"));
  return client::decodeText(std::move(bytes));
}

/// What else the file offers, for someone who has not chosen.
std::vector<std::string> offersIn(std::string_view text, const RecordOptions &options) {
  std::vector<std::string> lines;
  const size_t parts = input::partsOf(text).size();
  if (parts > 1 && !options.selection.part && !options.selection.dump)
    lines.push_back(
        concat("the file has ", parts, " parts, taken here as one; --split N takes one of them"));
  if (options.request.origin.pipeline.empty() && !options.runLine &&
      !options.flags.runsReproducer && !options.selection.toDump) {
    size_t number = 0;
    for (const input::Offer &offer : input::offeredPipelines(text, options.file))
      lines.push_back(concat("the default pipeline is used; --run-line ", ++number,
                             " takes the file's own (", offer.source, "): ", offer.pipeline));
  }
  return lines;
}

Exit record(const RecordOptions &options) {
  const client::Path output = options.output;
  std::string text = inputTextOf(options.file, options.worker.limits);
  checkOutput(options.output, {options.file});
  client::checkWritable(output, session::fileHeader());
  const std::vector<std::string> offers = offersIn(text, options);
  const client::RecordRequest request = options.requestFor(std::move(text));

  if (request.origin.inputKind == InputKind::Log)
    warn(concat("this is a log of ", counted(logs::dumpsOf(request.origin.input).size(), "IR dump"),
                ", so no pass was run; --dump N records from one of them, and with --to-dump M it "
                "runs the passes between the two"));
  else
    std::ranges::for_each(offers, warn);
  if (options.selection.toDump)
    warn(concat("a log does not show options, so these passes run with none: ",
                request.origin.pipeline));

  const StopSignals stopSignals;
  Progress progress;
  const auto printMessages = [&](std::string_view messages) {
    progress.clear();
    std::cerr << messages;
  };
  const client::RecordResult result =
      client::record(request, options.worker,
                     {[&](std::string_view chunks) { progress.update(chunks); }, printMessages,
                      stopSignals.token()});
  progress.clear();
  if (result.error) {
    // MLIR has printed the diagnostics, with their source lines.
    if (!result.error->message.empty())
      warn(result.error->message);
    if (result.error->kind == client::WorkerError::Kind::OldSyntax)
      warn("--upgrade records it with these changes, and `irscope upgrade FILE` prints it with "
           "them");
    if (result.error->kind == client::WorkerError::Kind::UnknownSyntax)
      warn("to run passes, load that dialect with --load-dialect-plugin or --compiler; with no "
           "passes, irscope reads the ops without it");
    return result.error->kind == client::WorkerError::Kind::Ended ? Exit::Aborted : Exit::BadInput;
  }
  if (result.wasOnlyScanned)
    warn("irscope lacks that dialect, so no pass was run. The session has the ops, but not what "
         "they do");
  if (result.wasAborted())
    warn(explain::describeAbort(result.outcome));
  if (result.outcome.denial != Denial::None)
    warn(explain::describe(result.outcome.denial));
  if (result.auditDifference)
    warn("the audit found a difference: " + *result.auditDifference);
  saveSession(options.output, result.session);
  progress.finish(options.output);
  if (options.flags.wantsTiming && !result.wasAborted() &&
      request.origin.inputKind == InputKind::Mlir && !result.wasOnlyScanned) {
    client::WorkerOptions worker = options.worker;
    worker.isTrusted |= request.isUsersOwn();
    warn(explain::textOf(
        client::compileTimeOf(request.origin, result.outcome, worker, stopSignals.token())));
  }
  return result.wasAborted()                       ? Exit::Aborted
         : result.auditDifference                  ? Exit::AuditFailed
         : result.outcome.status == Status::Failed ? Exit::PipelineFailed
                                                   : Exit::Success;
}

Exit upgrade(const UpgradeOptions &options) {
  const std::string text = inputTextOf(options.file, {});
  if (input::isBytecode(text))
    throw UserError(concat(options.file, " is bytecode, which has no syntax to upgrade"));
  const input::Upgrade upgraded = input::upgrade(text);
  std::cerr << upgraded.describe();
  std::cout << upgraded.text;
  return Exit::Success;
}

} // namespace

Command recordCommand(CLI::App &program) {
  return commandOf(
      *program.add_subcommand("record", "Run a pipeline and save every rewrite as a session"),
      record);
}

Command upgradeCommand(CLI::App &program) {
  return commandOf(
      *program.add_subcommand("upgrade", "Print a file with its older syntax upgraded"), upgrade);
}

} // namespace irscope::cli
