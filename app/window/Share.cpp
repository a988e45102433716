// The command that writes a file for other people.

#include "cli/Sessions.h"
#include "client/Overrides.h"
#include "explain/exports/Contents.h"
#include "explain/exports/TestCases.h"
#include "session/PlaybackCodec.h"
#include "support/Text.h"
#include "views/share/Replay.h"
#include "window/Application.h"

namespace irscope::cli {
namespace {

struct ExportOptions : SessionOptions {
  void declare(CLI::App &command) override {
    SessionOptions::declare(command);
    addStep(command, step);
    command.add_option("-o,--output", output, "The file to write")->required();
    command.add_option("--format", format, "The default follows the file's ending; .mlir is lit")
        ->check(CLI::IsMember({"html", "pdf", "lit", "reproducer"}));
    command.add_option("--from", from, "The first step of a page or slides, in place of the tour")
        ->type_name("N");
    command.add_option("--to", to, "Their last step")->type_name("N");
  }

  std::optional<StepIndex> step;
  std::string output;
  std::string format;
  std::optional<StepIndex> from;
  std::optional<StepIndex> to;
};

Exit share(const ExportOptions &options) {
  const client::Path output = options.output;
  const QString ending = client::endingOf(output);
  const std::string format = !options.format.empty() ? options.format
                             : ending == "mlir"      ? "lit"
                                                     : ending.toStdString();
  auto document = std::make_shared<views::Document>();
  Session loaded = loadSession(options.file, options);
  const Recording &recording = document->recording = std::move(loaded.recording);
  checkOutput(options.output, {options.file, recording.origin.inputName});
  if (format == "lit" || format == "reproducer")
    client::requireNoOverrides(recording.origin, format == "lit" ? "a lit test" : "a reproducer");
  if (format == "html" || format == "pdf") {
    document->outline.extend(recording.trace);
    document->isComplete = true;
    document->playbacks = session::playbacksIn(loaded.bytes, recording.trace);
    views::Replay replay = views::replayOf(document, options.from ? options.from : options.step,
                                           options.to ? options.to : options.step);
    const auto pages = format == "pdf" ? views::pdfPages : views::htmlPages;
    client::writeFile(output, pages(std::move(replay))->finish().toStdString());
  } else if (format == "reproducer" && recording.origin.inputKind != InputKind::Log) {
    client::writeFile(output, explain::reproducerOf(recording));
  } else if (format != "lit" && format != "reproducer") {
    throw UserError("give --format, or a file that ends in .html, .pdf or .mlir");
  } else if (const auto test =
                 explain::litTestOf(recording, checkedStep(recording.trace, options.step))) {
    client::writeFile(output, *test);
  } else {
    throw UserError("this session has no step that a pass made, so there is nothing to test");
  }
  using enum explain::ExportKind;
  warn(concat("wrote ", options.output, ". ",
              explain::contentsOf(format == "html"  ? WebPage
                                  : format == "pdf" ? Slides
                                  : format == "lit" ? LitTest
                                                    : Reproducer,
                                  recording)));
  return Exit::Success;
}

} // namespace

Command exportCommand(CLI::App &program) {
  return commandOf(
      *program.add_subcommand("export", "Write a web page, slides, a lit test or a reproducer"),
      share, paintingApplication);
}

} // namespace irscope::cli
