#include "interpreter/dialects/WholeArrays.h"
#include "interpreter/dialects/llvm/Conventions.h"
#include "interpreter/machine/Ops.h"

#include <mlir/Conversion/LLVMCommon/TypeConverter.h>
#include <mlir/Dialect/LLVMIR/LLVMTypes.h>
#include <mlir/IR/BuiltinOps.h>

namespace irscope::interpreter {

namespace {

/// Whether MLIR's conversion to the LLVM dialect makes the one type of the other.
bool lowersTo(mlir::Type from, mlir::Type to) {
  const mlir::ScopedDiagnosticHandler silence(from.getContext(), [](mlir::Diagnostic &) {});
  return (isa<mlir::MemRefType>(from) && isa<mlir::LLVM::LLVMPointerType>(to)) ||
         (!isa<mlir::FunctionType>(from) &&
          mlir::LLVMTypeConverter(from.getContext()).convertType(from) == to);
}

/// Whether they hold integers of one width in one shape, as tensors of `ui8` and of `i8` do.
bool differInSignedness(mlir::Type a, mlir::Type b) {
  return !isa<mlir::BaseMemRefType>(a) && a.getTypeID() == b.getTypeID() &&
         succeeded(mlir::verifyCompatibleShape(a, b)) && elementOf(a).isInteger() &&
         elementOf(b).isInteger() && elementOf(a).bits == elementOf(b).bits;
}

/// A cast has a meaning only where both types are known to stand for one value.
Action prepareCast(PreparedOp &, mlir::UnrealizedConversionCastOp op) {
  if (llvm::equal(op.getInputs().getTypes(), op.getResultTypes()))
    return [](PreparedOp &prepared) { prepared.passTo(prepared.results); };
  if (op.getNumResults() != 1 || op.getNumOperands() == 0)
    throw CannotRun();
  const mlir::Type from = op.getOperand(0).getType();
  const mlir::Type to = op.getType(0);
  if (op.getNumOperands() > 1) {
    if (!isa<mlir::BaseMemRefType>(to) ||
        !isa<mlir::LLVM::LLVMPointerType>(op.getOperand(1).getType()))
      throw CannotRun();
    return [to](PreparedOp &prepared) {
      prepared.give(
          memrefOfMembers(prepared.machine, prepared.takeAll(), cast<mlir::BaseMemRefType>(to)));
    };
  }
  if (differInSignedness(from, to) ||
      (from.isIntOrIndex() && to.isIntOrIndex() && elementOf(from).bits == elementOf(to).bits))
    return [&element = elementOf(to)](PreparedOp &prepared) {
      const Value &value = *prepared.operands[0];
      prepared.give(value.array ? converted(prepared, value.array, element) : value);
    };
  const bool lowers = lowersTo(from, to);
  if (!lowers && !lowersTo(to, from))
    throw CannotRun();
  return [=](PreparedOp &prepared) {
    prepared.give((lowers ? lowered : raised)(prepared.machine, *prepared.operands[0], from, to));
  };
}

} // namespace

void addBuiltin(Ops &ops) { ops.addPrepared<mlir::UnrealizedConversionCastOp>(prepareCast); }

} // namespace irscope::interpreter
