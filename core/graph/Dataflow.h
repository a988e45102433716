#pragma once

#include "trace/Snapshot.h"

#include <set>
#include <unordered_map>

namespace irscope::graph {

/// Which ops take data from which: through values, and from a buffer's last write to its reads.
struct Dataflow {
  /// In place of a vertex, for an argument of the scope.
  static constexpr uint32_t kArgument = kNever;

  struct Input {
    uint32_t from = 0;
    ValueId value{};
  };

  /// An op, with all that its regions do unless they are open.
  struct Vertex {
    OpId op{};
    /// Each comes from an earlier vertex.
    std::vector<Input> inputs;
    /// Its first result that is a tensor or a buffer, or else the largest outer buffer that it
    /// writes.
    ValueId output{};
    bool takesShaped = false;
    bool readsElements = false;
    /// Its regions compute, or it has effects that nothing declares.
    bool works = false;

    void add(Input input);
  };

  /// In the order of the text.
  std::vector<Vertex> vertices;
  std::unordered_map<OpId, uint32_t> vertexOf;
};

/// Of the ops in the regions of `scope`, and of those in the regions of the `open` ones among them.
Dataflow dataflowOf(const Snapshot &ir, OpId scope, const std::set<OpId> &open = {});

} // namespace irscope::graph
