#pragma once

#include "analysis/bufferization/Causes.h"

namespace irscope::analysis {

/// What one would change to be rid of an op. Each kind belongs to one cause, but for the last two.
enum class RootKind : uint8_t {
  Constant,         ///< It is a destination.
  ReadOnlyArgument, ///< It is a destination, and is not marked as writable.
  Boundaries,       ///< An argument is a destination, and functions are not bufferized.
  ReadOnlyTensor,
  SharedDestination, ///< Several ops write into it.
  OuterTensor,       ///< A loop's body writes into the tensor that the loop began with.
  NextIteration,     ///< The next iteration reads what this one would overwrite.
  ReadByWriter,      ///< One op reads it and writes it.
  LaterRead,
  SharedByThreads,
  NoAnalysis,
  NewTensor,
  Insertion,     ///< An op copies one tensor into a part of another.
  NoDestination, ///< An op's result always gets a new buffer, as a pad's does.
  LoopYield,
  ArgumentLayout, ///< A buffer of the caller's has a layout that an op cannot take.
  Layout,
  Signature,
  Ownership,
  Cast,
  Other,
};

/// The spelling of the command line's JSON.
std::string_view nameOf(RootKind kind);

struct Root {
  RootKind kind = RootKind::Other;
  ValueId value{}; ///< None where the root is an op or a pass.
  OpId op{};       ///< The op that has the value as a result or an argument, or else the origin.

  auto operator<=>(const Root &) const = default;
};

/// The decision that made an op necessary, or null. An insertion has one if it copies a tile back
/// only because that could not be computed where it was taken from.
const DecisionRow *decisionBehind(const Trace &trace, const Reason &reason);
/// The slice that that decision is about, or else its op, or else the origin.
OpId blamedFor(const Trace &trace, const Reason &reason);

/// The root of an allocation, a copy or a cast.
Root rootOf(const Trace &trace, const Reason &reason);

/// Whether a result of `op` has the buffer of its tensor operand `value`, or would have had it but
/// for a copy.
bool handsOnBuffer(const Trace &trace, OpId op, ValueId value);

} // namespace irscope::analysis
