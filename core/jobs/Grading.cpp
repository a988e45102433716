#include "jobs/Grading.h"

#include "explain/Failure.h"
#include "jobs/EvaluateJob.h"
#include "jobs/Files.h"
#include "lessons/Claims.h"
#include "session/Reader.h"
#include "trace/Text.h"

namespace irscope::jobs {
namespace {

using enum Grade::Kind;

constexpr auto kNoPasses = "builtin.module()";
/// A student waits, and may have written a loop with no end.
constexpr double kMostSeconds = 20;
constexpr size_t kMostShown = 16;

RecordResult recordText(const std::string &input, const std::string &pipeline, Request request,
                        const std::stop_token &stop) {
  request.origin.inputName = "exercise.mlir";
  request.origin.input = input;
  request.origin.pipeline = pipeline;
  request.limits.seconds = std::min(request.limits.seconds, kMostSeconds);
  return record(request, {}, stop);
}

std::string sentenceFor(const WorkerError &error) {
  for (const WorkerError::Diagnostic &each : error.diagnostics)
    if (each.severity == Severity::Error && each.line)
      return concat("MLIR cannot read line ", each.line, ": ", each.message);
  return error.kind == WorkerError::Kind::Pipeline ? error.firstLine() : error.text();
}

std::optional<std::string> objectionToGoal(const Exercise &exercise, const Recording &answer) {
  try {
    return lessons::objectionTo(exercise.goal, {answer, answer.trace.stepCount()});
  } catch (const lessons::LessonError &error) {
    throw UserError(error.what());
  }
}

/// As a picture takes it; empty if it was not kept whole.
std::string nestedList(const Contents &contents) {
  if (contents.first.empty() || contents.first.size() != contents.count)
    return {};
  std::vector<std::string> items;
  for (const Number &number : contents.first) {
    if (number.kind == Number::Kind::Open || number.kind == Number::Kind::Complex)
      return {};
    items.push_back(toText(number));
  }
  for (const auto size : std::views::reverse(contents.shape)) {
    std::vector<std::string> rows;
    for (std::span rest(items); !rest.empty(); rest = rest.subspan(size))
      rows.push_back(concat('[', joined(rest.first(size), ", "), ']'));
    items = std::move(rows);
  }
  return items.front();
}

/// "@f with %t = [1, 2], %i = 0"
std::string describeCall(const RunResult &run, const Trace &reference) {
  const Snapshot ir(reference, 0);
  std::vector<std::string> arguments;
  for (const OpId function : ir.functions())
    for (uint32_t index = 0; ir.symbol(function) == run.entry && index < run.arguments.size();
         ++index) {
      const Contents &value = run.arguments[index];
      const std::string whole = value.count <= kMostShown ? nestedList(value) : "";
      arguments.push_back(concat(reference.valueName(ir.argument(ir.entry(function, 0), index)),
                                 " = ", whole.empty() ? toText(value) : whole));
    }
  return concat('@', run.entry, arguments.empty() ? "" : " with ", joined(arguments, ", "));
}

void describeDifference(const CheckResult &check, const Trace &reference, Grade &grade) {
  if (!check.before) {
    grade.explanation = check.explanation;
    return;
  }
  grade.explanation = concat("It goes wrong in ", describeCall(*check.before, reference), '.');
  if (const std::optional<Discrepancy> &wrong = check.discrepancy)
    grade.explanation += concat(" There, ", wrong->where, " should be ", wrong->before, " but is ",
                                wrong->after, '.');
  if (!check.faults.empty())
    grade.explanation += ' ' + check.faults.front().explanation;
  PlayRequest run{.entry = check.before->entry};
  std::ranges::transform(check.before->arguments, std::back_inserter(run.arguments), nestedList);
  grade.counterexample = std::move(run);
}

/// The lesson's own arguments go first, since the student has seen them.
CheckResult compare(const Exercise &exercise, std::string_view reference, std::string_view answer,
                    const Request &own, const std::stop_token &stop) {
  const EvaluationRequest seeded{.seconds = kMostSeconds,
                                 .dialectPlugins = own.origin.dialectPlugins};
  CheckResult all = compareSessions(reference, answer, seeded, {.stop = stop});
  if (exercise.arguments.empty())
    return all;
  EvaluationRequest given = seeded;
  given.entry = exercise.entry;
  for (const std::string &text : exercise.arguments)
    given.arguments.push_back(text.starts_with('[') ? concat("dense<", text, '>') : text);
  try {
    CheckResult known = compareSessions(reference, answer, given, {.stop = stop});
    return known.verdict == CheckVerdict::Differs ? known : all;
  } catch (const UserError &) {
    // A picture takes more forms of arguments than a check does.
    return all;
  }
}

/// Says why in `grade` if it does not.
bool computesTheSame(const Exercise &exercise, const Request &own, const std::stop_token &stop,
                     Grade &grade) {
  const RecordResult reference =
      recordText(exercise.sameAs == Exercise::SameAs::Input ? exercise.input : exercise.solution,
                 kNoPasses, own, stop);
  if (reference.error)
    throw UserError("the exercise's own program is broken. " + sentenceFor(*reference.error));
  const CheckResult check = compare(exercise, reference.session, grade.session, own, stop);
  if (check.verdict == CheckVerdict::Differs) {
    describeDifference(check, session::readSession(reference.session).trace, grade);
  } else if (check.verdict == CheckVerdict::Unknown) {
    constexpr std::string_view kLead = "B could not be compared. ";
    grade.kind = Undecided;
    grade.explanation =
        "Its results could not be compared. " +
        check.explanation.substr(check.explanation.starts_with(kLead) ? kLead.size() : 0);
  }
  return check.verdict == CheckVerdict::Same;
}

} // namespace

Grade grade(const Exercise &exercise, const std::string &input, const std::string &pipeline,
            const Request &own, const std::stop_token &stop) {
  RecordResult recorded = recordText(input, pipeline, own, stop);
  Grade made{NotYet, "", std::move(recorded.session), std::move(recorded.error)};
  if (made.error) {
    made.kind = made.error->kind == WorkerError::Kind::Worker ? Undecided : NotYet;
    made.explanation = sentenceFor(*made.error);
    return made;
  }
  const Recording answer = session::readSession(made.session);
  if (!answer.succeeded()) {
    made.explanation = "It does not compile. " + explain::failureOf(answer).detail.text();
    return made;
  }
  const bool isCompared = exercise.sameAs != Exercise::SameAs::Nothing;
  if (isCompared && !computesTheSame(exercise, own, stop, made)) {
    if (made.counterexample)
      made.counterexample->step = answer.trace.stepCount();
    return made;
  }
  if (const std::optional<std::string> objection = objectionToGoal(exercise, answer)) {
    made.explanation =
        concat(isCompared ? "The results are right, but " : "It compiles, but ", *objection, '.');
    return made;
  }
  made.kind = Solved;
  made.explanation = isCompared ? "It gave the right results on all arguments that were tried."
                                : "This exercise does not check what the program computes.";
  return made;
}

void checkExercise(const Exercise &exercise, const Request &own, const std::stop_token &stop) {
  // Running is needed only if the goal alone does not tell the start from a solution.
  Exercise goalAlone = exercise;
  goalAlone.sameAs = Exercise::SameAs::Nothing;
  if (grade(goalAlone, exercise.input, exercise.pipeline, own, stop).kind == Solved &&
      grade(exercise, exercise.input, exercise.pipeline, own, stop).kind == Solved)
    throw UserError("the exercise is solved before any edit");
  const Grade solved = grade(exercise, exercise.solution, exercise.solutionPipeline, own, stop);
  if (solved.kind != Solved)
    throw UserError("the exercise's own solution does not reach its goal. " + solved.explanation);
}

} // namespace irscope::jobs
