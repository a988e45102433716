#pragma once

#include "protocol/WorkerError.h"

namespace irscope::explain {

// What a student is told of an answer to an exercise.

std::string unreadableAnswer(const protocol::WorkerError &error);
std::string answerThatFails(const Recording &answer);
/// `reference` is the run of the program that the answer was compared with.
std::string wrongAnswer(const CheckResult &check, const Trace &reference);
std::string uncomparedAnswer(const CheckResult &check);
/// `objection` says which goal is missed; with none, the exercise is solved.
std::string answerThatCompiles(bool wasCompared, const std::optional<std::string> &objection);

/// "[[1, 2], [3, 4]]", as a picture takes an argument; empty if the contents were not kept whole.
std::string nestedList(const Contents &contents);

} // namespace irscope::explain
