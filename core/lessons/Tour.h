#pragma once

#include "lessons/Lesson.h"
#include "session/Playback.h"

#include <functional>

namespace irscope::lessons {

/// How a tour gets the runs of the recording's IR that its stops need.
struct Runs {
  std::function<std::shared_ptr<const Playback>(const PlayRequest &)> play;
  /// The step that changes what the program does, if there is one.
  std::function<std::optional<StepIndex>()> guiltyStep;
};

/// The lesson's stops as notes on its recording, and its exercise. Throws LessonError if a stop's
/// event is not there, a claim does not hold, or a question has no single right answer.
Annotations tourOf(const Lesson &lesson, const Recording &recording, const Runs &runs);

/// The input with the edits of the exercise. Throws LessonError if one does not apply.
std::string solutionOf(const Lesson &lesson, std::string input);

} // namespace irscope::lessons
