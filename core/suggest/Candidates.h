#pragma once

#include "analysis/bufferization/Contract.h"
#include "client/RecordRequest.h"
#include "suggest/Change.h"
#include "suggest/Suggest.h"

#include <QDeadlineTimer>

#include <deque>
#include <future>

namespace irscope::suggest {

/// One run of the search for suggestions.
struct Candidate {
  size_t id = 0;
  Change change;
  std::string pipeline;
  Score score;
  analysis::Contract contract;
  std::string session;
  /// The session ends before the lowering to loops.
  bool isShortened = false;
  StepIndex lastToCheck = 0;
  std::optional<std::vector<Edit>> edits;
  std::optional<CheckResult> check;
};

/// Makes the runs, each once, within a budget.
class Candidates {
public:
  Candidates(const Recording &recording, const client::WorkerOptions &worker,
             const SuggestOptions &options);

  /// The user's own run.
  [[nodiscard]] Candidate &base() { return all_.front(); }
  /// Whether runs and checks are so slow that fewer are made.
  [[nodiscard]] bool isLarge() const;
  /// Null if the change does not apply, MLIR crashes on it, or the time is up.
  Candidate *run(Change change, std::string_view what);
  /// What each kind of edit would do to the candidate's input.
  const std::vector<Edit> &editsOf(Candidate &candidate);

  /// Throws UserError if the unchanged run departs from the recording.
  void requireSameAsRecorded();

  [[nodiscard]] bool mustStop() const;
  [[nodiscard]] double secondsLeft() const;
  [[nodiscard]] size_t count() const { return count_; }
  [[nodiscard]] bool wereCutShort() const { return wereCutShort_; }

private:
  [[nodiscard]] client::RecordRequest requestFor(const Change &change,
                                                 const std::string &pipeline) const;
  [[nodiscard]] client::WorkerOptions workerForOneRun() const;
  Candidate *record(Change change, const std::string &pipeline);

  const Recording &recording_;
  client::RecordRequest request_;
  const client::WorkerOptions &worker_;
  const SuggestOptions &options_;
  QDeadlineTimer deadline_;
  double patience_; ///< The seconds that one run may take.
  std::deque<Candidate> all_;
  /// By the pipeline and a hash of the input.
  std::map<std::pair<std::string, size_t>, Candidate *> known_;
  /// The recording of the newest candidate. The others keep only their bytes.
  std::optional<Recording> newest_;
  size_t count_ = 0;
  bool wereCutShort_ = false;
  /// The unchanged run is made again beside the first changed one. It gives its seconds.
  std::future<double> sameAsRecorded_;
};

} // namespace irscope::suggest
