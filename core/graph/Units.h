#pragma once

#include "graph/Computation.h"
#include "graph/Dataflow.h"

#include <unordered_set>

namespace irscope::graph {

/// An op that does some of a function's work, with the ops that only prepare for it.
struct Unit {
  uint32_t vertex = 0;
  /// The vertices that are folded into it. One that several units use belongs to the first.
  std::vector<uint32_t> members;
  /// The earlier units that it takes data from, in order.
  std::vector<uint32_t> producers;
  uint32_t consumerCount = 0;
  Computation computation;
  /// Equal for units that compute the same into the same shape.
  size_t signature = 0;
  bool isTerminator = false;
};

/// The ops in the regions of one op. Constants, new tensors and buffers, fills, views, index
/// arithmetic, frees and the `copies` are folded into their users.
struct Units {
  Units(const Snapshot &ir, OpId scope, const std::unordered_set<OpId> &copies);

  [[nodiscard]] OpId opOf(uint32_t unit) const { return flow.vertices[all[unit].vertex].op; }
  [[nodiscard]] bool isFolded(uint32_t vertex) const {
    return all[unitOf[vertex]].vertex != vertex;
  }
  /// The unit's members, and the other folded vertices that it uses, in order.
  [[nodiscard]] std::vector<uint32_t> helpersOf(uint32_t unit) const;

  Dataflow flow;
  std::vector<Unit> all;
  /// By vertex.
  std::vector<uint32_t> unitOf;
  /// For each unit, how many before it are used by it or by one after it.
  std::vector<uint32_t> crossings;
};

/// Replaces the inputs from each vertex that `isSkipped` by what that vertex takes in turn.
std::vector<Dataflow::Vertex> bypassed(const Snapshot &ir, const Dataflow &flow,
                                       const std::function<bool(uint32_t)> &isSkipped);

} // namespace irscope::graph
