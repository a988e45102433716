#pragma once

#include "query/Aliases.h"

#include <memory>
#include <unordered_map>

namespace irscope::query {

/// What becomes of the buffers of one alias set.
struct Fate {
  bool isReturned = false;
  /// Stored in memory, or cast to a type of another dialect: others may free it.
  bool escapes = false;
  std::vector<OpId> frees;
  std::vector<OpId> users;
};

/// A buffer that a function brings into being.
struct Allocation {
  OpId op{}; ///< An allocation, or a call that returns a new buffer.
  ValueId value{};
  bool isOnHeap = false;
  std::shared_ptr<const Fate> fate;
};

/// Finds the allocations of the functions of one step.
class Ownership {
public:
  explicit Ownership(const Snapshot &ir) : ir_(ir), aliases_(ir) {}

  /// Oldest first. Before bufferization they are the tensors that will need a buffer.
  const std::vector<Allocation> &of(OpId function);

private:
  struct Summary {
    std::vector<Allocation> allocations;
    std::vector<uint32_t> freshResults;
    std::vector<uint32_t> freedArguments;
  };

  const Summary &summary(OpId function);
  [[nodiscard]] bool allocates(ValueId value);
  void addUse(Fate &fate, ValueId value, OpId user, std::vector<uint32_t> &returnedAs);

  Snapshot ir_;
  Aliases aliases_;
  std::unordered_map<OpId, Summary> summaries_;
  unsigned depth_ = 0;
};

} // namespace irscope::query
