// Reads a session and asks it everything that the window would.

#include "analysis/bufferization/Contract.h"
#include "analysis/provenance/Lineage.h"
#include "analysis/provenance/Locations.h"
#include "explain/exports/Report.h"
#include "explain/exports/TestCases.h"
#include "explain/memory/Life.h"
#include "explain/playback/Narrator.h"
#include "explain/provenance/Compare.h"
#include "explain/provenance/History.h"
#include "explain/stepping/Breakpoints.h"
#include "explain/stepping/Headline.h"
#include "explain/stepping/Outline.h"
#include "explain/stepping/Search.h"
#include "graph/Dot.h"
#include "graph/Functions.h"
#include "graph/Whole.h"
#include "session/Excerpt.h"
#include "session/Place.h"
#include "session/PlaybackCodec.h"
#include "session/Reader.h"
#include "suggest/edits/Edits.h"
#include "support/Text.h"
#include "trace/Printer.h"

#include <random>

extern "C" size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t capacity);

namespace {

using namespace irscope;

void question(const Recording &recording, size_t seed) {
  const Trace &trace = recording.trace;
  explain::Outline().extend(trace);
  explain::markdownReport(recording);
  explain::search(trace, "a", std::nullopt, 4);
  const analysis::Buffers buffers(trace);
  const analysis::Comparison comparison(trace, trace);
  const std::vector<analysis::Entry> ledger = analysis::ledgerOf(trace);
  suggest::editsFor(trace, recording.origin.input);
  analysis::contractOf(trace);
  for (StepIndex step = 0; step <= trace.stepCount(); ++step)
    explain::headlineOf(trace, step);

  for (StepIndex step = 0; step <= trace.stepCount(); ++step)
    if (const RunResult *run = recording.evaluation.runAt(step)) {
      for (const Preview &preview : run->previews)
        concat(trace.valueName(preview.value), toText(preview.contents));
      for (const Fault &fault : run->faults)
        concat(nameOf(run->status), nameOf(fault.kind), trace.opName(fault.op));
    }
  if (const std::optional<CheckResult> &check = recording.evaluation.check)
    concat(nameOf(check->verdict), explain::titleOf(trace, check->guilty.value_or(0)).text());

  const StepIndex step = seed % (trace.stepCount() + 1);
  const StepIndex before = step ? step - 1 : 0;
  const OpId op{static_cast<uint32_t>(seed % trace.opCount()) + 1};
  const auto value = static_cast<uint32_t>(seed % (trace.valueCount() + 1));
  const Snapshot ir(trace, step);
  explain::litTestOf(recording, step);
  analysis::listingOf(trace, before, step, {{op}});
  analysis::Aliases(ir).around({ValueId{value}});
  analysis::follow(ir, op);
  analysis::follow(ir, ValueId{value});
  explain::whyIsItHere(trace, op);
  analysis::historyOf(trace, op);
  analysis::sourcePositionsOf(trace, op);
  explain::linesOf(trace, analysis::lifeOf(ir, buffers, ValueId{value}));
  analysis::hitsOf(trace, ledger, {BreakOn::Alias, "", value, trace.valueCount()});
  graph::toDot(graph::graphOf(trace, buffers, {before, step, {op}}), graph::DotUse::Export);
  const graph::WholeOptions whole{before, step, graph::largestFunction(ir), {}, {}, op, true};
  graph::toDot(graph::wholeGraphOf(trace, buffers, ledger, whole), graph::DotUse::Export);
}

void showFunction(std::string_view bytes, const Trace &whole, size_t seed) {
  const Snapshot ir(whole, seed % (whole.stepCount() + 1));
  const std::optional<session::Excerpt> excerpt =
      session::readFunction(session::strip(std::make_shared<const std::string>(bytes)),
                            ir.symbol(graph::largestFunction(ir)), ir.step());
  if (!excerpt)
    return;
  const Snapshot part(excerpt->trace, excerpt->step);
  for (const OpId op : excerpt->trace.opsBorn())
    if (part.is(op, FormFlag::Function))
      printOps(part, {op});
}

} // namespace

// Mostly changes a chunk under its checksum, since damage to the framing is refused at once.
extern "C" size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t capacity,
                                          unsigned seed) {
  std::minstd_rand random(seed);
  const std::string_view bytes(reinterpret_cast<const char *>(data), size);
  try {
    std::vector<session::Chunk> chunks;
    session::ChunkScanner scanner;
    while (const std::optional<session::Chunk> chunk = scanner.next(bytes))
      chunks.push_back(*chunk);
    if (chunks.empty() || random() % 16 == 0)
      return LLVMFuzzerMutate(data, size, capacity);
    const session::Chunk &chosen =
        chunks[random() % 2 ? chunks.size() / 2 : random() % chunks.size()];
    std::string payload = chosen.payload();
    // A table holds differences, so a small change to one byte moves ids to their neighbours.
    if (random() % 4 && !payload.empty())
      payload[random() % payload.size()] ^= static_cast<char>(1 + random() % 7);
    else
      payload.resize(LLVMFuzzerMutate(reinterpret_cast<uint8_t *>(payload.data()), payload.size(),
                                      std::max<size_t>(payload.size(), 1)));
    std::string changed(bytes);
    changed.replace(chosen.bytes.data() - bytes.data(), chosen.bytes.size(),
                    session::frameChunk(chosen.type, payload));
    return changed.copy(reinterpret_cast<char *>(data), capacity);
  } catch (const session::FormatError &) {
    return LLVMFuzzerMutate(data, size, capacity);
  }
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  const std::string_view bytes(reinterpret_cast<const char *>(data), size);
  try {
    const Recording recording = session::readSession(bytes);
    const size_t seed = std::hash<std::string_view>()(bytes);
    question(recording, seed);
    showFunction(bytes, recording.trace, seed);
    session::placeIn(bytes);
    const Playbacks runs = session::playbacksIn(bytes, recording.trace);
    for (const auto &run : runs) {
      const explain::Narrator narrator(recording.trace, *run, runs.front().get());
      concat(narrator.describe(narrator.at(seed % (run->moments.size() + 1))));
    }
    return 0;
  } catch (const session::FormatError &) {
    return 0;
  }
}
