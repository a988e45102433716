#include "session/Reader.h"

#include "session/Codec.h"
#include "session/Evaluations.h"
#include "session/Migration.h"
#include "trace/Text.h"

namespace irscope::session {
namespace {

void requireKnown(bool known) {
  if (!known)
    throw FormatError("the session is damaged: it points at a step or op that it does not hold");
}

void check(const Annotations &annotations, const Trace &trace) {
  for (const Note &note : annotations.notes)
    requireKnown(note.step <= trace.stepCount() && raw(note.op) <= trace.opCount() &&
                 raw(note.value) <= trace.valueCount() &&
                 raw(note.picture.whatIf) <= trace.opCount());
  for (const Breakpoint &each : annotations.breakpoints) {
    if (each.on == BreakOn::OpChange)
      requireKnown(each.first <= trace.opCount());
    else if (each.on == BreakOn::ValueChange || each.on == BreakOn::Alias)
      requireKnown(std::max(each.first, each.second) <= trace.valueCount());
  }
}

} // namespace

Batch Reader::readSteps(std::string_view payload) {
  if (scanner_.version() <= kLastLegacyVersion)
    return migrate(decodeLegacyBatch(payload, legacyBatches_++), recording_.trace);
  decoder_.decode(payload);
  return decoder_.take();
}

bool Reader::readChunk(std::string_view bytes) {
  const std::optional<Chunk> chunk = scanner_.next(bytes);
  if (!chunk)
    return false;
  switch (chunk->type) {
  case ChunkType::Origin:
    recording_.origin = decodeOrigin(chunk->payload());
    break;
  case ChunkType::Rows:
    decoder_.decode(chunk->payload());
    break;
  case ChunkType::Steps:
    try {
      recording_.trace.append(readSteps(chunk->payload()));
    } catch (const DamagedTrace &error) {
      throw FormatError(concat("the session is damaged: ", error.what()));
    }
    break;
  case ChunkType::Outcome: {
    Outcome outcome = decodeOutcome(chunk->payload());
    // The op under way may belong to the step that was never finished.
    if (raw(outcome.op) > recording_.trace.opCount())
      outcome.op = OpId::None;
    requireKnown(outcome.invalidFrom <= recording_.trace.stepCount());
    recording_.outcome = std::move(outcome);
    break;
  }
  case ChunkType::Annotations: {
    Annotations annotations = decodeAnnotations(chunk->payload());
    check(annotations, recording_.trace);
    recording_.annotations = std::move(annotations);
    break;
  }
  case ChunkType::Evaluation:
    recording_.evaluation.merge(decodeEvaluation(chunk->payload(), recording_.trace));
    break;
  default:
    break;
  }
  return true;
}

Recording readSession(std::string_view bytes) {
  if (bytes.empty())
    throw FormatError("the file is empty, so it is not an irscope session");
  Recording recording;
  Reader reader(recording);
  while (reader.readChunk(bytes)) {
  }
  if (!recording.trace.hasInput())
    throw FormatError("the session is cut off before the end of its input");
  return recording;
}

std::string withAnnotations(std::string_view bytes, const Annotations &annotations) {
  // The chunks stay as they are, and so does their version.
  std::string result(bytes.substr(0, fileHeader().size()));
  ChunkScanner scanner;
  while (const std::optional<Chunk> chunk = scanner.next(bytes))
    if (chunk->type != ChunkType::Annotations)
      result += chunk->bytes;
  if (annotations != Annotations{})
    result += encode(annotations);
  return result;
}

} // namespace irscope::session
