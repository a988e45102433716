#pragma once

#include "query/Aliases.h"

#include <unordered_map>

namespace irscope::query {

/// A buffer that a function brings into being, and what becomes of it and of its aliases.
struct Allocation {
  OpId op{}; ///< An allocation, or a call that returns a new buffer.
  ValueId value{};
  bool isOnHeap = false;
  bool isReturned = false;
  /// Stored in memory, or turned into a tensor or a pointer: others may free it.
  bool escapes = false;
  std::vector<OpId> frees;
  std::vector<OpId> users;
};

/// Finds the allocations of the functions of one step.
class Ownership {
public:
  explicit Ownership(const Snapshot &ir) : ir_(ir), aliases_(ir) {}

  /// Oldest first. Before bufferization they are the tensors that will need a buffer.
  const std::vector<Allocation> &of(OpId function);
  OpId callee(OpId call) { return aliases_.callee(call); }

private:
  struct Summary {
    std::vector<Allocation> allocations;
    std::vector<uint32_t> freshResults;
    std::vector<uint32_t> freedArguments;
  };

  const Summary &summary(OpId function);
  [[nodiscard]] bool allocates(ValueId value);
  void addUse(Allocation &fate, ValueId value, OpId user, std::vector<uint32_t> &returnedAs);

  Snapshot ir_;
  Aliases aliases_;
  std::unordered_map<OpId, Summary> summaries_;
  unsigned depth_ = 0;
};

} // namespace irscope::query
