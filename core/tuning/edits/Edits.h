#pragma once

#include "analysis/Ledger.h"
#include "tuning/edits/Patch.h"

namespace irscope::tuning {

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
  /// The words before and after the names of the values that it is about.
  std::string_view before;
  std::string_view after;
  /// It keeps the meaning of some programs only, so it is offered only after a check.
  bool needsCheck;
  void (*find)(const Evidence &);
};
std::span<const EditKind> editKinds();

void giveOwnDestinations(const Evidence &evidence);
void computeInPlace(const Evidence &evidence);
void sliceLoopArguments(const Evidence &evidence);
void readBeforeWriting(const Evidence &evidence);

struct Edit {
  std::vector<Splice> splices;
  std::vector<std::string> subjects;
};
/// For each of `editKinds`, what it would change in `text`, the input of `trace`.
std::vector<Edit> editsFor(const Trace &trace, std::string_view text);
/// As in "read %t before it is written".
std::string describe(const EditKind &kind, const std::vector<std::string> &subjects);

} // namespace irscope::tuning
