#pragma once

#include "trace/Snapshot.h"

#include <optional>

// The one count of allocations and copies.

namespace irscope::analysis {

enum class EntryKind : uint8_t { Alloc, Alloca, Copy, Clone, Cast };

/// "alloc", "copy" and so on.
std::string_view nameOf(EntryKind kind);
inline bool copies(EntryKind kind) { return kind == EntryKind::Copy || kind == EntryKind::Clone; }
inline bool allocates(EntryKind kind) { return kind != EntryKind::Copy && kind != EntryKind::Cast; }

/// What the op does to buffers, if it allocates, copies or casts one. An op on pointers counts only
/// in the input: a later one stands for the op that was lowered to it.
std::optional<EntryKind> entryKindOf(const Trace &trace, OpId op);
inline bool isCast(const Trace &trace, OpId op) {
  return entryKindOf(trace, op) == EntryKind::Cast;
}

struct Transfer {
  ValueId source{};
  ValueId target{};
};
/// From which value to which a copy, a clone or a cast goes.
Transfer transferOf(const Snapshot &ir, OpId op);

/// An op that allocates, copies or casts, for as long as it or what it was lowered to is there.
struct Site {
  OpId op{};
  EntryKind kind{};
  StepIndex from = 0;
  StepIndex until = 0;

  [[nodiscard]] bool countsAt(StepIndex step) const { return from <= step && step < until; }
};

/// In order of id.
std::vector<Site> sitesOf(const Trace &trace);

} // namespace irscope::analysis
