#include "record/meaning/Meaning.h"

#include "record/meaning/Flows.h"
#include "record/meaning/OpFactOverrides.h"
#include "record/meaning/Summaries.h"
#include "record/meaning/Types.h"

#include <llvm/ADT/StringExtras.h>
#include <mlir/Interfaces/ControlFlowInterfaces.h>
#include <mlir/Interfaces/FunctionInterfaces.h>
#include <mlir/Interfaces/LoopLikeInterface.h>

namespace irscope::record {
namespace {

using namespace mlir;
using enum FormFlag;

std::optional<Effect> effectOf(const MemoryEffects::Effect *effect) {
  if (isa<MemoryEffects::Allocate>(effect))
    return Effect::Allocate;
  if (isa<MemoryEffects::Free>(effect))
    return Effect::Free;
  if (isa<MemoryEffects::Read>(effect))
    return Effect::Read;
  return isa<MemoryEffects::Write>(effect) ? std::optional(Effect::Write) : std::nullopt;
}

class MeaningReader {
public:
  MeaningReader(Operation *op, Tables &tables) : op_(op), tables_(tables) {}

  Meaning read(bool verifies) {
    meaning_.form.name = tables_.string(op_->getName().getStringRef());
    if (const std::string_view summary = summaryOf(op_); !summary.empty())
      meaning_.form.summary = tables_.string(summary);
    for (const Type type : op_->getResultTypes())
      meaning_.results.push_back({FormId::None, tables_.type(type)});
    readTraits();
    meaning_.set(Unverified, !verifies);
    if (verifies) {
      readSymbolUse();
      readRegions();
      readBounds();
      readEffects();
    }
    applyFactOverrides(op_, tables_.text(meaning_.form.symbol), meaning_);
    if (verifies)
      addFlows(op_, meaning_);
    return std::move(meaning_);
  }

private:
  void readTraits() {
    const bool isFunction = isa<FunctionOpInterface>(op_);
    meaning_.set(Terminator, op_->hasTrait<OpTrait::IsTerminator>());
    meaning_.set(Function, isFunction);
    meaning_.set(Opaque, !op_->isRegistered());
    meaning_.set(Returns, op_->hasTrait<OpTrait::ReturnLike>() &&
                              isa_and_nonnull<FunctionOpInterface>(op_->getParentOp()));
    meaning_.set(Parallel, op_->hasTrait<OpTrait::HasParallelRegion>());
    meaning_.set(AllocationScope, op_->hasTrait<OpTrait::AutomaticAllocationScope>());
    meaning_.set(Loop, isa<LoopLikeOpInterface>(op_));
    meaning_.set(Constant, op_->hasTrait<OpTrait::ConstantLike>());
    if (!isa<SymbolOpInterface>(op_))
      return;
    if (const auto name = op_->getAttrOfType<StringAttr>(SymbolTable::getSymbolAttrName()))
      meaning_.form.symbol = tables_.string(name);
    meaning_.set(Global, !isFunction && !op_->hasTrait<OpTrait::SymbolTable>());
  }

  void readSymbolUse() {
    if (auto call = dyn_cast<CallOpInterface>(op_)) {
      meaning_.set(Call);
      if (const auto callee = dyn_cast_if_present<SymbolRefAttr>(call.getCallableForCallee()))
        meaning_.form.symbol = tables_.string(callee.getLeafReference());
    } else if (meaning_.form.has(Constant)) {
      if (const auto value = op_->getAttrOfType<IntegerAttr>("value"))
        meaning_.form.constant = tables_.string(
            llvm::toString(value.getValue(), 10, value.getValue().getBitWidth() > 1));
    } else if (isa<SymbolUserOpInterface>(op_) && op_->getNumOperands() == 0 &&
               op_->getNumResults() == 1 && isBuffer(op_->getResult(0)) &&
               isMemoryEffectFree(op_)) {
      op_->getAttrDictionary().walk([this](FlatSymbolRefAttr global) {
        meaning_.set(GetsGlobal);
        meaning_.form.symbol = tables_.string(global.getValue());
      });
    }
  }

  void readRegions() {
    auto branch = dyn_cast<RegionBranchOpInterface>(op_);
    meaning_.set(Loop, isLoop(op_));
    if (!branch || meaning_.form.has(Loop))
      return;
    SmallVector<RegionSuccessor> successors;
    branch.getSuccessorRegions(RegionBranchPoint::parent(), successors);
    meaning_.set(Conditional, successors.size() > 1);
    meaning_.set(MaySkipRegions, llvm::any_of(successors, std::mem_fn(&RegionSuccessor::isParent)));
  }

  void readBounds() {
    auto loop = dyn_cast<LoopLikeOpInterface>(op_);
    if (!loop)
      return;
    const std::array all{loop.getLoopLowerBounds(), loop.getLoopUpperBounds(), loop.getLoopSteps()};
    for (uint32_t kind = 0; kind < all.size(); ++kind)
      for (uint32_t dimension = 0; all[kind] && dimension < all[kind]->size(); ++dimension) {
        BoundRow row{FormId::None, dimension, BoundKind{kind}};
        const OpFoldResult bound = (*all[kind])[dimension];
        if (const auto value = dyn_cast<Value>(bound))
          row.operand = llvm::find(op_->getOperands(), value) - op_->operand_begin();
        else if (const auto number = dyn_cast<IntegerAttr>(cast<Attribute>(bound)))
          row.constant = tables_.string(llvm::toString(number.getValue(), 10, true));
        else
          continue;
        meaning_.bounds.push_back(row);
      }
  }

  void readEffects() {
    auto interface = dyn_cast<MemoryEffectOpInterface>(op_);
    meaning_.set(DeclaresEffects, interface || op_->hasTrait<OpTrait::HasRecursiveMemoryEffects>());
    if (!interface)
      return;
    SmallVector<MemoryEffects::EffectInstance> effects;
    interface.getEffects(effects);
    // Whether a body reads an operand is not part of the form, so it may.
    const bool bodyDecides = op_->getNumRegions() > 0;
    for (const MemoryEffects::EffectInstance &each : effects)
      if (const std::optional<Effect> effect = effectOf(each.getEffect());
          effect && !(bodyDecides && effect == Effect::Read && isBuffer(each.getValue())))
        addEffect(*effect, each);
    for (OpOperand &operand : op_->getOpOperands())
      if (bodyDecides && isBuffer(operand.get()))
        meaning_.add(Effect::Read, Affected::Operand, operand.getOperandNumber());
  }

  void addEffect(Effect effect, const MemoryEffects::EffectInstance &instance) {
    Value value = instance.getValue();
    if (!value && effect == Effect::Allocate && op_->getNumResults() > 0)
      value = op_->getResult(0);
    auto *operand = instance.getEffectValue<OpOperand *>();
    if (operand && operand->getOwner() == op_)
      meaning_.add(effect, Affected::Operand, operand->getOperandNumber());
    else if (value && value.getDefiningOp() == op_)
      meaning_.add(effect, Affected::Result, cast<OpResult>(value).getResultNumber());
    else
      meaning_.add(effect, Affected::AnyMemory, 0);
    // Memory of a type that MLIR knows nothing of, as another language's compiler has. An op that
    // takes more than sizes computes a value, which may yet do without.
    if (effect == Effect::Allocate && value && value.getDefiningOp() == op_ &&
        kindOf(value.getType()) == TypeKind::Other && op_->getNumRegions() == 0 &&
        llvm::all_of(op_->getOperandTypes(), std::mem_fn(&Type::isIntOrIndex)))
      meaning_.set(AllocatesPointer, isa<SideEffects::DefaultResource>(instance.getResource()));
    if (!isBuffer(value))
      return;
    meaning_.set(Frees, effect == Effect::Free && operand);
    if (effect == Effect::Allocate && value.getDefiningOp() == op_) {
      meaning_.set(Allocates);
      meaning_.set(OnStack,
                   isa<SideEffects::AutomaticAllocationScopeResource>(instance.getResource()));
    }
    if (const auto target = dyn_cast<ShapedType>(value.getType());
        target && effect == Effect::Write)
      for (OpOperand &stored : op_->getOpOperands())
        if (isBuffer(stored.get()) && stored.get().getType() == target.getElementType())
          meaning_.add(OperandRole::Stored, stored.getOperandNumber());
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

} // namespace irscope::record
