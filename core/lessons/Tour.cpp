#include "lessons/Tour.h"

#include "analysis/playback/WhatIfs.h"
#include "explain/stepping/Headline.h"
#include "lessons/Claims.h"
#include "lessons/Staging.h"
#include "support/Strings.h"
#include "support/Text.h"
#include "trace/Changes.h"
#include "trace/Lines.h"

namespace irscope::lessons {
namespace {

std::optional<StepIndex> find(const Anchor &anchor, const Trace &trace, const Runs &runs) {
  if (!anchor.place.empty())
    return anchor.place == "start"    ? std::optional<StepIndex>(0)
           : anchor.place == "end"    ? std::optional(trace.stepCount())
           : anchor.place == "guilty" ? runs.guiltyStep()
                                      : std::nullopt;
  const auto matches = [](const std::string &wanted, std::string_view actual) {
    return wanted.empty() || wanted == actual;
  };
  uint32_t seen = 0;
  for (StepIndex step = 1; step <= trace.stepCount(); ++step)
    if (matches(anchor.kind, nameOf(trace.step(step).kind)) &&
        matches(anchor.name, trace.text(trace.step(step).name)) &&
        matches(anchor.function, functionName(trace, step)) &&
        contains(explain::titleOf(trace, step).text(), anchor.title) && ++seen == anchor.nth)
      return step;
  return std::nullopt;
}

MomentIndex momentOf(const Picture &picture, const Snapshot &ir, const Playback &run) {
  // An op with a body has run once the last moment within it is over.
  const auto namedAt = [&](MomentIndex index) {
    OpId op = index < run.moments.size() ? run.moments[index].op : OpId::None;
    while (exists(op) && !contains(oneLine(ir, op), picture.after))
      op = op == OpId::Root ? OpId::None : ir.parent(op);
    return op;
  };
  uint32_t seen = 0;
  for (MomentIndex index = 0; index < run.moments.size(); ++index)
    if (const OpId op = namedAt(index);
        exists(op) && op != namedAt(index + 1) && ++seen == picture.nth)
      return index;
  throw LessonError(concat("has a picture that stops after '", picture.after, "', which runs ",
                           counted(seen, "time"), " (the key 'after')"));
}

/// Gives the note its picture. Returns the run that claims are about.
std::shared_ptr<const Playback> addPicture(const Picture &picture, const Snapshot &ir,
                                           const Runs &runs, Note &note) {
  note.panel = kPicturePanel;
  note.picture = {picture.entry, picture.arguments};
  std::shared_ptr<const Playback> run = runs.play(runsOf(ir.trace(), note).request);
  if (run->moments.empty())
    throw LessonError("has a picture that cannot be made: " + run->message +
                      " (the key 'picture')");
  if (!picture.after.empty())
    note.picture.moment = momentOf(picture, ir, *run);
  if (!picture.whatIf.empty()) {
    const std::vector<WhatIf> all = analysis::whatIfsOf(ir.trace(), *run);
    const auto found = std::ranges::find_if(
        all, [&](const WhatIf &each) { return contains(oneLine(ir, each.op), picture.whatIf); });
    if (found == all.end())
      throw LessonError(
          concat("has a what-if on '", picture.whatIf,
                 "', but runs no such copy, and no such allocation in a loop (the key 'what_if')"));
    note.picture.whatIf = found->op;
  }
  for (const PlayRequest &request : runsOf(ir.trace(), note).all())
    run = runs.play(request);
  return run;
}

void findAnswer(const Stop &stop, const Evidence &evidence, Note &note) {
  size_t rightAnswers = 0;
  std::string objection;
  for (size_t index = 0; index < stop.choices.size(); ++index)
    if (const auto found = objectionTo(stop.choices[index].claims, evidence)) {
      objection = *found;
    } else {
      note.answer = index;
      ++rightAnswers;
    }
  if (rightAnswers != 1)
    throw LessonError(concat("has ", rightAnswers, " right answers", objection.empty() ? "" : "; ",
                             objection, " (the key 'choices')"));
}

Note noteOf(const Stop &stop, const Recording &recording, const Runs &runs) {
  const std::optional<StepIndex> step = find(stop.at, recording.trace, runs);
  if (!step || (*step == 0 && stop.asksAhead))
    throw LessonError("is anchored to an event that does not happen (the key 'at')");
  Note note{.step = *step - (stop.asksAhead ? 1 : 0),
            .panel = stop.panel,
            .title = stop.title,
            .text = stop.text,
            .asksAhead = stop.asksAhead,
            .code = stop.code};
  for (const Choice &choice : stop.choices) {
    note.choices.push_back(choice.text);
    note.explanations.push_back(choice.why);
  }
  const std::shared_ptr<const Playback> run =
      stop.picture ? addPicture(*stop.picture, {recording.trace, *step}, runs, note) : nullptr;
  const Evidence evidence{recording, *step, run.get()};
  for (const LessonClaim &claim : stop.claims)
    if (const std::optional<std::string> objection = objectionTo(claim, evidence))
      throw LessonError(concat("claims ", claim.kind, ' ', joined(claim.words, ", "),
                               ", which does not hold: ", *objection, " (the key 'claims')"));
  if (!stop.choices.empty())
    findAnswer(stop, evidence, note);
  if (!stop.select.empty()) {
    note.value = valueNamed(Snapshot(recording.trace, note.step), stop.select);
    if (!exists(note.value))
      throw LessonError(concat("selects ", stop.select, ", which is not there (the key 'select')"));
  }
  return note;
}

} // namespace

Annotations tourOf(const Lesson &lesson, const Recording &recording, const Runs &runs) {
  Annotations tour{lesson.title};
  for (const Stop &stop : lesson.stops)
    try {
      tour.notes.push_back(noteOf(stop, recording, runs));
    } catch (const LessonError &error) {
      const std::string_view why = error.what();
      throw LessonError(
          concat("the stop '", stop.title, why.starts_with("the") ? "': " : "' ", why));
    }
  if (lesson.exercise.text.empty())
    return tour;
  tour.exercise = lesson.exercise;
  tour.exercise.input = recording.origin.input;
  try {
    tour.exercise.solution = solutionOf(lesson, recording.origin.input);
  } catch (const LessonError &) {
    // The stops can be read all the same, and checking the lesson names the edit.
    tour.exercise.solution.clear();
  }
  return tour;
}

std::string solutionOf(const Lesson &lesson, std::string input) {
  for (const auto &[old, replacement] : lesson.edits) {
    const size_t at = input.find(old);
    if (at == std::string::npos)
      throw LessonError(concat("the exercise edits '", old, "', which the input does not have"));
    input.replace(at, old.size(), replacement);
  }
  return input;
}

} // namespace irscope::lessons
