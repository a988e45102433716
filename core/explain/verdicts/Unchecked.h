#pragma once

#include "session/Recording.h"

namespace irscope::explain {

/// The verdict `unknown`, where nothing was compared.
CheckResult unchecked(std::string why);

/// Why the worker gave no result. `activity` is its last report of progress.
std::string whyInterrupted(const Outcome &end, std::string activity);

} // namespace irscope::explain
