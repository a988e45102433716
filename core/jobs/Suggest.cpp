#include "jobs/Suggest.h"

#include "jobs/Files.h"
#include "jobs/RecordJob.h"
#include "jobs/SuggestionCheck.h"
#include "session/Reader.h"

#include <QDeadlineTimer>
#include <QElapsedTimer>

namespace irscope::jobs {
namespace {

using tuning::Score;
using tuning::Tweak;

constexpr size_t kMostCombined = 5;
constexpr std::string_view kUnchanged = "the pipeline as it is";

struct Trial {
  std::vector<const Tweak *> tweaks;
  std::string pipeline;
  Score score;
  std::string session;
  StepIndex lastToCheck = 0;
  std::optional<CheckResult> check;
};

class Search {
public:
  Search(Request request, const Recording &recording, const SuggestOptions &options)
      : request_(std::move(request)), trace_(recording.trace), base_(tuning::scoreOf(recording)),
        options_(options), deadline_(static_cast<qint64>(options.budgetSeconds * 1000)) {}

  Suggestions run() {
    // A run that was stopped may need no change at all to finish.
    if (base_.status == Status::Limit)
      if (const std::optional<Trial> again = record(request_.origin.pipeline, kUnchanged))
        base_ = again->score;
    // Each round adds one more change to the best so far.
    for (Trial best{{}, request_.origin.pipeline, base_}; best.tweaks.size() < kMostCombined;) {
      std::optional<Trial> next = improve(best);
      if (!next)
        break;
      best = std::move(*next);
    }
    std::ranges::sort(helpful_, {}, [](const Trial &trial) {
      return std::tuple(tuning::rankOf(trial.score), trial.tweaks.size(), trial.pipeline);
    });
    for (Trial &trial : helpful_)
      if (trial.check || keepsBehaviour(trial))
        result_.found.push_back({trial.pipeline,
                                 tuning::explainGain(base_, trial.score, trial.tweaks), trial.score,
                                 std::move(*trial.check)});
    dropOldSideEffects();
    return std::move(result_);
  }

private:
  [[nodiscard]] bool mustStop() const {
    return deadline_.hasExpired() || options_.stop.stop_requested();
  }

  [[nodiscard]] double secondsLeft() const {
    return static_cast<double>(deadline_.remainingTime() + 1) / 1000;
  }

  CheckResult check(const Trial &trial) {
    if (mustStop()) {
      result_.isComplete = false;
      return {.summary = "Not checked",
              .explanation = "There was no time left to run it.",
              .method = "none"};
    }
    if (options_.progress)
      options_.progress(result_.runs, "check that the program does the same");
    QElapsedTimer clock;
    clock.start();
    CheckResult result =
        checkChange(trial.session, trial.lastToCheck,
                    {.seconds = std::min(options_.budgetSeconds / 3, secondsLeft()),
                     .dialectPlugins = request_.origin.dialectPlugins},
                    options_.stop);
    checkingSeconds_ += static_cast<double>(clock.elapsed()) / 1000;
    return result;
  }

  /// False only if a run shows otherwise.
  bool keepsBehaviour(Trial &trial) {
    trial.check = check(trial);
    if (trial.check->verdict != CheckVerdict::Differs)
      return true;
    result_.rejected.push_back(
        {tuning::explainGain(base_, trial.score, trial.tweaks).change, trial.check->explanation});
    return false;
  }

  void dropOldSideEffects() {
    if (base_.status != Status::Ok ||
        std::ranges::all_of(result_.found,
                            [](const Suggestion &each) { return each.check.sideEffects.empty(); }))
      return;
    const std::optional<Trial> unchanged = record(request_.origin.pipeline, kUnchanged);
    if (!unchanged)
      return;
    for (const std::string &old : check(*unchanged).sideEffects)
      for (Suggestion &each : result_.found)
        std::erase(each.check.sideEffects, old);
  }

  std::optional<Trial> improve(const Trial &current) {
    std::optional<Trial> best;
    std::optional<Trial> further;
    for (const Tweak &tweak : tuning::tweaks()) {
      if (!tweak.isWorthTrying(current.score) || std::ranges::count(current.tweaks, &tweak))
        continue;
      std::vector<const Tweak *> chosen = current.tweaks;
      chosen.push_back(&tweak);
      std::optional<Trial> trial = attempt(chosen);
      if (!trial)
        continue;
      if (tuning::helps(current.score, trial->score) && tuning::helps(base_, trial->score)) {
        // Once checks have proved dear, the time goes to the search, and then to its best results.
        if (checkingSeconds_ < options_.budgetSeconds / 20 && !keepsBehaviour(*trial))
          continue;
        helpful_.push_back(*trial);
        if (!best || tuning::rankOf(trial->score) < tuning::rankOf(best->score))
          best = trial;
      } else if (current.score.status != Status::Ok && trial->score.status == Status::Failed &&
                 trial->score.message != current.score.message && !further) {
        // Another error may be one that the first was hiding.
        further = trial;
      }
    }
    return best ? best : further;
  }

  std::optional<Trial> attempt(const std::vector<const Tweak *> &chosen) {
    const std::optional<std::string> pipeline = tuning::tweaked(request_.origin.pipeline, chosen);
    std::optional<Trial> trial = pipeline ? record(*pipeline, chosen.back()->what) : std::nullopt;
    if (trial)
      trial->tweaks = chosen;
    return trial;
  }

  std::optional<Trial> record(const std::string &pipeline, std::string_view what) {
    if (mustStop()) {
      result_.isComplete = false;
      return std::nullopt;
    }
    if (options_.progress)
      options_.progress(result_.runs, what);
    Request changed = request_;
    changed.origin.pipeline = pipeline;
    // One change that hangs must not take the whole budget.
    changed.limits.seconds =
        std::min({changed.limits.seconds > 0 ? changed.limits.seconds : secondsLeft(),
                  options_.budgetSeconds / 3, secondsLeft()});
    RecordResult run = jobs::record(changed, {}, options_.stop);
    ++result_.runs;
    if (run.exit == Exit::BadInput && run.error)
      throw UserError(run.error->text());
    result_.isComplete &= run.outcome.status != Status::Limit;
    if (run.exit == Exit::Aborted)
      return std::nullopt;
    const Recording recording = session::readSession(run.session);
    return Trial{{},
                 pipeline,
                 tuning::scoreOf(recording),
                 std::move(run.session),
                 lastStepToCheck(trace_, recording.trace)};
  }

  Request request_;
  const Trace &trace_;
  Score base_;
  const SuggestOptions &options_;
  QDeadlineTimer deadline_;
  double checkingSeconds_ = 0;
  std::vector<Trial> helpful_;
  Suggestions result_;
};

} // namespace

Suggestions suggest(const Recording &recording, const Request &own, const SuggestOptions &options) {
  if (recording.isLog())
    throw UserError("this session is a log of dumps, and has no pipeline to change");
  return Search(requestLike(recording.origin, own), recording, options).run();
}

} // namespace irscope::jobs
