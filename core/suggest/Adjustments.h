#pragma once

#include "input/PassList.h"
#include "input/Settings.h"
#include "session/Recording.h"
#include <functional>

namespace irscope::suggest {

/// A change to the pipeline or its schedule that one run's costs point to.
struct Adjustment {
  std::string change; ///< As in "turn on full-unroll of convert-vector-to-scf".
  /// Returns false if the pipeline has no place for it.
  std::function<bool(input::PassList &)> apply;
  /// The text of the file at protocol::kSuggestedSchedule, if `apply` names that.
  std::string schedule;
};

/// `settingsOf` gives the other settings of a pass. It is called only for one that made a cost.
std::vector<Adjustment>
adjustmentsFor(const Recording &recording,
               const std::function<std::vector<input::Setting>(std::string_view pass)> &settingsOf);

/// Puts `added` before the first pass of that name, or after it. False if there is none.
bool insertBeside(input::PassList &passes, std::string_view name, const input::ListedPass &added,
                  bool isAfter);

} // namespace irscope::suggest
