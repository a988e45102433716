#include "lessons/Tour.h"

#include "explain/Failure.h"
#include "explain/Findings.h"
#include "explain/Memory.h"
#include "input/Strings.h"
#include "trace/Changes.h"
#include "trace/Printer.h"
#include "trace/Text.h"

namespace irscope::lessons {
namespace {

using input::contains;

std::string headlineText(const Recording &recording, StepIndex step) {
  const explain::Headline headline = explain::headlineOf(recording.trace, step);
  std::string text = concat(headline.title.text(), '\n', headline.detail.text());
  if (step == recording.trace.stepCount())
    text += explain::failureOf(recording).detail.text();
  return text;
}

std::optional<StepIndex> find(const Anchor &anchor, const Trace &trace) {
  if (!anchor.place.empty())
    return anchor.place == "start" ? std::optional<StepIndex>(0)
           : anchor.place == "end" ? std::optional(trace.stepCount())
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

/// Of several values with one name, that of the step's function.
ValueId valueNamed(const Snapshot &ir, std::string_view name) {
  ValueId found{};
  for (uint32_t id = ir.trace().valueCount(); id > 0; --id)
    if (const ValueId value{id}; ir.contains(value) && ir.trace().valueName(value) == name) {
      found = value;
      if (ir.function(ir.definer(value)) == ir.trace().step(ir.step()).function)
        break;
    }
  return found;
}

bool shareBuffer(const Snapshot &ir, const std::vector<std::string> &names) {
  const std::vector<analysis::AliasSet> sets =
      analysis::Aliases(ir).around({valueNamed(ir, names.at(0))});
  return !sets.empty() && std::ranges::all_of(names, [&](const std::string &name) {
    return std::ranges::binary_search(sets.front().values, valueNamed(ir, name));
  });
}

bool holds(const Claim &claim, const Recording &recording, StepIndex step) {
  if (claim.words.empty())
    throw LessonError(concat("the claim '", claim.kind, "' says nothing"));
  if (claim.kind.starts_with("no_") && !claim.kind.starts_with("no_no_"))
    return !holds({claim.kind.substr(3), claim.words}, recording, step);
  const Snapshot ir(recording.trace, step);
  const auto hasAll = [&](const std::string &text) {
    return std::ranges::all_of(claim.words,
                               [&](const std::string &word) { return contains(text, word); });
  };
  const std::string &word = claim.words.front();
  if (claim.kind == "says")
    return hasAll(headlineText(recording, step));
  if (claim.kind == "ir")
    return hasAll(printIr(ir));
  if (claim.kind == "alias")
    return shareBuffer(ir, claim.words);
  if (claim.kind == "copies")
    return concat(analysis::totalsOf(ir).copies) == word;
  if (claim.kind == "allocations")
    return concat(analysis::totalsOf(ir).allocations) == word;
  if (claim.kind == "status")
    return recording.outcome && nameOf(recording.outcome->status) == word;
  if (claim.kind == "finding")
    return std::ranges::count(explain::findingsOf(recording), word, &explain::Finding::kind) > 0;
  throw LessonError(concat("there is no claim '", claim.kind, "'"));
}

Note noteOf(const Stop &stop, const Recording &recording) {
  const auto fail = [&](std::string_view why) {
    return LessonError(concat("the stop '", stop.title, "' ", why));
  };
  const std::optional<StepIndex> step = find(stop.at, recording.trace);
  if (!step || (*step == 0 && !stop.choices.empty()))
    throw fail("is anchored to an event that does not happen");
  for (const Claim &claim : stop.claims)
    if (!holds(claim, recording, *step))
      throw fail(
          concat("claims ", claim.kind, ' ', joined(claim.words, ", "), ", which does not hold"));

  Note note{.step = *step - (stop.choices.empty() ? 0 : 1),
            .panel = stop.panel,
            .title = stop.title,
            .text = stop.text};
  size_t rightAnswers = 0;
  for (const Choice &choice : stop.choices) {
    if (contains(headlineText(recording, *step), choice.says)) {
      note.answer = note.choices.size();
      ++rightAnswers;
    }
    note.choices.push_back(choice.text);
  }
  if (!stop.choices.empty() && rightAnswers != 1)
    throw fail(concat("has ", rightAnswers, " right answers to: ", headlineText(recording, *step)));
  if (!stop.select.empty()) {
    note.value = valueNamed(Snapshot(recording.trace, note.step), stop.select);
    if (!exists(note.value))
      throw fail(concat("selects ", stop.select, ", which is not there"));
  }
  return note;
}

} // namespace

Annotations tourOf(const Lesson &lesson, const Recording &recording) {
  Annotations tour{lesson.title};
  for (const Stop &stop : lesson.stops)
    tour.notes.push_back(noteOf(stop, recording));
  return tour;
}

bool solves(const Exercise &exercise, const Recording &recording) {
  return recording.succeeded() && std::ranges::all_of(exercise.goal, [&](const Claim &claim) {
           return holds(claim, recording, recording.trace.stepCount());
         });
}

int lineToEdit(const Exercise &exercise, std::string_view input) {
  const size_t at =
      exercise.edits.empty() ? std::string::npos : input.find(exercise.edits.front().first);
  return at == std::string::npos
             ? 0
             : 1 + static_cast<int>(std::ranges::count(input.substr(0, at), '\n'));
}

Origin solutionOf(const Exercise &exercise, Origin origin) {
  for (const auto &[old, replacement] : exercise.edits) {
    const size_t at = origin.input.find(old);
    if (at == std::string::npos)
      throw LessonError(concat("the exercise edits '", old, "', which the input does not have"));
    origin.input.replace(at, old.size(), replacement);
  }
  if (!exercise.pipeline.empty())
    origin.pipeline = exercise.pipeline;
  return origin;
}

} // namespace irscope::lessons
