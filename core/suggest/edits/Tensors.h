#pragma once

#include "suggest/edits/Source.h"

// What the edits need to know of ops on tensors.

namespace irscope::suggest {

inline bool isNamed(const Snapshot &ir, OpId op, std::string_view name) {
  return ir.trace().opName(op) == name;
}
/// None for a block's argument.
inline OpId producerOf(const Snapshot &ir, ValueId value) { return ir.trace().value(value).op; }
bool insertsSlice(const Snapshot &ir, OpId op);
/// Whether the value is a new tensor with no contents.
bool isEmpty(const Snapshot &ir, ValueId value);
/// Whether it is ranked and has no encoding, so that `tensor.empty` can make one.
bool isPlainTensor(const Snapshot &ir, ValueId value);
/// As in its type: "4", "?".
std::vector<std::string> sizesOf(const Snapshot &ir, ValueId value);

/// The operand that a result is an update of.
std::optional<uint32_t> destinationOf(const Snapshot &ir, ValueId result);
/// Whether `value` is a destination of `op`.
bool updates(const Snapshot &ir, OpId op, ValueId value);
/// Whether a linalg op visits each element of an operand, as one on a diagonal does not.
bool covers(const Source &source, OpId op, uint32_t operand);
/// Whether the op writes all of a destination without reading it.
bool overwrites(const Source &source, OpId op, uint32_t operand);
/// The argument that a loop's operand becomes in its body, or None.
ValueId carriedAs(const Snapshot &ir, OpId loop, ValueId initial);

/// Whether neither the op nor any in it touches memory.
bool isPure(const Snapshot &ir, OpId op);
/// The operands of the op and of all in it.
std::vector<ValueId> valuesUsedIn(const Snapshot &ir, OpId op);
/// `op` or the op around it that stands in `block`; or None.
OpId ancestorIn(const Snapshot &ir, OpId op, BlockId block);

/// The lists in an op's square brackets, such as its offsets, sizes and strides.
std::vector<std::string> bracketsOf(const Source &source, OpId op);

/// What every element of a tensor holds: a value, or else a constant.
struct Uniform {
  ValueId scalar{};
  std::string constant; ///< As in "0.0 : f32".
};
std::optional<Uniform> uniformOf(const Source &source, ValueId tensor);

} // namespace irscope::suggest
