#include "views/state/Document.h"

#include "session/Evaluations.h"
#include "session/Playbacks.h"
#include "session/Reader.h"

namespace irscope::views {

std::shared_ptr<const Analyses> Analyses::of(const Recording &recording) {
  const Trace &trace = recording.trace;
  return std::make_shared<Analyses>(
      Analyses{analysis::Buffers(trace), analysis::ledgerOf(trace), explain::findingsOf(recording),
               analysis::boundariesOf(trace),
               analysis::countsOf(analysis::sitesOf(trace), trace.stepCount())});
}

std::shared_ptr<Document> Document::read(std::string bytes) {
  auto document = std::make_shared<Document>();
  document->recording = session::readSession(bytes);
  document->outline.extend(document->recording.trace);
  document->isComplete = true;
  document->playbacks = session::playbacksIn(bytes, document->recording.trace);
  document->bytes = std::move(bytes);
  document->savedAnnotations = document->recording.annotations;
  return document;
}

std::string Document::write() const {
  return session::withPlaybacks(
      session::withEvaluation(session::withAnnotations(bytes, recording.annotations),
                              recording.evaluation),
      playbacks);
}

} // namespace irscope::views
