#include "record/mirror/Meaning.h"

#include <mlir/Dialect/Affine/IR/AffineOps.h>
#include <mlir/Dialect/Bufferization/IR/Bufferization.h>
#include <mlir/Dialect/MemRef/IR/MemRef.h>
#include <mlir/IR/BuiltinOps.h>
#include <mlir/Interfaces/FunctionInterfaces.h>
#include <mlir/Interfaces/LoopLikeInterface.h>

namespace irscope::record {
namespace {

using namespace mlir;

bool isShaped(Value value) { return isa<TensorType, BaseMemRefType>(value.getType()); }

SmallVector<MemoryEffects::EffectInstance> effectsOf(Operation *op) {
  SmallVector<MemoryEffects::EffectInstance> effects;
  if (auto interface = dyn_cast<MemoryEffectOpInterface>(op))
    interface.getEffects(effects);
  return effects;
}

class MeaningReader {
public:
  MeaningReader(Operation *op, Tables &tables) : op_(op), tables_(tables) {}

  Meaning read(bool verifies) {
    meaning_.form.name = tables_.string(op_->getName().getStringRef());
    for (const OpResult result : op_->getResults())
      add(TraitKind::ResultType, result.getResultNumber(), raw(tables_.type(result.getType())));
    flag(FormFlag::Terminator, op_->hasTrait<OpTrait::IsTerminator>());
    flag(FormFlag::Function, isa<FunctionOpInterface>(op_));
    flag(FormFlag::Returns, op_->hasTrait<OpTrait::ReturnLike>() &&
                                isa_and_nonnull<FunctionOpInterface>(op_->getParentOp()));
    flag(FormFlag::Materializes, isa<bufferization::ToBufferOp, bufferization::ToTensorOp>(op_));
    if (isa<SymbolOpInterface>(op_))
      if (const auto name = op_->getAttrOfType<StringAttr>(SymbolTable::getSymbolAttrName()))
        meaning_.form.symbol = tables_.string(name);
    if (verifies)
      readInterfaces();
    return std::move(meaning_);
  }

private:
  void flag(FormFlag which, bool set) { meaning_.form.flags |= set ? raw(which) : 0; }
  void add(TraitKind kind, size_t a, size_t b = 0, size_t c = 0) {
    meaning_.traits.push_back({FormId::None, kind, static_cast<uint32_t>(a),
                               static_cast<uint32_t>(b), static_cast<uint32_t>(c)});
  }
  [[nodiscard]] size_t numberOf(Value operand) const {
    return llvm::find(op_->getOperands(), operand) - op_->operand_begin();
  }

  void readInterfaces() {
    // OpenMP's loops have none of the interfaces of one.
    flag(FormFlag::Loop, isLoop(op_) || op_->getName().getStringRef() == "omp.loop_nest");
    flag(FormFlag::Parallel, isParallel(op_));
    readReferences();
    readBounds();
    for (const auto &effect : effectsOf(op_))
      if (isa<MemoryEffects::Allocate>(effect.getEffect()) && op_->getNumResults() > 0 &&
          isa<BaseMemRefType>(op_->getResult(0).getType())) {
        flag(FormFlag::Allocates, true);
        flag(FormFlag::OnStack,
             isa<SideEffects::AutomaticAllocationScopeResource>(effect.getResource()));
      }
    flag(FormFlag::Allocates, isa<bufferization::CloneOp>(op_));
    if (llvm::none_of(op_->getOperands(), isShaped))
      return;
    for (OpOperand *operand : freedOperands(op_)) {
      flag(FormFlag::Frees, true);
      add(TraitKind::FreesOperand, operand->getOperandNumber());
    }
    for (OpOperand *operand : storedOperands(op_))
      add(TraitKind::StoresOperand, operand->getOperandNumber());
    readViews();
    readBranches();
    readRegionFlow();
  }

  void readReferences() {
    if (auto call = dyn_cast<CallOpInterface>(op_)) {
      flag(FormFlag::Call, true);
      if (const auto callee = dyn_cast_if_present<SymbolRefAttr>(call.getCallableForCallee()))
        meaning_.form.symbol = tables_.string(callee.getLeafReference());
    } else if (auto global = dyn_cast<memref::GetGlobalOp>(op_)) {
      meaning_.form.symbol = tables_.string(global.getName());
    } else if (op_->hasTrait<OpTrait::ConstantLike>()) {
      if (const auto value = op_->getAttrOfType<IntegerAttr>("value"))
        meaning_.form.constant = tables_.string(
            llvm::toString(value.getValue(), 10, value.getValue().getBitWidth() > 1));
    }
  }

  void readViews() {
    if (op_->getNumResults() == 0 || !isShaped(op_->getResult(0)))
      return;
    if (isa<CastOpInterface, UnrealizedConversionCastOp, bufferization::ToBufferOp,
            bufferization::ToTensorOp>(op_)) {
      // Elementwise casts of tensors, such as arith.extf, have the interface too.
      if (op_->getNumOperands() == 1 && !op_->hasTrait<OpTrait::Elementwise>())
        add(TraitKind::SameAsResult, 0, 0);
    } else if (auto view = dyn_cast<ViewLikeOpInterface>(op_)) {
      add(TraitKind::ViewAsResult, numberOf(view.getViewSource()), 0);
    } else if (auto select = dyn_cast<SelectLikeOpInterface>(op_)) {
      add(TraitKind::FlowsToResult, numberOf(select.getTrueValue()), 0);
      add(TraitKind::FlowsToResult, numberOf(select.getFalseValue()), 0);
    }
  }

  void readBranches() {
    auto branch = dyn_cast<BranchOpInterface>(op_);
    for (unsigned index = 0; branch && index < op_->getNumSuccessors(); ++index) {
      const SuccessorOperands operands = branch.getSuccessorOperands(index);
      for (unsigned argument = 0; argument < operands.size(); ++argument)
        if (operands[argument] && isShaped(operands[argument]))
          add(TraitKind::FlowsToSuccessor, operands.getOperandIndex(argument), argument, index);
    }
  }

  void readRegionFlow() {
    SmallVector<RegionSuccessor> successors;
    auto terminator = dyn_cast<RegionBranchTerminatorOpInterface>(op_);
    if (auto branch = dyn_cast<RegionBranchOpInterface>(op_)) {
      branch.getSuccessorRegions(RegionBranchPoint::parent(), successors);
      for (const RegionSuccessor &successor : successors)
        addFlows(branch.getEntrySuccessorOperands(successor), successor, TraitKind::FlowsToResult,
                 TraitKind::FlowsToArgument);
    } else if (auto parent = dyn_cast_if_present<RegionBranchOpInterface>(op_->getParentOp());
               parent && terminator && !parent->getRegion(0).empty()) {
      parent.getSuccessorRegions(terminator, successors);
      for (const RegionSuccessor &successor : successors)
        addFlows(terminator.getSuccessorOperands(successor), successor,
                 TraitKind::FlowsToParentResult, TraitKind::FlowsToParentArgument);
    }
  }

  void addFlows(OperandRange operands, const RegionSuccessor &successor, TraitKind toResult,
                TraitKind toArgument) {
    const ValueRange inputs = successor.getSuccessorInputs();
    for (size_t index = 0; index < std::min(operands.size(), inputs.size()); ++index) {
      if (!isShaped(operands[index]))
        continue;
      const size_t operand = operands.getBeginOperandIndex() + index;
      if (const auto argument = dyn_cast<BlockArgument>(inputs[index]))
        add(toArgument, operand, argument.getArgNumber(),
            argument.getOwner()->getParent()->getRegionNumber());
      else
        add(toResult, operand, cast<OpResult>(inputs[index]).getResultNumber());
    }
  }

  void addConstantBound(int64_t value, size_t which, size_t dimension) {
    add(TraitKind::BoundConstant, raw(tables_.string(std::to_string(value))), which, dimension);
  }

  void readBounds() {
    if (auto parallel = dyn_cast<affine::AffineParallelOp>(op_)) {
      const auto ranges = parallel.getConstantRanges().value_or(SmallVector<int64_t, 8>());
      for (const auto [dimension, range, step] : llvm::enumerate(
               ranges, ArrayRef<int64_t>(parallel.getSteps()).take_front(ranges.size()).vec())) {
        addConstantBound(0, 0, dimension);
        addConstantBound(range, 1, dimension);
        addConstantBound(step, 2, dimension);
      }
      return;
    }
    auto loop = dyn_cast<LoopLikeOpInterface>(op_);
    if (!loop)
      return;
    const std::array all{loop.getLoopLowerBounds(), loop.getLoopUpperBounds(), loop.getLoopSteps()};
    for (const auto [which, bounds] : llvm::enumerate(all))
      for (size_t dimension = 0; bounds && dimension < bounds->size(); ++dimension) {
        const OpFoldResult bound = (*bounds)[dimension];
        if (const auto value = dyn_cast<Value>(bound))
          add(TraitKind::BoundOperand, numberOf(value), which, dimension);
        else if (const auto number = dyn_cast<IntegerAttr>(cast<Attribute>(bound)))
          addConstantBound(number.getValue().getSExtValue(), which, dimension);
      }
  }

  Operation *op_;
  Tables &tables_;
  Meaning meaning_;
};

} // namespace

Meaning meaningOf(Operation *op, bool verifies, Tables &tables) {
  return MeaningReader(op, tables).read(verifies);
}

bool isLoop(Operation *op) {
  auto branch = dyn_cast<RegionBranchOpInterface>(op);
  return isa<LoopLikeOpInterface>(op) || (branch && branch.hasLoop());
}

bool isParallel(Operation *op) {
  return op->hasTrait<OpTrait::HasParallelRegion>() || isa<affine::AffineParallelOp>(op);
}

SmallVector<OpOperand *, 1> freedOperands(Operation *op) {
  SmallVector<OpOperand *, 1> freed;
  if (auto dealloc = dyn_cast<bufferization::DeallocOp>(op)) {
    for (OpOperand &operand : dealloc.getMemrefsMutable())
      freed.push_back(&operand);
    return freed;
  }
  for (const auto &effect : effectsOf(op))
    if (auto *operand = effect.getEffectValue<OpOperand *>();
        operand && isa<MemoryEffects::Free>(effect.getEffect()))
      freed.push_back(operand);
  return freed;
}

SmallVector<OpOperand *, 1> storedOperands(Operation *op) {
  SmallVector<OpOperand *, 1> stored;
  for (const auto &effect : effectsOf(op)) {
    const auto target = effect.getValue() ? dyn_cast<BaseMemRefType>(effect.getValue().getType())
                                          : BaseMemRefType();
    if (!target || !isa<MemoryEffects::Write>(effect.getEffect()))
      continue;
    for (OpOperand &operand : op->getOpOperands())
      if (isShaped(operand.get()) && operand.get().getType() == target.getElementType())
        stored.push_back(&operand);
  }
  return stored;
}

} // namespace irscope::record
