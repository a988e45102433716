#pragma once

// Ops on buffers that say what they do only through MLIR's interfaces and traits.

#include <mlir/IR/OpDefinition.h>
#include <mlir/Interfaces/LoopLikeInterface.h>
#include <mlir/Interfaces/SideEffectInterfaces.h>
#include <mlir/Interfaces/ViewLikeInterface.h>

namespace toy {

using Effects = llvm::SmallVectorImpl<mlir::MemoryEffects::EffectInstance>;
namespace effect = mlir::MemoryEffects;

// NOLINTBEGIN(bugprone-derived-method-shadowing-base-method): MLIR's interfaces work by shadowing.
#define TOY_OP(Class, name)                                                                        \
public:                                                                                            \
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(Class)                                              \
  using Op::Op;                                                                                    \
  static llvm::StringRef getOperationName() { return name; }                                       \
  static llvm::ArrayRef<llvm::StringRef> getAttributeNames() { return {}; }

class NewOp
    : public mlir::Op<NewOp, mlir::OpTrait::OneResult, mlir::MemoryEffectOpInterface::Trait> {
  TOY_OP(NewOp, "toy.new")
  void getEffects(Effects &effects) {
    effects.emplace_back(effect::Allocate::get(), getOperation()->getResult(0));
  }
};

class DropOp
    : public mlir::Op<DropOp, mlir::OpTrait::OneOperand, mlir::MemoryEffectOpInterface::Trait> {
  TOY_OP(DropOp, "toy.drop")
  void getEffects(Effects &effects) {
    effects.emplace_back(effect::Free::get(), &getOperation()->getOpOperand(0));
  }
};

/// Writes its second operand from its first.
class MoveOp : public mlir::Op<MoveOp, mlir::OpTrait::NOperands<2>::Impl,
                               mlir::MemoryEffectOpInterface::Trait> {
  TOY_OP(MoveOp, "toy.move")
  void getEffects(Effects &effects) {
    effects.emplace_back(effect::Read::get(), &getOperation()->getOpOperand(0));
    effects.emplace_back(effect::Write::get(), &getOperation()->getOpOperand(1));
  }
};

class WindowOp : public mlir::Op<WindowOp, mlir::OpTrait::OneOperand, mlir::OpTrait::OneResult,
                                 mlir::ViewLikeOpInterface::Trait> {
  TOY_OP(WindowOp, "toy.window")
  mlir::Value getViewSource() { return getOperand(); }
};

class SpreadOp
    : public mlir::Op<SpreadOp, mlir::OpTrait::OneRegion, mlir::OpTrait::NoTerminator,
                      mlir::OpTrait::HasParallelRegion, mlir::LoopLikeOpInterface::Trait> {
  TOY_OP(SpreadOp, "toy.spread")
  llvm::SmallVector<mlir::Region *> getLoopRegions() { return {&getRegion()}; }
  std::optional<llvm::APInt> getStaticTripCount() {
    return getOperation()->getAttrOfType<mlir::IntegerAttr>("threads").getValue();
  }
};
// NOLINTEND(bugprone-derived-method-shadowing-base-method)

} // namespace toy
