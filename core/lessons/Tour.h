#pragma once

#include "lessons/Lesson.h"

namespace irscope::lessons {

/// The lesson's stops as notes on its recording. Throws LessonError if a stop's event is not
/// there, a claim does not hold, or a question has no single right answer.
Annotations tourOf(const Lesson &lesson, const Recording &recording);

/// Whether a run reaches the exercise's goal. Throws LessonError for a claim of no known kind.
bool solves(const Exercise &exercise, const Recording &recording);
/// The lesson's run with the exercise's own solution. Throws LessonError if an edit does not apply.
Origin solutionOf(const Exercise &exercise, Origin origin);
/// The line of the input at which the solution begins; 0 if it changes only the pipeline.
int lineToEdit(const Exercise &exercise, std::string_view input);

} // namespace irscope::lessons
