#pragma once

#include "analysis/bufferization/Ledger.h"
#include "explain/suggestions/Gain.h"
#include "suggest/edits/Patch.h"

namespace irscope::suggest {

/// What a kind of edit goes by, and where it writes.
struct Evidence {
  const Source &source;
  const Snapshot &ir; ///< The input.
  /// The copies and allocations that survive, in the order of the ops that they are for.
  const std::vector<analysis::Entry> &paid;
  Patch &patch;
};

/// A kind of change to the input's text. It is made at all places where it fits.
struct EditKind {
  explain::EditName name;
  /// It keeps the meaning of some programs only, so it is offered only after a check.
  bool needsCheck;
  void (*find)(const Evidence &);
};
std::span<const EditKind> editKinds();

void giveOwnDestinations(const Evidence &evidence);
void computeInPlace(const Evidence &evidence);
void sliceLoopArguments(const Evidence &evidence);
void readBeforeWriting(const Evidence &evidence);
void updateInputs(const Evidence &evidence);
void fuseProducers(const Evidence &evidence);

/// Lines for a schedule that fuse the op that gives `made` into the loop that copies its tiles.
struct Fusion {
  const TransformRow *after = nullptr;
  ValueId made{};
  std::vector<std::string> lines;
};
/// In the order of their lines.
std::vector<Fusion> fusionsFor(const Trace &trace, const std::vector<analysis::Entry> &ledger);

struct Edit {
  std::vector<Splice> splices;
  std::vector<std::string> subjects;
};
/// For each of `editKinds`, what it would change in `text`, the input of `trace`.
std::vector<Edit> editsFor(const Trace &trace, std::string_view text);

} // namespace irscope::suggest
