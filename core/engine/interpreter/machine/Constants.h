#pragma once

#include "interpreter/machine/Machine.h"

namespace irscope::interpreter {

/// The value of an attribute, as a scalar or a dense array. An elided one is seeded.
Value valueOf(Machine &machine, mlir::Attribute attribute);
/// An array of `type`, in its layout, with the elements of `contents`.
Array laidOut(mlir::ShapedType type, const Array &contents);
/// A value of `type`. `sizes` is the whole shape. A memref's buffer belongs to `owner`.
Value valueFrom(Machine &machine, mlir::Type type, Indices sizes, const Buffer::Start &start,
                mlir::Operation *owner, bool hasGaps = false);
/// Whether the sizes, and a memref's strides and offset, are ones that `type` allows.
bool fits(const Array &array, mlir::ShapedType type);

} // namespace irscope::interpreter
