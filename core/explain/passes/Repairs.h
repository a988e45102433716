#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace irscope::explain {

/// How a run of a changed pipeline ended. `Invalid` is IR that does not verify.
enum class TrialEnd : uint8_t { Finished, Failed, Invalid, Crashed, Killed };

/// A pass that a repair adds or moves.
struct AddedPass {
  std::string name;
  bool isMoved = false;
  /// It comes right after the one before it in the list.
  bool follows = false;
  std::string nextPass; ///< Empty at the end of the pipeline.
  std::string removes;  ///< The op that it is there to remove, if any.
};

/// A change to a pass that the pipeline has.
struct PassChange {
  enum class Kind : uint8_t { Set, DropOption, LeaveOut };
  Kind kind{};
  std::string pass;
  std::string option;
  auto operator<=>(const PassChange &) const = default;
};

/// As in "turn on full-unroll of convert-vector-to-scf".
std::string describeSetting(std::string_view pass, std::string_view option);

/// As in "run lower-affine before cse, to remove affine.for". Empty for no change.
std::string describeRepair(const std::vector<AddedPass> &added,
                           const std::vector<PassChange> &changes);

/// Where the search for a repair got stuck.
struct RepairObstacle {
  std::string changes; ///< That led there, as describeRepair gives them.
  TrialEnd end{};
  std::string pass;
  std::string diagnostic;
  std::vector<std::string> offenders; ///< Names of ops.
  size_t passesTried = 0;
  std::vector<std::string> removers; ///< The passes that remove an offender.
  bool aimsAtLlvm = false;
};

std::string describe(const RepairObstacle &obstacle);

/// What the search is doing while it tries every pass on these ops.
std::string surveyOf(const std::vector<std::string> &ops);

} // namespace irscope::explain
