#pragma once

#include "analysis/bufferization/Buffers.h"
#include "analysis/memory/Footprint.h"
#include "analysis/stepping/Listing.h"
#include "explain/Sentence.h"

namespace irscope::graph {

/// Whether something is there before the step, after it, or both.
struct Presence {
  bool before = false;
  bool after = false;
};

struct Node {
  /// A Group stands for several ops, and a Repeat heads the box of a layer that is drawn once.
  enum class Kind : uint8_t { Op, Argument, Stub, FormerPlace, Group, Repeat };

  Kind kind{};
  /// The same for the same thing at every step.
  uint64_t key = 0;
  /// For a stub, the op whose neighbours it stands for.
  explain::Target target;
  std::string label;
  analysis::Mark mark{};
  bool isMentioned = false;
  uint32_t buffer = 0; ///< Of an argument.
  int cluster = -1;
  /// Set for what can be opened, such as an op with regions.
  std::optional<bool> isCollapsed;
  Presence presence;
  bool isTerminator = false;

  // The rest is only in the graph of a whole function.
  /// Follows the label in a fainter colour: a shape, or a count.
  std::string detail;
  bool isHeavy = false;
  /// In order of id. What is in their closed regions counts too.
  std::vector<OpId> ops;
  uint32_t copies = 0;
  analysis::Footprint copied;
  OpId firstCopy{};
  /// Of a repeat: the one that is drawn, from 0, and their number.
  uint32_t layer = 0;
  uint32_t layers = 0;
};

struct Edge {
  /// An Order edge is not drawn, and only keeps one node below another.
  enum class Kind : uint8_t { Value, Control, Conflict, Hoist, Stub, Order };

  Kind kind{};
  size_t from = 0;
  size_t to = 0;
  ValueId value{};
  uint32_t buffer = 0;
  std::string label;
  Presence presence;
  /// For a result of an op whose regions are open: their last node. The edge leaves their box
  /// there.
  std::optional<size_t> exit;

  /// It says something about the program, and must not rearrange it.
  [[nodiscard]] bool isNote() const { return kind == Kind::Conflict || kind == Kind::Hoist; }
};

/// The regions of an op, or one of several blocks. Outer ones come first.
struct Cluster {
  std::string label;
  int parent = -1;
  Presence presence;
  bool isRepeat = false;
};

/// The ops before and after a step in one graph, so that both are laid out alike.
struct Graph {
  std::vector<Node> nodes;
  std::vector<Edge> edges;
  std::vector<Cluster> clusters;
  /// Only the graph of a whole function has one.
  std::string title;

  [[nodiscard]] bool isWhole() const { return !title.empty(); }
};

/// Cut to the length that a label may have.
std::string shortened(std::string text);

struct GraphOptions {
  StepIndex from = 0;
  StepIndex to = 0;
  /// Ops to show besides those that change.
  std::vector<OpId> focus;
  /// Those whose stubs were expanded.
  std::vector<explain::Target> opened;
  /// The user's choices, which override the graph's own.
  std::map<OpId, bool> collapsed;
  /// A function with more nodes shows the neighbourhood of the change.
  size_t mostNodes = 24;
  /// Closes the regions in which nothing changes or is in focus, if something else does.
  bool closesIdleRegions = false;
};

Graph graphOf(const Trace &trace, const analysis::Buffers &buffers, const GraphOptions &options);

} // namespace irscope::graph
