#pragma once

#include "session/Recording.h"

namespace irscope::explain {

// These write the summary and the explanation of a check. The first sentence is the verdict; the
// method and its limits follow.

/// What makes a set of arguments one that most callers never pass.
enum class Unusual : uint8_t { No, NotANumber, Infinity, Extreme, SharedMemory };

/// Why agreeing with a run would prove little, from the weakest on.
enum class Weakness : uint8_t { NoOutputs, Undefined, NotANumber, Uniform, None };

/// What an agreement rests on.
struct Evidence {
  std::vector<std::string> functions;
  /// Those that ran only as the main function calls them.
  std::vector<std::string> onlyCalled;
  size_t sets = 0;
  size_t unusualSets = 0;
  bool hasArguments = false;
  bool hasGivenArguments = false;
  bool isHashed = false;
  bool isSupplemented = false;
  bool isNative = false;
  bool isLowered = false;
  bool allowsRounding = false;
  bool hasSeededConstants = false;
  bool hasSeededCalls = false;
  bool hasUndefinedOutputs = false;
  Weakness weakness = Weakness::None;
};

/// What the sentences call the two programs.
struct Sides {
  /// The input, or a step of its session, against the last one.
  static Sides ofSteps(StepIndex reference, bool namesSteps);
  static Sides ofSessions();

  [[nodiscard]] std::string later(StepIndex step) const;

  std::string reference;
  /// The steps of a run that `suggest` tries are not the user's.
  bool namesSteps = false;
  bool areSessions = false;
};

std::string_view methodOf(const Evidence &evidence);
/// Empty for ordinary arguments.
std::string conditionOf(Unusual unusual);

// The following fill in the texts of a result whose other fields are set. `untried` says why a
// function was left out.

void stateNothingRun(CheckResult &result, const Sides &sides, const std::string &untried);
void stateAgreement(CheckResult &result, const Sides &sides, const Evidence &evidence,
                    const std::string &untried);
/// For a last step that could not be compared. `evidence` is null unless an earlier one agrees.
void stateObstacle(CheckResult &result, const Sides &sides, const Trace *trace,
                   const Evidence *evidence, const std::string &untried);
/// `trace` is null for two sessions. `hadTime` says whether the search for the step came to its
/// end.
void stateDifference(CheckResult &result, const Sides &sides, const Trace *trace, bool hadTime);

/// `result` begins at a later step, since `first` could not be run.
void stateLateStart(CheckResult &result, const CheckResult &first);
void stateUnfinished(CheckResult &result, std::string_view ending);
CheckResult unfinishedSession(std::string_view name, std::string_view ending);

/// " The arguments were 4 and [1, 2] (2xi32).", or nothing.
std::string describeArguments(const RunResult &run);
/// " Argument 1 used the memory of argument 0.", to follow describeArguments.
std::string describeSharing(size_t argument, size_t with, int64_t from);
inline constexpr std::string_view kArgumentsHadGaps =
    " Where a type allows it, a memref had an offset and gaps.";
/// The comment at the top of a program that shows a difference.
std::string reproducerHeader(const CheckResult &result);

} // namespace irscope::explain
