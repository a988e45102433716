#include "record/meaning/OpFactOverrides.h"

#include "record/meaning/Types.h"

#include <llvm/ADT/StringSwitch.h>
#include <mlir/Dialect/Arith/IR/Arith.h>
#include <mlir/Dialect/Bufferization/IR/Bufferization.h>
#include <mlir/IR/TypeUtilities.h>

namespace irscope::record {
namespace {

using namespace mlir;
using enum FormFlag;

template <class... Flags> constexpr uint32_t bits(Flags... flags) { return (raw(flags) | ...); }

/// The first indices among the operands are the dynamic extents of the result.
void sized(Operation *op, Meaning &meaning) {
  const auto type = dyn_cast<ShapedType>(op->getResult(0).getType());
  size_t left = type && type.hasRank() ? type.getNumDynamicDims() : 0;
  for (OpOperand &operand : op->getOpOperands())
    if (left > 0 && operand.get().getType().isIndex()) {
      meaning.add(OperandRole::DynamicSize, operand.getOperandNumber());
      --left;
    }
}

void sizedUnlessCopied(Operation *op, Meaning &meaning) {
  if (!cast<bufferization::AllocTensorOp>(op).getCopy())
    sized(op, meaning);
}

void addCopy(Meaning &meaning, uint32_t source, uint32_t target) {
  meaning.add(OperandRole::CopySource, source);
  meaning.add(OperandRole::CopyTarget, target);
}

/// On tensors, or between two element types, it computes and does not copy.
void copiesFirstToSecond(Operation *op, Meaning &meaning) {
  if (op->getNumOperands() == 2 &&
      llvm::all_of(op->getOperandTypes(), llvm::IsaPred<BaseMemRefType>) &&
      getElementTypeOrSelf(op->getOperand(0)) == getElementTypeOrSelf(op->getOperand(1)))
    addCopy(meaning, 0, 1);
}

void copiesLastToPrevious(Operation *op, Meaning &meaning) {
  addCopy(meaning, op->getNumOperands() - 1, op->getNumOperands() - 2);
}

/// As `memcpy` does.
void copiesBytes(Operation * /*op*/, Meaning &meaning) {
  addCopy(meaning, 1, 0);
  meaning.add(OperandRole::ByteCount, 2);
}

void copiesDescriptors(Operation * /*op*/, Meaning &meaning) { addCopy(meaning, 1, 2); }

/// The source comes first, and the target is the next buffer.
void startsDma(Operation *op, Meaning &meaning) {
  for (OpOperand &operand : op->getOpOperands().drop_front())
    if (isa<BaseMemRefType>(operand.get().getType())) {
      addCopy(meaning, 0, operand.getOperandNumber());
      return;
    }
}

void clones(Operation * /*op*/, Meaning &meaning) {
  meaning.add(Effect::Allocate, Affected::Result, 0);
  meaning.add(OperandRole::CopySource, 0);
}

template <uint32_t size> void allocatesBytes(Operation * /*op*/, Meaning &meaning) {
  meaning.add(Effect::Allocate, Affected::Result, 0);
  meaning.add(OperandRole::ByteCount, size);
}

/// It declares an allocation only so that no two are merged.
void takesNoMemory(Operation * /*op*/, Meaning &meaning) {
  meaning.form.flags &= ~raw(AllocatesPointer);
}

void freesFirst(Operation * /*op*/, Meaning &meaning) {
  meaning.add(Effect::Free, Affected::Operand, 0);
}

void freesOnConditions(Operation *op, Meaning &meaning) {
  auto dealloc = cast<bufferization::DeallocOp>(op);
  meaning.effects.clear();
  for (OpOperand &operand : dealloc.getMemrefsMutable())
    meaning.add(Effect::Free, Affected::Operand, operand.getOperandNumber());
  for (OpOperand &operand : dealloc.getConditionsMutable())
    meaning.add(OperandRole::FreeCondition, operand.getOperandNumber());
  for (OpOperand &operand : dealloc.getRetainedMutable())
    meaning.add(OperandRole::AddressTaken, operand.getOperandNumber());
}

template <OperandRole role> void firstIs(Operation * /*op*/, Meaning &meaning) {
  meaning.add(role, 0);
}

void viewsFirst(Operation * /*op*/, Meaning &meaning) { meaning.add(FlowKind::ViewAsResult, 0, 0); }

void compares(Operation *op, Meaning &meaning) {
  const arith::CmpIPredicate own = cast<arith::CmpIOp>(op).getPredicate();
  const arith::CmpIPredicate negated = arith::invertPredicate(own);
  meaning.form.predicate = 2 + 2 * raw(std::min(own, negated)) + (negated < own ? 1 : 0);
}

struct Gap {
  std::string_view name;
  uint32_t flags = 0;
  /// Called only for an op that verifies.
  void (*describe)(Operation *op, Meaning &meaning) = nullptr;
};

constexpr std::array kOps = std::to_array<Gap>({
    {"affine.apply", bits(Subscript)},
    {"affine.dma_start", 0, startsDma},
    {"affine.parallel", bits(Parallel)},
    {"arith.cmpi", 0, compares},
    {"arith.xori", bits(ExclusiveOr)},
    {"async.await", bits(Awaits)},
    {"async.await_all", bits(Awaits)},
    {"async.call", bits(Asynchronous)},
    {"async.execute", bits(Asynchronous)},
    {"bufferization.alloc_tensor", bits(AllocatesTensor), sizedUnlessCopied},
    {"bufferization.clone", bits(Allocates), clones},
    {"bufferization.dealloc", bits(Frees), freesOnConditions},
    {"bufferization.to_buffer", bits(Materializes)},
    {"bufferization.to_tensor", bits(Materializes)},
    {"builtin.unrealized_conversion_cast", bits(Converts)},
    {"cf.cond_br", 0, firstIs<OperandRole::Condition>},
    {"emitc.variable", bits(OnStack)},
    {"gpu.alloc", 0, sized},
    {"gpu.launch", bits(Parallel)},
    {"gpu.memcpy", 0, copiesLastToPrevious},
    {"linalg.copy", 0, copiesFirstToSecond},
    {"llvm.alloca", bits(AllocatesPointer, OnStack)},
    {"llvm.cond_br", 0, firstIs<OperandRole::Condition>},
    {"llvm.intr.memcpy", 0, copiesBytes},
    {"llvm.intr.memmove", 0, copiesBytes},
    {"llvm.intr.stackrestore", bits(RestoresStack)},
    {"memref.alloc", 0, sized},
    {"memref.alloca", 0, sized},
    {"memref.copy", 0, copiesFirstToSecond},
    {"memref.dma_start", 0, startsDma},
    {"memref.extract_aligned_pointer_as_index", 0, firstIs<OperandRole::AddressTaken>},
    {"memref.realloc", 0, sized},
    {"memref.transpose", 0, viewsFirst},
    {"omp.loop_nest", bits(Loop)},
    {"omp.parallel", bits(Parallel)},
    {"omp.teams", bits(Parallel)},
    {"scf.if", 0, firstIs<OperandRole::Condition>},
    {"smt.declare_fun", 0, takesNoMemory},
    {"tensor.collapse_shape", bits(Reshapes)},
    {"tensor.empty", bits(AllocatesTensor), sized},
    {"tensor.reshape", bits(Reshapes)},
});

/// What lowering to LLVM calls.
constexpr std::array kLibrary = std::to_array<Gap>({
    {"_mlir_memref_to_llvm_aligned_alloc", bits(AllocatesPointer), allocatesBytes<1>},
    {"_mlir_memref_to_llvm_alloc", bits(AllocatesPointer), allocatesBytes<0>},
    {"_mlir_memref_to_llvm_free", bits(Frees), freesFirst},
    {"aligned_alloc", bits(AllocatesPointer), allocatesBytes<1>},
    {"free", bits(Frees), freesFirst},
    {"malloc", bits(AllocatesPointer), allocatesBytes<0>},
    {"memcpy", 0, copiesBytes},
    {"memrefCopy", 0, copiesDescriptors},
    {"mgpuMemAlloc", bits(AllocatesPointer), allocatesBytes<0>},
    {"mgpuMemFree", bits(Frees), freesFirst},
    {"mgpuMemcpy", 0, copiesBytes},
});

void apply(ArrayRef<Gap> gaps, std::string_view name, Operation *op, Meaning &meaning) {
  const auto gap = std::ranges::find(gaps, name, &Gap::name);
  if (gap == gaps.end())
    return;
  meaning.form.flags |= gap->flags;
  if (gap->describe && !meaning.form.has(Unverified))
    gap->describe(op, meaning);
}

} // namespace

void applyFactOverrides(Operation *op, StringRef callee, Meaning &meaning) {
  if (!op->isRegistered())
    return;
  apply(kOps, op->getName().getStringRef(), op, meaning);
  // A function of the user's may have such a name too, but C's take no tensors or buffers.
  const auto isPlain = [](Type type) { return kindOf(type) == TypeKind::Other; };
  if (meaning.form.has(Call) && llvm::all_of(op->getOperandTypes(), isPlain) &&
      llvm::all_of(op->getResultTypes(), isPlain))
    apply(kLibrary, callee, op, meaning);
}

PassRole roleOfPass(StringRef argument) {
  return llvm::StringSwitch<PassRole>(argument)
      .Case("buffer-deallocation-simplification", PassRole::DeallocationLowering)
      .Case("buffer-hoisting", PassRole::BranchHoisting)
      .Case("buffer-loop-hoisting", PassRole::LoopHoisting)
      .Case("buffer-results-to-out-params", PassRole::SignatureChange)
      .Case("bufferization-lower-deallocations", PassRole::DeallocationLowering)
      .Case("canonicalize", PassRole::Canonicalization)
      .Case("convert-linalg-to-affine-loops", PassRole::AffineLoopLowering)
      .Case("convert-linalg-to-loops", PassRole::LoopLowering)
      .Case("convert-linalg-to-parallel-loops", PassRole::ParallelLoopLowering)
      .Case("drop-equivalent-buffer-results", PassRole::SignatureChange)
      .Case("ownership-based-buffer-deallocation", PassRole::Deallocation)
      .Case("transform-interpreter", PassRole::Schedule)
      .Default(PassRole::Other);
}

} // namespace irscope::record
