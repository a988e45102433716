#pragma once

#include "client/Worker.h"
#include "explain/suggestions/Gain.h"
#include "suggest/Score.h"

#include "client/RecordRequest.h"
#include <functional>
#include <stop_token>

namespace irscope::suggest {

/// A change that was run and found to help.
struct Suggestion {
  size_t id = 0; ///< It stays while the list changes.
  std::string pipeline;
  /// The edited text, and the hunks of its unified diff.
  std::optional<std::string> input;
  std::string diff;
  /// The text of a new or edited schedule, which the pipeline names as
  /// protocol::kSuggestedSchedule.
  std::string schedule;
  explain::Gain gain;
  Score score;
  size_t parts = 1; ///< How many changes it combines.
  /// The ledger's copies and allocations that it does without, in order of id.
  std::vector<OpId> removed;
  bool isChecking = true;
  /// Against the original input: `Same` at least through bufferization and the last pass that was
  /// changed, or else `Unknown`. Its side effects are the changes of contract, one by one.
  CheckResult check;
  /// The same changes of contract in few sentences, each as in "now overwrites argument 3 of @f".
  std::vector<std::string> sideEffects;
};

/// A change that would have helped, had it kept what the program does.
struct Rejection {
  std::string change;
  std::string explanation;
};

struct Suggestions {
  std::vector<Suggestion> found; ///< Best first.
  std::vector<Rejection> rejected;
  /// What is to be said of edits that were not tried.
  std::string note;
  /// Why no pass repairs a pipeline that fails or leaves casts.
  std::string obstacle;
  size_t runs = 0;
  bool isComplete = true; ///< No limit and no cancel cut the search or a run short.
};

struct SuggestOptions {
  double budgetSeconds = 120;
  bool edits = false;
  /// Whether a suggestion may come with a schedule file.
  bool schedules = true;
  /// Called before each run or check, as in "Run 3: fuse elementwise ops".
  std::function<void(std::string_view activity)> onProgress;
  /// Called with all so far, whenever something is found or checked.
  std::function<void(const Suggestions &)> onFound;
  std::stop_token stop;
};

/// Makes the run again with the changes that it points to, alone and then combined, once
/// it has seen that the unchanged run comes out as it was recorded. `session` is the bytes of
/// `recording`. Blocks. Throws UserError if nothing can be run.
Suggestions suggest(const Recording &recording, std::string_view session,
                    const client::WorkerOptions &worker, const SuggestOptions &options);

/// Makes `schedule`, unless it is empty, the file at protocol::kSuggestedSchedule.
void holdSchedule(const std::string &schedule, Origin &origin);
/// What to record for a suggestion that was made for a run of `origin`.
client::RecordRequest requestFor(const Suggestion &suggestion, const Origin &origin);

/// Records the suggestion, and times its result. Blocks. Throws UserError.
RunTime runTimeOf(const Suggestion &suggestion, const Origin &origin,
                  const client::WorkerOptions &worker, const std::stop_token &stop = {});

} // namespace irscope::suggest
