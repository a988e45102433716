#include "jobs/Trials.h"

#include "jobs/Files.h"
#include "jobs/RecordJob.h"
#include "jobs/SuggestionCheck.h"
#include "session/Reader.h"
#include "trace/Text.h"

namespace irscope::jobs {
namespace {

constexpr uint32_t kLargeOps = 4000;
/// The rest of the budget is for the checks.
constexpr double kShareOfTrials = 0.6;

} // namespace

Trials::Trials(const Recording &recording, Request request, const SuggestOptions &options)
    : recording_(recording), request_(std::move(request)), options_(options),
      deadline_(static_cast<qint64>(options.budgetSeconds * 1000)) {
  const std::string &pipeline = request_.origin.pipeline;
  auto input = std::make_shared<tuning::EditedText>(std::exchange(request_.origin.input, {}));
  all_.push_back({0, {pipeline, std::move(input)}, pipeline, tuning::scoreOf(recording)});
  if (recording.succeeded())
    base().contract = tuning::contractOf(recording.trace);
  // A run that was stopped may need no change at all to finish.
  if (base().score.status == Status::Limit)
    if (const Trial *again = run(base().change, "the pipeline as it is")) {
      base() = *again;
      base().score.costs.clear();
    }
}

bool Trials::isLarge() const { return recording_.trace.opsBornAt(0).size() > kLargeOps; }

bool Trials::mustStop() const { return deadline_.hasExpired() || options_.stop.stop_requested(); }

double Trials::secondsLeft() const {
  return static_cast<double>(deadline_.remainingTime() + 1) / 1000;
}

Trial *Trials::run(tuning::Change change, std::string_view what) {
  const std::optional<std::string> pipeline =
      change.tweaks.empty() ? change.pipeline : tuning::tweaked(change.pipeline, change.tweaks);
  if (!pipeline)
    return nullptr;
  const std::pair key(*pipeline, std::hash<std::string>()(change.input->text()));
  if (const auto known = known_.find(key); known != known_.end())
    return known->second;
  if (mustStop() || secondsLeft() < options_.budgetSeconds * (1 - kShareOfTrials)) {
    wereCutShort_ = true;
    return nullptr;
  }
  ++count_;
  if (options_.onProgress)
    options_.onProgress(concat("Run ", count_, ": ", what));
  return known_[key] = record(std::move(change), *pipeline);
}

Trial *Trials::record(tuning::Change change, const std::string &pipeline) {
  Request request = request_;
  request.origin.input = change.input->text();
  request.origin.pipeline = pipeline;
  if (isLarge()) {
    tuning::SplitPipeline split = tuning::splitBeforeLowering(pipeline);
    request.origin.pipeline = std::move(split.first);
    request.unrecordedPipeline = std::move(split.rest);
  }
  // One change that hangs must not take the whole budget.
  double &seconds = request.limits.seconds;
  seconds =
      std::min({seconds > 0 ? seconds : secondsLeft(), options_.budgetSeconds / 3, secondsLeft()});
  RecordResult run = jobs::record(request, {}, options_.stop);
  if (run.exit == Exit::BadInput && run.error && change.edits.empty())
    throw UserError(run.error->text());
  wereCutShort_ |= run.outcome.status == Status::Limit;
  if (run.exit == Exit::Aborted || run.session.empty())
    return nullptr;
  const Trace &trace = newest_.emplace(session::readSession(run.session)).trace;
  return &all_.emplace_back(Trial{all_.size(), std::move(change), pipeline,
                                  tuning::scoreOf(*newest_), tuning::contractOf(trace),
                                  std::move(run.session), !request.unrecordedPipeline.empty(),
                                  lastStepToCheck(recording_.trace, trace)});
}

const std::vector<tuning::Edit> &Trials::editsOf(Trial &trial) {
  const std::string &text = trial.change.input->text();
  if (!trial.edits)
    trial.edits = trial.session.empty() ? tuning::editsFor(recording_.trace, text)
                  : &trial == &all_.back()
                      ? tuning::editsFor(newest_->trace, text)
                      : tuning::editsFor(session::readSession(trial.session).trace, text);
  return *trial.edits;
}

} // namespace irscope::jobs
