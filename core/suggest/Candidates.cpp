#include "suggest/Candidates.h"

#include "client/Files.h"
#include "client/Record.h"
#include "explain/suggestions/Search.h"
#include "session/Reader.h"
#include "suggest/SuggestionCheck.h"
#include "support/Text.h"

namespace irscope::suggest {
namespace {

constexpr uint32_t kLargeOps = 4000;
/// The rest of the budget is for the checks.
constexpr double kShareOfRuns = 0.6;
/// A change is given up once its run has taken so many times as long as the user's, and this
/// share of the budget.
constexpr double kMostSlowdown = 20;
constexpr double kLeastShareOfOneRun = 0.04;

} // namespace

Candidates::Candidates(const Recording &recording, const client::WorkerOptions &worker,
                       const SuggestOptions &options)
    : recording_(recording), request_(client::requestLike(recording.origin)), worker_(worker),
      options_(options), deadline_(static_cast<qint64>(options.budgetSeconds * 1000)),
      patience_(options.budgetSeconds / 3) {
  const std::string &pipeline = request_.origin.pipeline;
  auto input = std::make_shared<EditedText>(std::exchange(request_.origin.input, {}));
  all_.push_back({0, {pipeline, std::move(input)}, pipeline, scoreOf(recording)});
  if (recording.succeeded())
    base().contract = analysis::contractOf(recording.trace);
  // A run that was stopped may need no change at all to finish.
  if (base().score.status == Status::Limit)
    if (const Candidate *again = run(base().change, {})) {
      base() = *again;
      base().score.costs.clear();
    }
  if (recording.ending().status != Status::Limit)
    sameAsRecorded_ =
        std::async(std::launch::async, [this, request = requestFor(base().change, pipeline),
                                        limited = workerForOneRun()] {
          const auto start = std::chrono::steady_clock::now();
          client::recordAgain(recording_, request, limited, {.stop = options_.stop});
          return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
        });
}

void Candidates::requireSameAsRecorded() {
  if (!sameAsRecorded_.valid())
    return;
  // A run that failed says nothing about how long one takes that works.
  if (const double seconds = sameAsRecorded_.get(); recording_.succeeded())
    patience_ = std::min(
        patience_, std::max(kLeastShareOfOneRun * options_.budgetSeconds, kMostSlowdown * seconds));
}

bool Candidates::isLarge() const { return recording_.trace.opsBornAt(0).size() > kLargeOps; }

bool Candidates::mustStop() const {
  return deadline_.hasExpired() || options_.stop.stop_requested();
}

double Candidates::secondsLeft() const {
  return static_cast<double>(deadline_.remainingTime() + 1) / 1000;
}

Candidate *Candidates::run(Change change, std::string_view what) {
  const std::optional<std::string> pipeline = change.wholePipeline();
  if (!pipeline)
    return nullptr;
  const std::pair key(*pipeline, std::hash<std::string>()(change.input->text()) ^
                                     std::hash<std::string>()(change.schedule));
  if (const auto known = known_.find(key); known != known_.end())
    return known->second;
  if (mustStop() || secondsLeft() < options_.budgetSeconds * (1 - kShareOfRuns)) {
    wereCutShort_ = true;
    return nullptr;
  }
  ++count_;
  if (options_.onProgress)
    options_.onProgress(explain::searchRun(count_, what));
  return known_[key] = record(std::move(change), *pipeline);
}

client::RecordRequest Candidates::requestFor(const Change &change,
                                             const std::string &pipeline) const {
  client::RecordRequest request = request_;
  request.origin.input = change.input->text();
  request.origin.pipeline = pipeline;
  holdSchedule(change.schedule, request.origin);
  if (isLarge()) {
    SplitPipeline split = splitBeforeLowering(pipeline);
    request.origin.pipeline = std::move(split.first);
    request.unrecordedPipeline = std::move(split.rest);
  }
  return request;
}

client::WorkerOptions Candidates::workerForOneRun() const {
  client::WorkerOptions limited = worker_;
  // One change that hangs must not take the whole budget.
  double &seconds = limited.limits.seconds;
  seconds = std::min({seconds > 0 ? seconds : secondsLeft(), patience_, secondsLeft()});
  return limited;
}

Candidate *Candidates::record(Change change, const std::string &pipeline) {
  const client::RecordRequest request = requestFor(change, pipeline);
  client::RecordResult run = client::record(request, workerForOneRun(), {.stop = options_.stop});
  requireSameAsRecorded();
  if (run.error && run.error->kind != protocol::WorkerError::Kind::Ended && change.edits.empty())
    throw client::UserError(run.error->text());
  client::requireNoDenial(run.outcome);
  wereCutShort_ |= run.outcome.status == Status::Limit && run.outcome.cycle.empty();
  if (run.wasAborted())
    return nullptr;
  const Trace &trace = newest_.emplace(session::readSession(run.session)).trace;
  return &all_.emplace_back(Candidate{all_.size(), std::move(change), pipeline, scoreOf(*newest_),
                                      analysis::contractOf(trace), std::move(run.session),
                                      !request.unrecordedPipeline.empty(),
                                      lastStepToCheck(recording_, *newest_)});
}

const std::vector<Edit> &Candidates::editsOf(Candidate &candidate) {
  const std::string &text = candidate.change.input->text();
  if (!candidate.edits)
    candidate.edits = candidate.session.empty() ? editsFor(recording_.trace, text)
                      : &candidate == &all_.back()
                          ? editsFor(newest_->trace, text)
                          : editsFor(session::readSession(candidate.session).trace, text);
  return *candidate.edits;
}

} // namespace irscope::suggest
