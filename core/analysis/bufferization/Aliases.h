#pragma once

#include "trace/Snapshot.h"

#include <map>

namespace irscope::analysis {

/// Calls are followed by recursion, and so only this far.
inline constexpr unsigned kDeepestCall = 512;

/// Values that may overlap in memory.
struct AliasSet {
  OpId function{};
  std::vector<ValueId> values; ///< Oldest first.
  /// The groups of two or more of them that are the same buffer.
  std::vector<std::vector<ValueId>> equivalent;
  bool isPartial = false; ///< A search for it was cut short.
};

/// The alias sets of one step. For tensors they are what One-Shot Analysis has decided by then;
/// for buffers they follow views, casts, loop arguments, branches and calls.
class Aliases {
public:
  enum class Link : uint8_t { Same, Overlaps, Becomes };
  struct Edge {
    ValueId from{};
    ValueId to{};
    Link link{};
  };
  /// The tensors and buffers of a scope, oldest first, and how each goes on to others.
  struct Graph {
    std::vector<ValueId> values;
    std::vector<Edge> edges;

    /// The number of values if it is not one of them.
    [[nodiscard]] size_t indexOf(ValueId value) const;
  };

  explicit Aliases(const Snapshot &ir);

  Graph graphOf(OpId scope);
  /// All sets, or those of one function.
  std::vector<AliasSet> within(OpId scope = OpId::Root);
  /// The sets that hold `seeds`, found from them outwards, without a walk of the function.
  std::vector<AliasSet> around(const std::vector<ValueId> &seeds, size_t mostValues = 400);

private:
  /// How a function's buffer results derive from its arguments.
  struct Passing {
    uint32_t argument = 0;
    uint32_t result = 0;
    bool isSame = false;
  };

  const std::vector<Passing> &passedThrough(OpId function);
  /// The ops of its function that get the same global as `op`, if it gets one.
  std::span<const OpId> gettersLike(OpId op);
  void addEdges(OpId op, std::vector<Edge> &edges);
  std::vector<OpId> opsAround(ValueId value);
  [[nodiscard]] std::vector<AliasSet> partition(const Graph &graph) const;

  Snapshot ir_;
  /// The analysis does not look through buffers, so while it runs neither do we.
  bool linksTensorsToBuffers_;
  std::map<OpId, std::vector<Passing>> passing_;
  /// By global and function.
  std::map<StringId, std::map<OpId, std::vector<OpId>>> getters_;
  unsigned callDepth_ = 0;
};

/// The ops that end the blocks of `function` by returning.
std::vector<OpId> returnsOf(const Snapshot &ir, OpId function);

} // namespace irscope::analysis
