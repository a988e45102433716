#pragma once

#include "session/Evaluation.h"

#include <memory>
#include <span>

// One run of a function, op by op, as plain data: what the memory picture shows. Sessions hold the
// enumerators by number, so they are only ever appended.

namespace irscope {

/// A change that is made to the IR before it is run.
struct WhatIf {
  enum class Kind : uint8_t {
    Nothing,
    /// `op` is a copy of a buffer. If its target is a new buffer, that becomes the source itself.
    WithoutCopy,
    /// `op` is an allocation, which leaves the innermost loop around it.
    Hoisted,
  };

  Kind kind = Kind::Nothing;
  OpId op{};

  bool operator==(const WhatIf &) const = default;
};

/// What to play. It is also the key under which a session keeps the playback.
struct PlayRequest {
  StepIndex step = 0;
  /// A function's name, without its `@`. By default `main`, `entry` or the first public one.
  std::string entry;
  /// Each is a number, a nested list of numbers or an MLIR attribute. One that is empty or missing
  /// gets small numbers, the same at every step.
  std::vector<std::string> arguments;
  WhatIf whatIf;

  bool operator==(const PlayRequest &) const = default;
};

/// The program's clock: an index into Playback::moments.
using MomentIndex = uint32_t;
using BufferIndex = uint32_t;
inline constexpr BufferIndex kNoBuffer = kNever;

/// Cells of one store, as a memref names them. With no sizes it is one cell.
struct CellRange {
  int64_t offset = 0;
  std::vector<int64_t> sizes;
  std::vector<int64_t> strides;

  [[nodiscard]] int64_t count() const;
  /// The cell of an element, by its row-major position.
  [[nodiscard]] int64_t cellAt(int64_t position) const;
  [[nodiscard]] bool contains(int64_t cell) const;
  /// Whether its elements are the cells from 0 to `cells`, in order.
  [[nodiscard]] bool isAllOf(int64_t cells) const;
  /// Whether it keeps to the limits below, so that none of these functions overflows.
  [[nodiscard]] bool isModest() const;
  bool operator==(const CellRange &) const = default;
};

/// A buffer, or a value that has elements.
struct PlaybackBuffer {
  /// A `Foreign` buffer comes from a function with no body, or stands for a tensor.
  enum class Kind : uint8_t { Tensor, Vector, Argument, Heap, Stack, Global, Constant, Foreign };

  Kind kind = Kind::Tensor;
  ValueId firstName{};
  /// The grid that its cells are drawn in, row-major. Its last row may be incomplete.
  std::vector<int64_t> shape;
  int64_t cells = 0;
  uint64_t bytes = 0;
  MomentIndex born = 0;
  MomentIndex freed = kNever;

  [[nodiscard]] bool isBuffer() const { return kind > Kind::Vector; }
  [[nodiscard]] int64_t columns() const { return shape.empty() ? 1 : shape.back(); }
};

/// What an SSA value stands for from one moment until another: cells, or else a number.
struct Binding {
  ValueId value{};
  MomentIndex from = 0;
  MomentIndex until = kNever;
  BufferIndex store = kNoBuffer;
  CellRange cells;
  Number number;

  [[nodiscard]] bool holdsAt(MomentIndex moment) const { return from <= moment && moment < until; }
};

struct MemoryAccess {
  MomentIndex moment = 0;
  BufferIndex store = 0;
  bool writes = false;
  CellRange cells;
};

/// What a cell holds from a moment on. Of a large store only some cells have any.
struct CellValue {
  MomentIndex moment = 0;
  BufferIndex store = 0;
  int64_t cell = 0;
  Number number;
};

/// The state just after something was run.
struct ExecutedOp {
  enum class Kind : uint8_t {
    Ran,
    Entered, ///< A function, a branch or one iteration of a loop begins.
    Left,    ///< A call, or an op with regions, is over.
    Ended,   ///< The picture was full, and the rest of the program ran unseen.
  };

  Kind kind = Kind::Ran;
  OpId op{};
  /// How many calls and regions are around it. What is entered counts.
  uint32_t depth = 0;
  /// The counters of the iteration that is entered.
  std::vector<int64_t> point;
  /// How many iterations of the op that is left were run but not kept.
  uint64_t unseen = 0;
  /// How many of the playback's faults there have been by now.
  uint32_t faults = 0;
};

struct PlayedArgument {
  ValueId value{};
  /// In the form that PlayRequest takes; empty if it is too large to write, or an out-parameter.
  std::string text;
};

struct Playback {
  PlayRequest request;
  OpId function{};
  std::vector<PlayedArgument> arguments;
  RunStatus status = RunStatus::Unknown;
  bool returned = false;
  /// Why it did not return, or why there are no moments.
  std::string message;
  std::vector<Contents> results;
  /// The arguments as the function leaves them, if it returned.
  std::vector<Contents> finalArguments;
  std::string printed;
  std::vector<Fault> faults;

  /// The first enters the function. There are none if it could not begin.
  std::vector<ExecutedOp> moments;
  // These are in the order of their moments.
  std::vector<PlaybackBuffer> stores;
  std::vector<Binding> bindings;
  std::vector<MemoryAccess> accesses;
  std::vector<CellValue> values;

  [[nodiscard]] std::span<const MemoryAccess> accessesAt(MomentIndex moment) const;
};

/// What a playback keeps. Readers refuse more moments, dimensions and cells than these.
inline constexpr size_t kMostMoments = 4000;
inline constexpr size_t kMostPlayedRank = 12;
inline constexpr int64_t kMostPlayedCells = int64_t{1} << 40;

using Playbacks = std::vector<std::shared_ptr<const Playback>>;

/// Null if there is none.
std::shared_ptr<const Playback> findPlayback(const Playbacks &playbacks,
                                             const PlayRequest &request);

} // namespace irscope
