// Why a folder declined. A copy of the op is asked again, with other constants for its operands.

#include "driver/inquiry/Derivations.h"

#include <mlir/IR/Matchers.h>

namespace irscope::record {
namespace {

using namespace mlir;

/// A value that is special to no op, unlike 0 and 1. Null for a type that has no such constant.
Attribute plainConstantOf(Type type) {
  constexpr int kPlain = 3;
  if (auto shaped = dyn_cast<ShapedType>(type)) {
    const Attribute element = plainConstantOf(shaped.getElementType());
    return element && shaped.hasStaticShape() && !isa<BaseMemRefType>(type)
               ? DenseElementsAttr::get(shaped, element)
               : Attribute();
  }
  if (isa<FloatType>(type))
    return FloatAttr::get(type, kPlain);
  return type.isIndex() || (type.isInteger() && type.getIntOrFloatBitWidth() > 2)
             ? IntegerAttr::get(type, kPlain)
             : Attribute();
}

} // namespace

Reason whyNotFolded(Operation *op) {
  Reason reason{.obstacle = Obstacle::FolderDeclined, .pattern = "fold"};
  Reason declined = reason;
  SmallVector<Attribute> constants;
  for (const Value operand : op->getOperands()) {
    Attribute &constant = constants.emplace_back();
    matchPattern(operand, m_Constant(&constant));
    if (const auto elements = dyn_cast_if_present<ElementsAttr>(constant);
        constant && (!elements || elements.isSplat()))
      continue;
    if (reason.obstacle != Obstacle::FolderNeedsConstant && (!constant || !reason.value))
      std::tie(reason.obstacle, reason.value) =
          std::pair(constant ? Obstacle::FolderNeedsSplat : Obstacle::FolderNeedsConstant, operand);
    constant = plainConstantOf(operand.getType());
  }
  // A folder that takes indices may assume that they are within bounds.
  const bool takesIndices = llvm::any_of(op->getOperandTypes(), llvm::IsaPred<ShapedType>) &&
                            llvm::any_of(op->getOperandTypes(), llvm::IsaPred<IndexType>);
  if (!reason.value || op->getNumRegions() > 0 || takesIndices ||
      llvm::is_contained(constants, Attribute()))
    return declined;
  Operation *copy = op->clone();
  SmallVector<OpFoldResult> results;
  const bool folds =
      succeeded(copy->getName().foldHook(copy, constants, results)) && !results.empty();
  copy->destroy();
  return folds ? reason : declined;
}

} // namespace irscope::record
