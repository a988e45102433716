#include "interpreter/machine/Layout.h"

#include "interpreter/machine/Stop.h"

#include <bit>
#include <mlir/Dialect/LLVMIR/LLVMTypes.h>

namespace irscope::interpreter {

namespace {

using mlir::LLVM::LLVMArrayType;
using mlir::LLVM::LLVMStructType;

/// The layout of the members before `end`, padded to where that one starts.
Layout layoutUpTo(LLVMStructType type, size_t end) {
  Layout whole;
  for (const auto [index, member] : llvm::enumerate(type.getBody())) {
    const Layout own = layoutOf(member);
    const int64_t alignment = type.isPacked() ? 1 : own.alignment;
    whole.bytes = llvm::alignTo(whole.bytes, alignment);
    if (index == end)
      return whole;
    whole = {whole.bytes + own.bytes, std::max(whole.alignment, alignment)};
  }
  whole.bytes = llvm::alignTo(whole.bytes, whole.alignment);
  return whole;
}

} // namespace

Layout layoutOf(mlir::Type type) {
  if (auto members = dyn_cast<LLVMStructType>(type))
    return layoutUpTo(members, members.getBody().size());
  if (auto array = dyn_cast<LLVMArrayType>(type)) {
    const Layout each = layoutOf(array.getElementType());
    return {countOf({each.bytes, static_cast<int64_t>(array.getNumElements())}), each.alignment};
  }
  if (isa<mlir::TensorType, mlir::BaseMemRefType>(type))
    throw CannotRun("a tensor or a memref in memory");
  const Element &element = cellOf(type);
  auto vector = dyn_cast<mlir::VectorType>(type);
  if (!vector)
    return {element.bytes, element.part ? element.part->bytes : element.bytes};
  // Only the last dimension stays a vector, and its elements are packed bit by bit.
  Shape rows = shapeOf(vector);
  const int64_t length = rows.empty() ? 1 : rows.pop_back_val();
  const auto bytes = static_cast<int64_t>(std::bit_ceil<uint64_t>((length * element.bits + 7) / 8));
  return {countOf(rows) * bytes, bytes};
}

bool isAggregate(mlir::Type type) { return isa<LLVMStructType, LLVMArrayType>(type); }

Array makeAggregate(mlir::Type type, const Buffer::Start &start) {
  return Array::make(integerElement(type.getContext(), 8), {layoutOf(type).bytes}, start);
}

Member memberOf(mlir::Type aggregate, Indices position) {
  Member member{aggregate};
  for (const int64_t index : position) {
    if (auto members = dyn_cast<LLVMStructType>(member.type)) {
      member = {members.getBody()[index], member.byte + layoutUpTo(members, index).bytes};
    } else {
      auto array = dyn_cast<LLVMArrayType>(member.type);
      member.type =
          array ? array.getElementType() : cast<mlir::VectorType>(member.type).getElementType();
      member.byte += index * layoutOf(member.type).bytes;
    }
  }
  return member;
}

const Element &integerElement(mlir::MLIRContext *context, unsigned bits) {
  return cellOf(mlir::IntegerType::get(context, bits));
}

} // namespace irscope::interpreter
