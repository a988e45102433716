#include "record/meaning/Flows.h"

#include "record/Versions.h"
#include "record/meaning/Types.h"

#include <mlir/Dialect/Bufferization/IR/BufferViewFlowOpInterface.h>
#include <mlir/Interfaces/CastInterfaces.h>
#include <mlir/Interfaces/ControlFlowInterfaces.h>
#include <mlir/Interfaces/ViewLikeInterface.h>

namespace irscope::record {
namespace {

using namespace mlir;

bool isShaped(Value value) { return kindOf(value.getType()) != TypeKind::Other; }
class FlowReader {
public:
  FlowReader(Operation *op, Meaning &meaning) : op_(op), meaning_(meaning) {}

  void read() {
    if (meaning_.flows.empty())
      readViews();
    readBranches();
    readRegions();
    if (meaning_.flows.empty())
      assumeViews();
    for (OpOperand &operand : op_->getOpOperands())
      if (isBuffer(operand.get()) && losesTrackOf(operand.getOperandNumber()))
        meaning_.add(OperandRole::Captured, operand.getOperandNumber());
  }

private:
  [[nodiscard]] bool has(FormFlag flag) const { return meaning_.form.has(flag); }

  void addToResult(FlowKind kind, Value from, Value to) {
    const auto operand = llvm::find(op_->getOperands(), from);
    if (operand == op_->operand_end() || !isShaped(from) || to.getDefiningOp() != op_)
      return;
    const uint32_t number = operand - op_->operand_begin();
    if (isShaped(to))
      meaning_.add(kind, number, cast<OpResult>(to).getResultNumber());
    else if (isBuffer(from))
      meaning_.add(OperandRole::Captured, number);
  }

  void readViews() {
    if (op_->getNumResults() == 0)
      return;
    const Value result = op_->getResult(0);
    // Elementwise casts of tensors, such as arith.extf, have the interface too.
    const bool casts = isa<CastOpInterface>(op_) && !op_->hasTrait<OpTrait::Elementwise>();
    if (casts || has(FormFlag::Converts) || has(FormFlag::Materializes)) {
      meaning_.set(FormFlag::Casts, casts && !has(FormFlag::Converts) && isShaped(result));
      if (op_->getNumOperands() == 1 && isShaped(result))
        addToResult(FlowKind::SameAsResult, op_->getOperand(0), result);
    } else if (auto view = dyn_cast<ViewLikeOpInterface>(op_)) {
      addToResult(FlowKind::ViewAsResult, view.getViewSource(), resultOfView(view));
    } else if (auto select = dyn_cast<SelectLikeOpInterface>(op_)) {
      addToResult(FlowKind::ToResult, select.getTrueValue(), result);
      addToResult(FlowKind::ToResult, select.getFalseValue(), result);
    } else if (givesDistinctObjects(op_)) {
      for (const auto [from, to] : llvm::zip(op_->getOperands(), op_->getResults()))
        addToResult(FlowKind::SameAsResult, from, to);
    } else if (auto flow = dyn_cast<bufferization::BufferViewFlowOpInterface>(op_);
               flow && !has(FormFlag::Allocates)) {
      flow.populateDependencies([this](ValueRange from, ValueRange to) {
        for (const auto [source, target] : llvm::zip(from, to))
          addToResult(FlowKind::ToResult, source, target);
      });
    }
  }

  /// A buffer that an op gives with no effect at all can only be one that it took.
  void assumeViews() {
    if (!has(FormFlag::DeclaresEffects) || !meaning_.effects.empty() || op_->getNumRegions())
      return;
    const bool takesOne = llvm::count_if(op_->getOperands(), isBuffer) == 1;
    for (const Value result : llvm::make_filter_range(op_->getResults(), isBuffer))
      for (const Value operand : llvm::make_filter_range(op_->getOperands(), isBuffer))
        addToResult(takesOne ? FlowKind::ViewAsResult : FlowKind::ToResult, operand, result);
  }

  void readBranches() {
    auto branch = dyn_cast<BranchOpInterface>(op_);
    for (unsigned index = 0; branch && index < op_->getNumSuccessors(); ++index) {
      const SuccessorOperands operands = branch.getSuccessorOperands(index);
      for (unsigned argument = 0; argument < operands.size(); ++argument)
        if (operands[argument] && isShaped(operands[argument]))
          meaning_.add(FlowKind::ToSuccessor, operands.getOperandIndex(argument), argument, index);
    }
  }

  void readRegions() {
    SmallVector<RegionSuccessor> successors;
    auto terminator = dyn_cast<RegionBranchTerminatorOpInterface>(op_);
    if (auto branch = dyn_cast<RegionBranchOpInterface>(op_)) {
      branch.getSuccessorRegions(RegionBranchPoint::parent(), successors);
      for (const RegionSuccessor &successor : successors)
        addRegionFlows(branch.getEntrySuccessorOperands(successor), successor, FlowKind::ToResult,
                       FlowKind::ToArgument);
    } else if (auto parent = dyn_cast_if_present<RegionBranchOpInterface>(op_->getParentOp());
               parent && terminator && !parent->getRegion(0).empty()) {
      parent.getSuccessorRegions(branchPointOf(terminator), successors);
      for (const RegionSuccessor &successor : successors)
        addRegionFlows(terminator.getSuccessorOperands(successor), successor,
                       FlowKind::ToParentResult, FlowKind::ToParentArgument);
    }
  }

  void addRegionFlows(OperandRange operands, const RegionSuccessor &successor, FlowKind toResult,
                      FlowKind toArgument) {
    const ValueRange inputs = successor.getSuccessorInputs();
    for (size_t index = 0; index < std::min(operands.size(), inputs.size()); ++index) {
      if (!isShaped(operands[index]))
        continue;
      const uint32_t operand = operands.getBeginOperandIndex() + index;
      if (const auto argument = dyn_cast<BlockArgument>(inputs[index]))
        meaning_.add(toArgument, operand, argument.getArgNumber(),
                     argument.getOwner()->getParent()->getRegionNumber());
      else
        meaning_.add(toResult, operand, cast<OpResult>(inputs[index]).getResultNumber());
    }
  }

  [[nodiscard]] bool losesTrackOf(uint32_t operand) const {
    if (!op_->isRegistered() || has(FormFlag::Converts))
      return true;
    return has(FormFlag::Terminator) && !has(FormFlag::Returns) &&
           !llvm::is_contained(llvm::map_range(meaning_.flows, std::mem_fn(&FlowRow::operand)),
                               operand);
  }

  Operation *op_;
  Meaning &meaning_;
};

} // namespace

void addFlows(Operation *op, Meaning &meaning) {
  if (llvm::any_of(op->getOperands(), isShaped))
    FlowReader(op, meaning).read();
}

} // namespace irscope::record
