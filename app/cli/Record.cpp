#include "cli/Commands.h"
#include "cli/StopSignals.h"
#include "input/DumpLog.h"
#include "input/OldSyntax.h"
#include "input/RunLines.h"
#include "input/SourceText.h"
#include "jobs/Folders.h"
#include "session/Batches.h"
#include "session/Chunks.h"
#include "trace/Text.h"

#include <iostream>
#include <utility>

#include <unistd.h>

namespace irscope::cli {
namespace {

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

std::string inputTextOf(const Arguments &arguments) {
  std::string text =
      jobs::decodeText(jobs::readInput(arguments.file, arguments.request.limits.inputMegabytes));
  if (session::looksLikeSession(text))
    throw UserError(concat(arguments.file, " is a session already, not MLIR"));
  return text;
}

/// What else the file offers, for someone who has not chosen.
std::vector<std::string> offersIn(std::string_view text, const Arguments &arguments) {
  std::vector<std::string> lines;
  const size_t parts = input::partsOf(text).size();
  if (parts > 1 && !arguments.selection.part && !arguments.selection.dump)
    lines.push_back(
        concat("the file has ", parts, " parts, taken here as one; --split N takes one of them"));
  if (arguments.request.origin.pipeline.empty() && !arguments.runLine &&
      !arguments.flags.runsReproducer && !arguments.selection.toDump) {
    size_t number = 0;
    for (const input::Offer &offer : input::offeredPipelines(text, arguments.file))
      lines.push_back(concat("the default pipeline is used; --run-line ", ++number,
                             " takes the file's own (", offer.source, "): ", offer.pipeline));
  }
  return lines;
}

} // namespace

Exit record(const Arguments &arguments) {
  const jobs::Path output = arguments.output;
  std::string text = inputTextOf(arguments);
  checkOutput(arguments.output, {arguments.file});
  jobs::checkWritable(output, session::fileHeader());
  const std::vector<std::string> offers = offersIn(text, arguments);
  const jobs::Request request = requestFor(arguments, std::move(text));

  if (request.origin.inputKind == InputKind::Log)
    warn(concat("this is a log of ",
                counted(input::dumpsOf(request.origin.input).size(), "IR dump"),
                ", so no pass was run; --dump N records from one of them, and with --to-dump M it "
                "runs the passes between the two"));
  else
    std::ranges::for_each(offers, warn);
  if (arguments.selection.toDump)
    warn(concat("a log does not show options, so these passes run with none: ",
                request.origin.pipeline));

  const StopSignals stopSignals;
  Progress progress;
  const auto printMessages = [&](std::string_view messages) {
    progress.clear();
    std::cerr << messages;
  };
  const jobs::RecordResult result = jobs::record(
      request, {[&](std::string_view chunks) { progress.update(chunks); }, printMessages},
      stopSignals.token());
  progress.clear();
  if (result.error) {
    // MLIR has printed the diagnostics, with their source lines.
    if (!result.error->message.empty())
      warn(result.error->message);
    if (result.error->kind == jobs::WorkerError::Kind::OldSyntax)
      warn("--upgrade records it with these changes, and `irscope upgrade FILE` prints it with "
           "them");
    return result.exit;
  }
  if (result.exit == Exit::Aborted)
    warn(jobs::describeAbort(result.outcome));
  jobs::writeFile(output, result.session);
  progress.finish(arguments.output);
  return result.exit;
}

Exit upgrade(const Arguments &arguments) {
  const std::string text = inputTextOf(arguments);
  if (input::isBytecode(text))
    throw UserError(concat(arguments.file, " is bytecode, which has no syntax to upgrade"));
  const input::Upgrade upgraded = input::upgrade(text);
  std::cerr << upgraded.describe();
  std::cout << upgraded.text;
  return Exit::Success;
}

} // namespace irscope::cli
