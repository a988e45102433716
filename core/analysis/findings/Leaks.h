#pragma once

#include "analysis/memory/Sizes.h"

namespace irscope::analysis {

/// A buffer on the heap that its function neither frees nor hands on.
struct Leak {
  enum class Freed : uint8_t { Never, OnlyTheLast, Sometimes };

  OpId function{};
  OpId op{};
  ValueId value{};
  Quantity bytes;
  Freed freed{};
  /// The loop op, or the branch that closes a loop, whose iterations each make one.
  OpId loop{};
  /// For Sometimes: a free, and the condition that decides if one does.
  OpId free{};
  ValueId condition{};
};

/// By function, oldest first.
std::vector<Leak> leaksOf(const Snapshot &ir);
/// Whether a pass ran that should have freed every buffer.
bool hasDeallocationPass(const Trace &trace);

} // namespace irscope::analysis
