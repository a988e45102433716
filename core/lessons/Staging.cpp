#include "lessons/Staging.h"

#include "analysis/playback/WhatIfs.h"

namespace irscope::lessons {
namespace {

bool asksAhead(const Note &note) { return !note.choices.empty() && note.asksAhead; }

StepIndex answerStep(const Trace &trace, const Note &note) {
  return std::min(note.step + (asksAhead(note) ? 1 : 0), trace.stepCount());
}

uint32_t lineOf(const Trace &trace, const Note &note) {
  const OpId subject = trace.step(answerStep(trace, note)).subject;
  const OpId selected =
      exists(note.value) ? Snapshot(trace, note.step).definer(note.value) : note.op;
  return trace.op(asksAhead(note) && exists(subject) && exists(selected) ? subject : selected).line;
}

} // namespace

bool isLesson(const Annotations &annotations) {
  const auto needsLayout = [](const Note &note) {
    return !note.choices.empty() || note.code != NoteCode::Automatic || note.panel == kPicturePanel;
  };
  return !annotations.exercise.text.empty() ||
         (!annotations.notes.empty() && !annotations.title.empty()) ||
         std::ranges::any_of(annotations.notes, needsLayout);
}

Staging stagingOf(const Recording &recording, const Note &note, bool isAnswered) {
  const Trace &trace = recording.trace;
  const bool isQuestion = !note.choices.empty();
  const bool hasPicture = note.panel == kPicturePanel;
  Staging staging{.step = answerStep(trace, note), .line = lineOf(trace, note)};
  if (isQuestion && !isAnswered) {
    staging.isAsking = true;
    staging.showsPicture = hasPicture && staging.step == 0;
    staging.step = note.step;
    staging.showsStep = note.step > 0 && note.code != NoteCode::Input &&
                        (note.asksAhead || note.code != NoteCode::Automatic);
    staging.showsInput = !staging.showsStep || note.code == NoteCode::Both;
    if (!staging.showsStep && !note.asksAhead)
      staging.step = 0;
    return staging;
  }

  staging.showsPicture = hasPicture;
  if (!hasPicture && note.panel != kOverrideButton && note.panel != "ir" && note.panel != "source")
    staging.panel = note.panel;
  NoteCode code = note.code;
  // An answer is in the compiled code, whatever the question showed.
  if (code == NoteCode::Automatic || isQuestion)
    code = staging.panel.empty() && !(isQuestion && hasPicture) ? NoteCode::Both : NoteCode::Step;
  staging.showsStep = staging.step > 0 && code != NoteCode::Input;
  staging.showsInput = !staging.showsStep || code == NoteCode::Both;
  // A stop at the end is about the result, and not about the clean-up that happened to come last.
  staging.explainsStep = staging.showsStep && (asksAhead(note) || !recording.succeeded() ||
                                               staging.step < trace.stepCount());
  return staging;
}

std::vector<PlayRequest> PictureRuns::all() const {
  std::vector<PlayRequest> requests;
  if (request.whatIf != WhatIf())
    requests.push_back({request.step, request.entry, request.arguments});
  if (withInput)
    requests.push_back({0, request.entry, request.arguments});
  requests.push_back(request);
  return requests;
}

PictureRuns runsOf(const Trace &trace, const Note &note) {
  const StepIndex step = answerStep(trace, note);
  const WhatIf whatIf = analysis::whatIfOn({trace, step}, note.picture.whatIf);
  return {{step, note.picture.entry, note.picture.arguments, whatIf},
          step > 0 && whatIf == WhatIf()};
}

bool mayHaveColours(const Playback &run) {
  return run.request.step > 0 || std::ranges::any_of(run.stores, &PlaybackBuffer::isBuffer);
}

} // namespace irscope::lessons
