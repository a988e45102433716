#pragma once

#include "lessons/Lesson.h"
#include "session/Playback.h"
#include "trace/Snapshot.h"

namespace irscope::lessons {

/// What claims are about.
struct Evidence {
  const Recording &recording;
  StepIndex step = 0;
  /// The run of the stop's picture, or null.
  const Playback *run = nullptr;
};

/// Nothing if the claim holds; else what is the case instead, as in "the code has 1 copy, not 0".
/// Throws LessonError for a claim of no known kind.
std::optional<std::string> objectionTo(const LessonClaim &claim, const Evidence &evidence);
/// The objection to the first claim that does not hold.
std::optional<std::string> objectionTo(const std::vector<LessonClaim> &claims,
                                       const Evidence &evidence);

/// Of several values with one name, that of the step's function. None if there is none.
ValueId valueNamed(const Snapshot &ir, std::string_view name);

} // namespace irscope::lessons
