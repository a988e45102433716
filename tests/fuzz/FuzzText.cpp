// Gives the same bytes to every parser of text that irscope has of its own.

#include "graph/Layout.h"
#include "input/DumpLog.h"
#include "input/OldSyntax.h"
#include "input/Pipelines.h"
#include "input/RunLines.h"
#include "input/SourceText.h"
#include "input/TextLog.h"
#include "jobs/Files.h"
#include "lessons/Lesson.h"
#include "trace/Printer.h"
#include "tuning/Tweaks.h"

#include <cstdlib>

using namespace irscope;

extern "C" int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  const std::string text = jobs::decodeText({reinterpret_cast<const char *>(data), size});
  input::partsOf(text);
  input::lineNestedDeeperThan(text, 4);
  input::offeredPipelines(text, "a b/c.mlir");
  input::upgrade(text);
  graph::parseLayout({.nodes = {{}, {}}, .edges = {{}}, .clusters = {{}}}, text);

  Trace log;
  for (Batch &batch : input::batchesOf(input::dumpsOf(text)))
    log.append(std::move(batch));
  printIr(Snapshot(log, log.stepCount()));

  if (const std::optional<input::Pipeline> pipeline = input::parsePipeline(text)) {
    const std::optional<input::Pipeline> again = input::parsePipeline(input::spell(*pipeline));
    if (!again || input::spell(*again) != input::spell(*pipeline))
      std::abort();
    for (const tuning::Tweak &tweak : tuning::tweaks())
      tuning::tweaked(text, {&tweak});
  }
  try {
    lessons::parseLesson(text);
    return 0;
  } catch (const lessons::LessonError &) {
    return 0;
  }
}
