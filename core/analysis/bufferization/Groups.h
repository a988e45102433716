#pragma once

#include "analysis/bufferization/Ledger.h"
#include "analysis/bufferization/Roots.h"
#include "analysis/memory/Footprint.h"

namespace irscope::analysis {

/// Surviving ops that one change would remove: those of one root, or of many roots of one kind.
struct Group {
  struct Member {
    Entry entry;
    Root root;
  };

  Cause cause = Cause::Unknown;
  RootKind kind = RootKind::Other;
  std::vector<Member> members; ///< Copies first, and then costliest first. Never empty.
  std::vector<Root> roots;     ///< Each once, in the order of the members.
  uint32_t copies = 0;
  uint32_t allocations = 0;
  /// In one call of each function.
  Footprint copied;
  Footprint allocated;

  /// What it copies, or if that is nothing, what it allocates.
  [[nodiscard]] const Footprint &cost() const { return copies ? copied : allocated; }
  [[nodiscard]] const Entry &costliest() const { return members.front().entry; }
};

/// Each entry that is paid for is in one group. Costliest first.
std::vector<Group> groupsOf(const Trace &trace, const std::vector<Entry> &ledger);

} // namespace irscope::analysis
