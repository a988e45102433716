// Gives the same bytes to every parser of text that irscope has of its own.

#include "client/TextFiles.h"
#include "graph/Layout.h"
#include "input/OldSyntax.h"
#include "input/Pipelines.h"
#include "input/RunLines.h"
#include "input/SourceText.h"
#include "lessons/Lesson.h"
#include "logs/DumpLog.h"
#include "logs/Import.h"
#include "suggest/Tweaks.h"
#include "trace/Printer.h"

#include <QStringConverter>
#include <cstdlib>

using namespace irscope;

extern "C" int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  const std::string bytes(reinterpret_cast<const char *>(data), size);
  const std::string text = input::normalized(bytes);
  if (client::encodeLike(bytes, text) != bytes && !QStringConverter::encodingForData(bytes) &&
      !input::isBytecode(bytes))
    std::abort();
  input::partsOf(text);
  input::lineNestedDeeperThan(text, 4);
  input::offeredPipelines(text, "a b/c.mlir");
  input::upgrade(text);
  graph::parseLayout({.nodes = {{}, {}}, .edges = {{}}, .clusters = {{}}}, text);

  Trace log;
  logs::PlainDefinitions definitions;
  logs::importLog(logs::withoutOtherOutput(text), definitions, nullptr,
                  [&](const Batch &rows) { log.append(rows); });
  printIr(Snapshot(log, log.stepCount()));

  if (const std::optional<input::Pipeline> pipeline = input::parsePipeline(text)) {
    const std::optional<input::Pipeline> again = input::parsePipeline(input::spell(*pipeline));
    if (!again || input::spell(*again) != input::spell(*pipeline))
      std::abort();
    for (const suggest::Tweak &tweak : suggest::tweaks())
      suggest::tweaked(text, {&tweak});
  }
  try {
    lessons::parseLesson(text);
    return 0;
  } catch (const lessons::LessonError &) {
    return 0;
  }
}
