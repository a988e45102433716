#include "jobs/Suggest.h"

#include "jobs/Files.h"
#include "jobs/RecordJob.h"
#include "session/Reader.h"

#include <QDeadlineTimer>

namespace irscope::jobs {
namespace {

using query::Score;
using query::Tweak;

constexpr size_t kMostCombined = 5;

struct Trial {
  std::vector<const Tweak *> tweaks;
  std::string pipeline;
  Score score;
};

class Search {
public:
  Search(Request request, Score base, const SuggestOptions &options)
      : request_(std::move(request)), base_(std::move(base)), options_(options),
        deadline_(static_cast<qint64>(options.budgetSeconds * 1000)) {}

  Suggestions run() {
    // A run that was stopped may need no change at all to finish.
    if (base_.status == Status::Limit)
      base_ = record(request_.origin.pipeline, "the pipeline as it is").value_or(base_);
    // Each round adds one more change to the best so far.
    for (Trial best{{}, request_.origin.pipeline, base_}; best.tweaks.size() < kMostCombined;) {
      std::optional<Trial> next = improve(best);
      if (!next)
        break;
      best = std::move(*next);
    }
    std::ranges::sort(helpful_, {}, [](const Trial &trial) {
      return std::tuple(query::rankOf(trial.score), trial.tweaks.size(), trial.pipeline);
    });
    for (const Trial &trial : helpful_)
      result_.found.push_back(
          {trial.pipeline, query::explainGain(base_, trial.score, trial.tweaks), trial.score});
    return std::move(result_);
  }

private:
  [[nodiscard]] bool mustStop() const {
    return deadline_.hasExpired() || options_.stop.stop_requested();
  }

  std::optional<Trial> improve(const Trial &current) {
    std::optional<Trial> best;
    std::optional<Trial> further;
    for (const Tweak &tweak : query::tweaks()) {
      if (!tweak.isWorthTrying(current.score) || std::ranges::count(current.tweaks, &tweak))
        continue;
      std::vector<const Tweak *> chosen = current.tweaks;
      chosen.push_back(&tweak);
      const std::optional<Trial> trial = attempt(chosen);
      if (!trial)
        continue;
      if (query::helps(current.score, trial->score) && query::helps(base_, trial->score)) {
        helpful_.push_back(*trial);
        if (!best || query::rankOf(trial->score) < query::rankOf(best->score))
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
    const std::optional<std::string> pipeline = query::tweaked(request_.origin.pipeline, chosen);
    if (pipeline)
      if (std::optional<Score> score = record(*pipeline, chosen.back()->what))
        return Trial{chosen, *pipeline, std::move(*score)};
    return std::nullopt;
  }

  std::optional<Score> record(const std::string &pipeline, std::string_view what) {
    if (mustStop()) {
      result_.isComplete = false;
      return std::nullopt;
    }
    if (options_.progress)
      options_.progress(result_.runs, what);
    Request changed = request_;
    changed.origin.pipeline = pipeline;
    // One change that hangs must not take the whole budget.
    const double secondsLeft = static_cast<double>(deadline_.remainingTime() + 1) / 1000;
    changed.limits.seconds =
        std::min({changed.limits.seconds > 0 ? changed.limits.seconds : secondsLeft,
                  options_.budgetSeconds / 3, secondsLeft});
    const RecordResult run = jobs::record(changed, {}, options_.stop);
    ++result_.runs;
    if (run.exit == Exit::BadInput && run.error)
      throw UserError(run.error->text());
    result_.isComplete &= run.outcome.status != Status::Limit;
    if (run.exit == Exit::Aborted)
      return std::nullopt;
    return query::scoreOf(session::readSession(run.session));
  }

  Request request_;
  Score base_;
  const SuggestOptions &options_;
  QDeadlineTimer deadline_;
  std::vector<Trial> helpful_;
  Suggestions result_;
};

} // namespace

Suggestions suggest(const Recording &recording, const Request &own, const SuggestOptions &options) {
  if (recording.isLog())
    throw UserError("this session is a log of dumps, and has no pipeline to change");
  return Search(requestLike(recording.origin, own), query::scoreOf(recording), options).run();
}

} // namespace irscope::jobs
