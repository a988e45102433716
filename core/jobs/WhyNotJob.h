#pragma once

#include "explain/WhyNot.h"
#include "jobs/Request.h"

#include <stop_token>

namespace irscope::jobs {

/// Runs the pipeline again as far as `pass`, and listens to what that tries on `op`. `own` has the
/// limits and plugins. Blocks. Throws UserError.
explain::WhyNot whyNot(const Recording &recording, OpId op, std::string_view pass,
                       const Request &own, const std::stop_token &stop = {});

} // namespace irscope::jobs
