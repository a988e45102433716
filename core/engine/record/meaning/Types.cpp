#include "record/meaning/Types.h"

#include <mlir/Dialect/Bufferization/IR/BufferizationTypeInterfaces.h>
#include <mlir/IR/BuiltinTypes.h>

namespace irscope::record {
namespace {

using namespace mlir;

/// A layout that is asked about another type ends the process.
bool hasSize(Type type) {
  if (const auto vector = dyn_cast<VectorType>(type))
    return !vector.isScalable() && hasSize(vector.getElementType());
  return type.isIntOrIndexOrFloat() || isa<ComplexType, DataLayoutTypeInterface>(type);
}

} // namespace

TypeKind kindOf(Type type) {
  // The builtin types have these interfaces only once the bufferization dialect is loaded.
  if (isa_and_nonnull<TensorType, bufferization::TensorLikeType>(type))
    return TypeKind::Tensor;
  return isa_and_nonnull<BaseMemRefType, bufferization::BufferLikeType>(type) ? TypeKind::Buffer
                                                                              : TypeKind::Other;
}

uint32_t elementBytes(Type element, const DataLayout &layout) {
  if (!hasSize(element))
    return 0;
  if (const auto vector = dyn_cast<VectorType>(element); vector && vector.getRank() == 0)
    return elementBytes(vector.getElementType(), layout);
  const llvm::TypeSize size = layout.getTypeSize(element);
  if (size.isScalable() || size.getFixedValue() > UINT32_MAX / 2)
    return 0;
  // A vector's size includes its padding already.
  if (isa<VectorType, ComplexType>(element))
    return size.getFixedValue();
  const uint64_t padded = element.isIntOrIndexOrFloat() ? llvm::PowerOf2Ceil(size.getFixedValue())
                                                        : size.getFixedValue();
  return llvm::alignTo(padded, std::max<uint64_t>(layout.getTypeABIAlignment(element), 1));
}

} // namespace irscope::record
