#pragma once

#include "analysis/bufferization/Aliases.h"
#include "analysis/memory/Paths.h"

#include <memory>
#include <unordered_map>

namespace irscope::analysis {

/// What is done with some values, here or by the functions that they are passed to.
struct Uses {
  std::vector<OpId> all;
  std::vector<GuardedOp> frees;
  std::vector<OpId> doubtfulFrees; ///< Calls that free it on only some of their paths.
  std::vector<OpId> stores;        ///< Of the buffer itself, to memory.
  std::vector<OpId> writes;        ///< The ops that may write to it.
  std::vector<OpId> returns;
  std::vector<OpId> recursiveCalls; ///< What these do with it is not known.
  std::vector<uint32_t> returnedAs;
  bool isCaptured = false;
  bool isCompared = false; ///< Its address is taken, as to tell at run time what to free.
};

enum class Fate : uint8_t {
  Freed,
  SometimesFreed,
  Escapes, ///< It goes where others may keep or free it.
  Returned,
  Unfreed,
};

/// A buffer that a function brings into being.
struct Allocation {
  OpId op{}; ///< An allocation, or a call that returns a new buffer.
  ValueId value{};
  bool isOnHeap = false;
  Fate fate = Fate::Unfreed;
  ValueId freedIf{}; ///< For SometimesFreed: the condition, if one decides.
  /// First those of the value and its views. Then those of values that may be it or another
  /// buffer, such as a loop's argument; allocations share these.
  std::vector<std::shared_ptr<const Uses>> uses;

  /// Of all its uses.
  [[nodiscard]] std::vector<OpId> frees() const;
  [[nodiscard]] std::vector<OpId> gather(std::vector<OpId> Uses::*list) const;
};

/// Finds the allocations of the functions of one step, and what becomes of them.
class Ownership {
public:
  explicit Ownership(const Snapshot &ir) : ir_(ir), aliases_(ir) {}

  [[nodiscard]] const Snapshot &ir() const { return ir_; }
  /// Oldest first. Before bufferization they are the tensors that will need a buffer.
  const std::vector<Allocation> &of(OpId function);

private:
  /// What a function does with the buffer in one of its arguments.
  struct Parameter {
    Fate fate = Fate::Unfreed;
    std::optional<uint32_t> freedIf; ///< The argument that decides.
    bool isStored = false;
    bool isCaptured = false;
    bool isWritten = false;
  };
  struct Summary {
    std::vector<Allocation> allocations;
    std::vector<uint32_t> freshResults;
    std::vector<Parameter> parameters;
    bool isComplete = false;
  };

  const Summary &summary(OpId function);
  [[nodiscard]] bool allocates(ValueId value);
  void addUse(Uses &uses, ValueId value, OpId user);
  void addCall(Uses &uses, OpId call, uint32_t operand);
  void decideFate(Allocation &buffer, BlockId home) const;
  [[nodiscard]] Parameter parameterOf(const Allocation &buffer, BlockId entry) const;

  Snapshot ir_;
  Aliases aliases_;
  std::unordered_map<OpId, Summary> summaries_;
  unsigned depth_ = 0;
};

} // namespace irscope::analysis
