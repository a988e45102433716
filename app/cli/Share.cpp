// The command that writes a file for other people.

#include "cli/Commands.h"
#include "explain/TestCases.h"
#include "session/Playbacks.h"
#include "views/share/Replay.h"

namespace irscope::cli {

Exit share(const Arguments &arguments) {
  const jobs::Path output = arguments.output;
  const QString ending = jobs::endingOf(output);
  const std::string format = !arguments.format.empty() ? arguments.format
                             : ending == "mlir"        ? "lit"
                                                       : ending.toStdString();
  auto document = std::make_shared<views::Document>();
  Session loaded = loadSession(arguments.file, arguments);
  const Recording &recording = document->recording = std::move(loaded.recording);
  checkOutput(arguments.output, {arguments.file, recording.origin.inputName});
  if (format == "html" || format == "pdf") {
    document->outline.extend(recording.trace);
    document->isComplete = true;
    document->playbacks = session::playbacksIn(loaded.bytes, recording.trace);
    views::Replay replay =
        views::replayOf(document, arguments.from ? arguments.from : arguments.step,
                        arguments.to ? arguments.to : arguments.step);
    const auto pages = format == "pdf" ? views::pdfPages : views::htmlPages;
    jobs::writeFile(output, pages(std::move(replay))->finish().toStdString());
  } else if (format == "reproducer" && !recording.isLog()) {
    jobs::writeFile(output, explain::reproducerOf(recording));
  } else if (format != "lit" && format != "reproducer") {
    throw UserError("give --format, or a file that ends in .html, .pdf or .mlir");
  } else if (const auto test =
                 explain::litTestOf(recording, checkedStep(recording.trace, arguments.step))) {
    jobs::writeFile(output, *test);
  } else {
    throw UserError("this session has no step that a pass made, so there is nothing to test");
  }
  return Exit::Success;
}

} // namespace irscope::cli
