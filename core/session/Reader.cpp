#include "session/Reader.h"

#include "session/Codec.h"
#include "session/EvaluationCodec.h"
#include "session/Migration.h"
#include "support/Text.h"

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

Recording readUpTo(StepIndex last, std::string_view bytes,
                   const std::shared_ptr<BlobStoreReader> &store) {
  if (bytes.empty())
    throw FormatError("the file is empty, so it is not an irscope session");
  Recording recording;
  Reader reader(recording, store);
  while ((!recording.trace.hasInput() || recording.trace.stepCount() < last) &&
         reader.readChunk(bytes)) {
  }
  if (!recording.trace.hasInput())
    throw FormatError("the session is cut off before the end of its input");
  return recording;
}

} // namespace

Batch Reader::readSteps(std::string_view payload) {
  if (scanner_.version() <= kLastLegacyVersion)
    return migrate(decodeLegacyBatch(payload, legacyBatches_++), recording_.trace);
  decoder_.add(RowChunk::decode(payload));
  return decoder_.take();
}

bool Reader::readChunk(std::string_view bytes) {
  const std::optional<Chunk> chunk = scanner_.next(bytes);
  if (!chunk)
    return false;
  switch (chunk->type) {
  case ChunkType::Origin:
    recording_.origin = decodeOrigin(chunk->payload(), store_);
    break;
  case ChunkType::Rows:
    decoder_.add(RowChunk::decode(chunk->payload()));
    break;
  case ChunkType::Steps:
    appendStored(readSteps(chunk->payload()), recording_.trace);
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
    readStored(*chunk, store_, recording_.trace);
    break;
  }
  return true;
}

void readStored(const Chunk &chunk, const std::shared_ptr<BlobStoreReader> &store, Trace &trace) {
  if (chunk.type == ChunkType::Piece)
    store->add([copy = std::string(chunk.bytes)] { return copy; });
  if (chunk.type == ChunkType::Weights)
    for (const StoredWeight &weight : decodeWeights(chunk.payload()))
      trace.addWeight(weight.text, [store, extent = weight.extent](std::string &text) {
        store->readAsHex(extent, text);
      });
}

void appendStored(Batch batch, Trace &trace) {
  try {
    trace.append(std::move(batch));
  } catch (const DamagedTrace &error) {
    throw FormatError(concat("the session is damaged: ", error.what()));
  }
}

Recording readSession(std::string_view bytes) {
  return readUpTo(kNever, bytes, std::make_shared<BlobStoreReader>());
}

Recording readSession(const Stripped &session, StepIndex last) {
  return readUpTo(last, session.bytes, session.store);
}

bool mayHaveNotes(std::string_view bytes) {
  try {
    return std::ranges::any_of(chunksOf(bytes), [](const Chunk &chunk) {
      return chunk.type == ChunkType::Annotations &&
             decodeAnnotations(chunk.payload()).hasWriting();
    });
  } catch (const NewerFormat &) {
    return true;
  } catch (const FormatError &) {
    return false;
  }
}

std::string withAnnotations(std::string_view bytes, const Annotations &annotations) {
  return withoutChunks(bytes, ChunkType::Annotations) +
         (annotations == Annotations{} ? "" : encode(annotations));
}

} // namespace irscope::session
