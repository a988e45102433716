#pragma once

#include "client/Record.h"
#include "session/Playback.h"

// These record and run programs, and block.

namespace irscope::lessons {

/// What came of an answer to an exercise.
struct Grade {
  enum class Kind : uint8_t { Solved, NotYet, Undecided };

  Kind kind = Kind::Undecided;
  /// Plain text for the student.
  std::string explanation;
  /// Of the answer. Empty just when there is an error.
  std::string session;
  std::optional<client::WorkerError> error;
  /// The run that shows it going wrong, if its results differ.
  std::optional<PlayRequest> counterexample;
};

/// Throws UserError.
Grade grade(const Exercise &exercise, const std::string &input, const std::string &pipeline,
            const client::WorkerOptions &worker, const std::stop_token &stop = {});

/// Throws UserError unless the exercise's solution solves it and its start does not.
void checkExercise(const Exercise &exercise, const client::WorkerOptions &worker,
                   const std::stop_token &stop = {});

} // namespace irscope::lessons
