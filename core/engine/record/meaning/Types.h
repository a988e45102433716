#pragma once

#include "trace/Rows.h"

#include <mlir/Interfaces/DataLayoutInterfaces.h>

namespace irscope::record {

TypeKind kindOf(mlir::Type type);
inline bool isBuffer(mlir::Value value) {
  return value && kindOf(value.getType()) == TypeKind::Buffer;
}
/// From one element of a buffer to the next; 0 where the layout gives no size.
uint32_t elementBytes(mlir::Type element, const mlir::DataLayout &layout);

} // namespace irscope::record
