#pragma once

#include "trace/Snapshot.h"

#include <optional>

// What an op computes, told from its facts and its body.

namespace irscope::graph {

/// The number of elements of a tensor or a buffer, if its shape is static.
std::optional<uint64_t> elementsOf(const Snapshot &ir, ValueId value);
/// "1×12×128" or "8×f32"; empty for a scalar.
std::string shapeOf(const Snapshot &ir, ValueId value);
bool hasEffect(const Snapshot &ir, OpId op, Effect effect, uint32_t operand);
bool isIndexArithmetic(const Snapshot &ir, OpId op);

/// If the op's body gets one element of each operand, as a linalg op's does: those arguments.
Rows<ArgumentRow> elementArgumentsOf(const Snapshot &ir, OpId op);

struct Computation {
  /// A few words, such as "matmul", "negf, exp" or "reduce addf".
  std::string label;
  /// It is a contraction, a loop or a call, and lighter ops are grouped around it.
  bool isHeavy = false;
};
/// Loops that a linalg op was lowered to compute what that op did.
Computation computationOf(const Snapshot &ir, OpId op);

/// Each word once, and as many as fit into a label.
std::string wordList(const std::vector<std::string> &words);

} // namespace irscope::graph
