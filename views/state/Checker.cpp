#include "views/state/Checker.h"

#include "client/Overrides.h"

namespace irscope::views {
namespace {

using client::EvaluateControl;

constexpr auto kEvaluate = "evaluate";

} // namespace

Checker::Checker(Workspace &workspace) : workspace_(workspace) {
  workspace.onOpened(this, [this] { cancel(); });
}

EvaluationRequest Checker::request() const {
  EvaluationRequest request = options;

  request.previews = true;
  return request;
}

template <class Work, class Done> void Checker::start(const Work &work, const Done &done) {
  workspace_.requireComplete();
  tasks_.run(
      kEvaluate,
      [this, work, worker = workspace_.worker,
       document = workspace_.document()](const client::Task &task) {
        const auto report = [&](const std::string &activity) {
          task.post([this, text = qt(activity)] { setActivity(text); });
        };
        return work(*document->bytes, EvaluateControl{worker, report, task.stop});
      },
      [this, done](auto result) {
        setActivity({});
        done(std::move(result));
      },
      [this](const QString &message) {
        setActivity({});
        emit failed(message);
      });
  setActivity("Starting the worker");
}

void Checker::check() {
  start(
      [request = request(), document = workspace_.document()](std::string_view session,
                                                              const EvaluateControl &control) {
        return client::checkAndConfirm(session, document->recording, request, control);
      },
      // Runs that were made alone may have had other arguments.
      [this](CheckResult result) { workspace_.setEvaluation({std::move(result)}); });
}

void Checker::demonstrate(StepIndex step) {
  EvaluationRequest around = request();
  around.referenceStep = std::max<StepIndex>(step, 1) - 1;
  around.step = step;
  start(
      [around](std::string_view session, const EvaluateControl &control) {
        return client::checkSession(session, around, control);
      },
      [this](CheckResult result) {
        // That two steps agree is no verdict on the whole run.
        if (result.verdict != CheckVerdict::Differs) {
          emit failed("It could not be demonstrated. " + qt(result.explanation));
          return;
        }
        workspace_.setEvaluation({std::move(result)});
        workspace_.revealVerdict();
      });
}

void Checker::runComparedSteps() {
  const Evaluation ofCheck{workspace_.evaluation().check};
  EvaluationRequest each = request();
  if (each.entry.empty() && ofCheck.check && ofCheck.check->before)
    each.entry = ofCheck.check->before->entry;
  const auto [from, to] = workspace_.compared();
  // The check's own runs are its evidence, and stay.
  std::set<StepIndex> steps{from, to};
  std::erase_if(steps, [&](StepIndex step) { return ofCheck.runAt(step) != nullptr; });
  start(
      [each, steps](std::string_view session, const EvaluateControl &control) {
        Evaluation made;
        EvaluationRequest request = each;
        for (const StepIndex step : steps) {
          request.step = step;
          made.runs.push_back(client::runStep(session, request, control));
        }
        return made;
      },
      [this](Evaluation made) {
        Evaluation all = workspace_.evaluation();
        all.merge(std::move(made));
        workspace_.setEvaluation(std::move(all));
      });
}

void Checker::cancel() {
  tasks_.evict(kEvaluate);
  setActivity({});
}

void Checker::setActivity(const QString &activity) {
  if (std::exchange(activity_, activity) != activity)
    emit activityChanged();
}

} // namespace irscope::views
