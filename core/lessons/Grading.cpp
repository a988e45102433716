#include "lessons/Grading.h"

#include "client/Evaluate.h"
#include "client/Files.h"
#include "explain/verdicts/Grades.h"
#include "lessons/Claims.h"
#include "session/Reader.h"
#include "support/Text.h"

namespace irscope::lessons {
namespace {

using enum Grade::Kind;

constexpr auto kNoPasses = "builtin.module()";
/// A student waits, and may have written a loop with no end.
constexpr double kMostSeconds = 20;

client::RecordResult recordText(const std::string &input, const std::string &pipeline,
                                client::WorkerOptions worker, const std::stop_token &stop) {
  if (double &seconds = worker.limits.seconds; seconds == 0 || seconds > kMostSeconds)
    seconds = kMostSeconds;
  return client::record(client::requestLike({"exercise.mlir", input, pipeline}), worker,
                        {.stop = stop});
}

std::optional<std::string> objectionToGoal(const Exercise &exercise, const Recording &answer) {
  try {
    return objectionTo(exercise.goal, {answer, answer.trace.stepCount()});
  } catch (const LessonError &error) {
    throw client::UserError(error.what());
  }
}

void describeDifference(const CheckResult &check, const Trace &reference, Grade &grade) {
  grade.explanation = explain::wrongAnswer(check, reference);
  if (!check.before)
    return;
  PlayRequest run{.entry = check.before->entry};
  std::ranges::transform(check.before->arguments, std::back_inserter(run.arguments),
                         explain::nestedList);
  grade.counterexample = std::move(run);
}

/// The lesson's own arguments go first, since the student has seen them.
CheckResult compare(const Exercise &exercise, std::string_view reference, std::string_view answer,
                    const client::WorkerOptions &worker, const std::stop_token &stop) {
  const EvaluationRequest seeded{.seconds = kMostSeconds, .ordinaryArguments = true};
  CheckResult all =
      client::compareSessions(reference, answer, seeded, {.worker = worker, .stop = stop});
  if (exercise.arguments.empty())
    return all;
  EvaluationRequest given = seeded;
  given.entry = exercise.entry;
  for (const std::string &text : exercise.arguments)
    given.arguments.push_back(text.starts_with('[') ? concat("dense<", text, '>') : text);
  try {
    CheckResult known =
        client::compareSessions(reference, answer, given, {.worker = worker, .stop = stop});
    return known.verdict == CheckVerdict::Differs ? known : all;
  } catch (const client::UserError &) {
    // A picture takes more forms of arguments than a check does.
    return all;
  }
}

/// Says why in `grade` if it does not.
bool computesTheSame(const Exercise &exercise, const client::WorkerOptions &worker,
                     const std::stop_token &stop, Grade &grade) {
  const client::RecordResult reference =
      recordText(exercise.sameAs == Exercise::SameAs::Input ? exercise.input : exercise.solution,
                 kNoPasses, worker, stop);
  if (reference.error)
    throw client::UserError("the exercise's own program is broken. " +
                            explain::unreadableAnswer(*reference.error));
  const CheckResult check = compare(exercise, reference.session, grade.session, worker, stop);
  if (check.verdict == CheckVerdict::Differs) {
    describeDifference(check, session::readSession(reference.session).trace, grade);
  } else if (check.verdict == CheckVerdict::Unknown) {
    grade.kind = Undecided;
    grade.explanation = explain::uncomparedAnswer(check);
  }
  return check.verdict == CheckVerdict::Same;
}

} // namespace

Grade grade(const Exercise &exercise, const std::string &input, const std::string &pipeline,
            const client::WorkerOptions &worker, const std::stop_token &stop) {
  client::RecordResult recorded = recordText(input, pipeline, worker, stop);
  Grade made{NotYet, "", std::move(recorded.session), std::move(recorded.error)};
  if (made.error) {
    made.kind = made.error->kind >= client::WorkerError::Kind::Worker ? Undecided : NotYet;
    made.explanation = explain::unreadableAnswer(*made.error);
    return made;
  }
  const Recording answer = session::readSession(made.session);
  if (!answer.succeeded()) {
    made.explanation = explain::answerThatFails(answer);
    return made;
  }
  const bool isCompared = exercise.sameAs != Exercise::SameAs::Nothing;
  if (isCompared && !computesTheSame(exercise, worker, stop, made)) {
    if (made.counterexample)
      made.counterexample->step = answer.trace.stepCount();
    return made;
  }
  const std::optional<std::string> objection = objectionToGoal(exercise, answer);
  made.kind = objection ? NotYet : Solved;
  made.explanation = explain::answerThatCompiles(isCompared, objection);
  return made;
}

void checkExercise(const Exercise &exercise, const client::WorkerOptions &worker,
                   const std::stop_token &stop) {
  // Running is needed only if the goal alone does not tell the start from a solution.
  Exercise goalAlone = exercise;
  goalAlone.sameAs = Exercise::SameAs::Nothing;
  if (grade(goalAlone, exercise.input, exercise.pipeline, worker, stop).kind == Solved &&
      grade(exercise, exercise.input, exercise.pipeline, worker, stop).kind == Solved)
    throw client::UserError("the exercise is solved before any edit");
  const Grade solved = grade(exercise, exercise.solution, exercise.solutionPipeline, worker, stop);
  if (solved.kind != Solved)
    throw client::UserError("the exercise's own solution does not reach its goal. " +
                            solved.explanation);
}

} // namespace irscope::lessons
