#include "views/state/Document.h"

#include "logs/Migration.h"
#include "session/Codec.h"
#include "session/EvaluationCodec.h"
#include "session/PlaybackCodec.h"
#include "session/Reader.h"

namespace irscope::views {
namespace {

/// Reading as many takes about a second, and half a gigabyte.
constexpr StepIndex kManySteps = 1'000'000;

/// Notes, results and a failure point at steps anywhere, so a session with those does not count.
std::optional<StepIndex> stepsOfLongSession(std::string_view bytes) {
  using enum session::ChunkType;
  StepIndex steps = 0;
  bool hasSucceeded = false;
  for (const session::Chunk &chunk : session::chunksOf(bytes))
    if (chunk.type == Index)
      steps = session::decodeIndex(chunk.payload()).counts.rows[tableId<StepRow>()];
    else if (chunk.type == Outcome)
      hasSucceeded = session::decodeOutcome(chunk.payload()).status == Status::Ok;
    else if (chunk.type == Annotations || chunk.type == Evaluation || chunk.type == Playback)
      return std::nullopt;
  return hasSucceeded && steps > kManySteps ? std::optional(steps) : std::nullopt;
}

std::shared_ptr<Document> readDocument(std::string bytes, std::optional<StepIndex> stepsInFile) {
  auto document = std::make_shared<Document>();
  *document->bytes = std::move(bytes);
  session::Stripped stripped = session::strip(document->bytes);
  if (std::optional<std::string> migrated = logs::withTextDumpsScanned(stripped)) {
    *document->bytes = std::move(*migrated);
    stripped = session::strip(document->bytes);
  }
  document->recording = session::readSession(stripped, stepsInFile ? 1 : kNever);
  // Damage must show now, and not when the window's thread first asks for a weight.
  static_cast<void>(document->recording.origin.input.get());
  stripped.store->verify();
  document->outline.extend(document->recording.trace);
  document->isComplete = !stepsInFile;
  document->stepsInFile = stepsInFile;
  document->playbacks = session::playbacksIn(stripped.bytes, document->recording.trace);
  document->place = session::placeIn(stripped.bytes);
  document->savedAnnotations = document->recording.annotations;
  return document;
}

} // namespace

std::shared_ptr<const Analyses> Analyses::of(const Recording &recording) {
  const Trace &trace = recording.trace;
  return std::make_shared<Analyses>(
      Analyses{analysis::Buffers(trace), analysis::ledgerOf(trace), explain::findingsOf(recording),
               analysis::boundariesOf(trace),
               analysis::countsOf({trace, trace.stepCount()}, analysis::sitesOf(trace))});
}

void Document::setAnalyses(std::shared_ptr<const Analyses> made, bool isFinal) {
  outline.setFindings(made->findings);
  analyses = std::move(made);
  hasFinalAnalyses = isFinal;
}

std::shared_ptr<Document> Document::read(std::string bytes) {
  return readDocument(std::move(bytes), std::nullopt);
}

std::shared_ptr<Document> Document::open(std::string bytes) {
  const std::optional<StepIndex> steps = stepsOfLongSession(bytes);
  return readDocument(std::move(bytes), steps);
}

std::string Document::write() const {
  return session::withPlaybacks(
      session::withEvaluation(session::withAnnotations(*bytes, recording.annotations),
                              recording.evaluation),
      playbacks);
}

} // namespace irscope::views
