#pragma once

#include "session/Stripped.h"
#include "trace/Trace.h"

namespace irscope::session {

/// Enough of a recording to print some of its IR. Its ids and its step numbers are its own.
struct Excerpt {
  Trace trace;
  StepIndex step = 0;
  StepIndex sessionSteps = 0; ///< How many steps the whole session has.
};

/// Reads only the chunks that hold the functions of this name, for their IR after `step`. What it
/// has of other functions is incomplete. There is none for a session with no index.
/// Throws FormatError.
std::optional<Excerpt> readFunction(const Stripped &session, std::string_view name, StepIndex step);

} // namespace irscope::session
