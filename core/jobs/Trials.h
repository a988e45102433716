#pragma once

#include "jobs/Suggest.h"
#include "tuning/Change.h"
#include "tuning/Contract.h"

#include <QDeadlineTimer>

#include <deque>

namespace irscope::jobs {

/// One run of the search for suggestions.
struct Trial {
  size_t id = 0;
  tuning::Change change;
  std::string pipeline;
  tuning::Score score;
  tuning::Contract contract;
  std::string session;
  /// The session ends before the lowering to loops.
  bool isShortened = false;
  StepIndex lastToCheck = 0;
  std::optional<std::vector<tuning::Edit>> edits;
  std::optional<CheckResult> check;
};

/// Makes the runs, each once, within a budget.
class Trials {
public:
  Trials(const Recording &recording, Request request, const SuggestOptions &options);

  /// The user's own run.
  [[nodiscard]] Trial &base() { return all_.front(); }
  /// Whether runs and checks are dear enough to be spared.
  [[nodiscard]] bool isLarge() const;
  /// Null if the change does not apply, MLIR crashes on it, or the time for trials is over.
  Trial *run(tuning::Change change, std::string_view what);
  /// What each kind of edit would do to the trial's input.
  const std::vector<tuning::Edit> &editsOf(Trial &trial);

  [[nodiscard]] bool mustStop() const;
  [[nodiscard]] double secondsLeft() const;
  [[nodiscard]] size_t count() const { return count_; }
  [[nodiscard]] bool wereCutShort() const { return wereCutShort_; }

private:
  Trial *record(tuning::Change change, const std::string &pipeline);

  const Recording &recording_;
  Request request_;
  const SuggestOptions &options_;
  QDeadlineTimer deadline_;
  std::deque<Trial> all_;
  /// By the pipeline and a hash of the input.
  std::map<std::pair<std::string, size_t>, Trial *> known_;
  /// The recording of the newest trial. The others keep only their bytes.
  std::optional<Recording> newest_;
  size_t count_ = 0;
  bool wereCutShort_ = false;
};

} // namespace irscope::jobs
