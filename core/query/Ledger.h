#pragma once

#include "query/Causes.h"
#include "query/Sizes.h"

namespace irscope::query {

enum class EntryKind : uint8_t { Alloc, Alloca, Copy, Clone, Cast };

std::optional<EntryKind> entryKindOf(const Trace &trace, OpId op);
/// "alloc", "copy" and so on.
std::string_view nameOf(EntryKind kind);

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
  /// It is in the final IR, or was lowered to the ops of another dialect.
  bool isPaidFor = false;

  [[nodiscard]] bool copies() const { return kind == EntryKind::Copy || kind == EntryKind::Clone; }
  [[nodiscard]] bool allocates() const {
    return kind != EntryKind::Copy && kind != EntryKind::Cast;
  }
  /// The bytes that it handles in one call of its function; none for a cast.
  [[nodiscard]] Quantity cost() const;
  /// "256 B", or "32 B × 4" for what runs four times.
  [[nodiscard]] std::string costText() const {
    return bytes.asBytes() + (runs.exact() == 1 ? "" : " × " + runs.asCount());
  }
};

/// In the order in which they were made.
std::vector<Entry> ledgerOf(const Trace &trace);
/// Whether `first` costs more. Of two equal numbers, one with run-time factors is taken as more.
bool costsMore(const Entry &first, const Entry &second);
/// For an op that is not in the final IR: "lowered" or "removed".
inline std::string_view fateOf(const Entry &entry) {
  return entry.isPaidFor ? "lowered" : "removed";
}
/// "%t → %t_copy".
Sentence operandsOf(const Trace &trace, const Entry &entry);
/// "Costs 256 B, once per call."
Sentence costOf(const Quantity &bytes, const Quantity &runs);

} // namespace irscope::query
