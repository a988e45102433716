#pragma once

#include "analysis/bufferization/Causes.h"
#include "analysis/memory/AllocationSites.h"
#include "analysis/memory/Sizes.h"

namespace irscope::analysis {

/// Whether an inserted `alloc_tensor` has contents to copy, or is only a new buffer.
bool copiesContents(const Trace &trace, const CopyRow &copy);

/// An allocation, a copy or a cast that the pipeline made.
struct Entry {
  OpId op{};
  EntryKind kind{};
  OpId function{};
  Reason reason;
  Quantity bytes;
  Quantity runs;
  /// It is in the final IR, or what it was lowered to is.
  bool survives = false;

  [[nodiscard]] bool copies() const { return analysis::copies(kind); }
  [[nodiscard]] bool allocates() const { return analysis::allocates(kind); }
  /// The bytes that it handles in one call of its function; none for a cast.
  [[nodiscard]] Quantity cost() const;
};

/// In the order in which they were made.
std::vector<Entry> ledgerOf(const Trace &trace);
/// Whether `first` costs more. Of two equal numbers, one with run-time factors is taken as more.
bool costsMore(const Entry &first, const Entry &second);

} // namespace irscope::analysis
