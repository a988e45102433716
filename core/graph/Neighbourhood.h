#pragma once

#include "graph/Graph.h"
#include "trace/Changes.h"

namespace irscope::graph {

/// Chooses the ops of a graph: a small function whole, else those near the change.
class Neighbourhood {
public:
  Neighbourhood(const Trace &trace, const GraphOptions &options, const Changes &changes,
                const std::vector<OpId> &mentioned);

  /// In the order of the text. With each op come the ops around it, but for the middle of a deep
  /// nest.
  [[nodiscard]] std::vector<OpId> ops() const;
  [[nodiscard]] bool shows(OpId op) const { return shown_.contains(op); }
  [[nodiscard]] bool isCollapsed(OpId op) const;
  /// The outermost collapsed op around `op`, or else `op`.
  [[nodiscard]] OpId standIn(const Snapshot &ir, OpId op) const;
  /// What the op uses, and what the ops in it use if it is collapsed.
  [[nodiscard]] std::vector<ValueId> inputs(const Snapshot &ir, OpId op) const;
  /// The ops that feed `op`, and those that it feeds. Scalar constants would only be clutter.
  [[nodiscard]] std::set<OpId> producers(OpId op) const;
  [[nodiscard]] std::set<OpId> consumers(OpId op) const;
  /// The ops around `op` within its function, innermost first.
  [[nodiscard]] std::vector<OpId> enclosing(const Snapshot &ir, OpId op) const;
  /// The later snapshot if it has the op, else the earlier.
  [[nodiscard]] const Snapshot &home(OpId op) const { return after.contains(op) ? after : before; }

  Snapshot before;
  Snapshot after;

private:
  [[nodiscard]] bool isScope(OpId op) const;
  [[nodiscard]] bool isClutter(const Snapshot &ir, OpId op) const;
  void show(OpId op);
  bool showWhole(OpId scope);
  void spread(std::vector<OpId> frontier);
  void thinNests();

  const GraphOptions &options_;
  std::set<OpId> opensUp_;
  std::set<OpId> shown_;
  mutable std::map<OpId, bool> makesBuffers_;
};

} // namespace irscope::graph
