#include "views/state/Checker.h"

namespace irscope::views {
namespace {

using jobs::EvaluateControl;

constexpr auto kEvaluate = "evaluate";

} // namespace

Checker::Checker(Workspace &workspace, const jobs::Request &recorder)
    : workspace_(workspace), recorder_(recorder) {
  connect(&workspace, &Workspace::changed, this, [this](int changes) {
    if (changes & Workspace::Opened)
      cancel();
  });
}

EvaluationRequest Checker::request() const {
  EvaluationRequest request = options;
  request.dialectPlugins = recorder_.origin.dialectPlugins;
  request.previews = true;
  return request;
}

template <class Work, class Done> void Checker::start(const Work &work, const Done &done) {
  workspace_.requireComplete();
  tasks_.run(
      kEvaluate,
      [this, work, document = workspace_.document()](const jobs::Task &task) {
        const auto report = [&](const EvaluationProgress &progress) {
          if (!progress.activity.empty())
            task.post([this, activity = qt(progress.activity)] { setActivity(activity); });
        };
        return work(*document->bytes, EvaluateControl{report, task.stop});
      },
      [this, done](auto result) {
        setActivity({});
        done(std::move(result));
      },
      [this](const QString &message) {
        setActivity({});
        emit failed(message);
      });
  setActivity("Starting the evaluator");
}

void Checker::check() {
  start(
      [request = request()](std::string_view session, const EvaluateControl &control) {
        return jobs::checkSession(session, request, control);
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
        return jobs::checkSession(session, around, control);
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
          made.runs.push_back(jobs::runStep(session, request, control));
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
