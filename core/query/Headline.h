#pragma once

#include "query/Sentence.h"
#include "trace/Recording.h"

namespace irscope::query {

/// What a step did, and why.
struct Headline {
  Sentence title;
  Sentence detail;
};

/// A few words, cheap enough for a list of a million steps.
Sentence titleOf(const Trace &trace, StepIndex step);
Headline headlineOf(const Trace &trace, StepIndex step);
/// One for each dimension of the linalg op that `step` lowered.
Sentence explain(const Trace &trace, const LoopRow &loop);
/// "error on line 3: …".
Sentence explain(const Trace &trace, const DiagnosticRow &diagnostic);

/// An op that a step's explanation is about, though the step may not change it.
struct Mention {
  enum class Role : uint8_t { Definition, Write, Read, Subject };
  OpId op{};
  Role role{};
};
std::vector<Mention> mentionsAt(const Trace &trace, StepIndex step);
/// "defines", "writes", "reads", or nothing.
std::string_view nameOf(Mention::Role role);

} // namespace irscope::query
