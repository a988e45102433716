#pragma once

#include "analysis/bufferization/Groups.h"
#include "explain/Sentence.h"

namespace irscope::explain {

/// A change whose conditions hold, as far as the recording tells. It has not been tried.
struct Advice {
  Sentence title; ///< "Fill a new tensor instead".
  Sentence detail;
  bool editsInput = false;
};

/// None where no change is known to apply.
std::optional<Advice> adviceFor(const Trace &trace, const analysis::Group &group);

} // namespace irscope::explain
