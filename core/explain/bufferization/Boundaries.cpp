#include "explain/bufferization/Boundaries.h"

#include "support/Text.h"
#include "trace/Snapshot.h"

namespace irscope::explain {

using namespace analysis;

Sentence sentenceFor(const Trace &trace, const Boundary &boundary) {
  const Namer name(trace);
  const Snapshot ir(trace, boundary.step);
  const BlockId entry = ir.entry(boundary.function, 0);
  const auto argument = [&](uint32_t index) {
    const ValueId value = ir.argument(entry, index);
    return Sentence::Piece{exists(value)
                               ? concat("argument ", index, " (", trace.valueName(value), ')')
                               : concat("argument ", index),
                           exists(value) ? Target(value) : Target()};
  };
  const auto arguments = [&](const std::vector<uint32_t> &indices) {
    std::vector<Sentence::Piece> pieces(indices.size());
    std::ranges::transform(indices, pieces.begin(), argument);
    return indices.empty() ? Sentence("no tensor argument") : listed(pieces);
  };

  Sentence sentence;
  sentence << name.symbol(boundary.function);
  if (boundary.isAssumed)
    sentence << (exists(entry) ? " was not analysed" : " has no body")
             << ", so it is assumed that it";
  if (boundary.reads == boundary.writes)
    sentence << (boundary.reads.empty()
                     ? Sentence(" neither reads nor writes a tensor argument")
                     : Sentence(" reads and writes ") << arguments(boundary.reads));
  else
    sentence << " reads " << arguments(boundary.reads) << " and writes "
             << arguments(boundary.writes);
  for (const Boundary::Pair &pair : boundary.equivalent)
    sentence << "; result " << pair.result << " is equivalent to " << argument(pair.argument);
  for (const Boundary::Pair &pair : boundary.mayAlias)
    sentence << "; result " << pair.result << " may alias " << argument(pair.argument);
  for (const uint32_t result : boundary.fresh)
    sentence << "; result " << result << " is a new buffer";
  for (const uint32_t result : boundary.foreign)
    sentence << "; result " << result << " aliases no argument";
  for (const Boundary::Pair &pair : boundary.overlooked)
    sentence << "; the analysis takes result " << pair.result << " for unaliased, but it may be "
             << argument(pair.argument);
  return sentence << ".";
}

} // namespace irscope::explain
