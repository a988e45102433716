#pragma once

#include "explain/Sentence.h"

namespace irscope::explain {

/// One thing that a pass tried on an op, or would have, and why nothing came of it.
struct Attempt {
  enum class Source : uint8_t {
    Mlir,    ///< In the pattern's own words.
    Derived, ///< From what the driver did, or from the predicates that the pass asks.
    Unknown,
  };

  std::string pattern;
  Sentence reason;
  Source source = Source::Unknown;
  Obstacle obstacle{};
};

/// "mlir", "derived" or "unknown".
std::string_view nameOf(Attempt::Source source);
Sentence reasonOf(const Trace &trace, const AttemptRow &row);
/// Each once, the likely reason first.
std::vector<Attempt> attemptsOf(const Trace &trace, std::vector<AttemptRow> rows);
/// The reason, with the pattern's name where it does not speak for itself.
Sentence sentenceFor(const Attempt &attempt);

} // namespace irscope::explain
