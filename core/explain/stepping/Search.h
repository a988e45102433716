#pragma once

#include "explain/Sentence.h"

#include <optional>

namespace irscope::explain {

struct Match {
  Target target;
  StepIndex step = 0; ///< One at which it can be seen.
  Sentence label;
};

/// The values, ops and patterns whose names contain `text`, whatever its case: those of one step,
/// or of all. Exact names come first.
std::vector<Match> search(const Trace &trace, std::string_view text, std::optional<StepIndex> only,
                          size_t limit);

} // namespace irscope::explain
