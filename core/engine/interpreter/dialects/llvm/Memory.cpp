#include "interpreter/dialects/Reductions.h"
#include "interpreter/dialects/llvm/Parts.h"
#include "interpreter/dialects/llvm/Pointers.h"

#include <mlir/Dialect/LLVMIR/LLVMDialect.h>

namespace irscope::interpreter {

namespace {

namespace LLVM = mlir::LLVM;

/// What Linux gives a program's main thread.
constexpr int64_t kStackMegabytes = 8;
constexpr int64_t kStackAlignment = 16;

Place placeAt(PreparedOp &prepared, unsigned operand) {
  return placeOf(prepared.machine, prepared.operands[operand]->scalar);
}

void allocateOnStack(PreparedOp &prepared, LLVM::AllocaOp op) {
  Machine &machine = prepared.machine;
  const int64_t bytes =
      countOf({prepared.integer(op.getArraySize()), layoutOf(op.getElemType()).bytes});
  if (bytes > (kStackMegabytes << 20) - machine.stackBytes() ||
      std::cmp_greater(machine.stackHeight(), (kStackMegabytes << 20) / kStackAlignment))
    prepared.fail(FaultKind::StackOverflow,
                  concat("overflows a stack of ", kStackMegabytes, " MB"));
  prepared.give(pointerTo(machine, placeIn(machine.allocateBytes(op, bytes, Buffer::Home::Stack))));
}

Action prepareAddress(PreparedOp &first, LLVM::GEPOp op) {
  int64_t constant = 0;
  // The bytes for each dynamic index, which are the operands after the base.
  Shape factors;
  mlir::Type type = LLVM::LLVMArrayType::get(op.getElemType(), 0);
  for (const int32_t index : op.getRawConstantIndices()) {
    const bool isDynamic = index == LLVM::GEPOp::kDynamicIndex;
    const Member member = memberOf(type, {isDynamic ? 1 : index});
    type = member.type;
    if (isDynamic)
      factors.push_back(member.byte);
    else
      constant += member.byte;
  }
  const auto addressAt = [=](PreparedOp &prepared, int64_t lane) {
    const auto operand = [&](size_t which) {
      const Value &value = *prepared.operands[which];
      return value.array ? value.array.at({lane}) : value.scalar;
    };
    Scalar sum = operand(0);
    sum.bits.as<uint64_t>() += constant;
    for (const auto [which, factor] : llvm::enumerate(factors)) {
      Scalar index = operand(which + 1);
      sum.bits.as<uint64_t>() += index.bits.as<uint64_t>() * factor;
      sum.taint = std::max(sum.taint, index.taint);
    }
    return sum;
  };
  auto vector = dyn_cast<mlir::VectorType>(first.op->getResult(0).getType());
  if (!vector)
    return [=](PreparedOp &prepared) { prepared.give(addressAt(prepared, 0)); };
  return [=](PreparedOp &prepared) {
    const Array pointers = Array::make(vector, shapeOf(vector));
    for (int64_t lane = 0; lane < pointers.count(); ++lane)
      pointers.setFlat(lane, addressAt(prepared, lane));
    prepared.give(pointers);
  };
}

void copyMemory(PreparedOp &prepared, int64_t bytes, bool mayOverlap) {
  if (bytes == 0)
    return;
  const Place to = placeAt(prepared, 0);
  const Place from = placeAt(prepared, 1);
  ++prepared.machine.outcome.copies;
  // A copy to itself is what memref.copy of one view becomes, and does no harm.
  if (from.buffer == to.buffer && from.byte == to.byte)
    return;
  if (!mayOverlap && from.buffer == to.buffer && std::abs(from.byte - to.byte) < bytes)
    prepared.machine.reportOverlappingCopy(prepared.op);
  copyBytes(prepared.machine, from, to, bytes);
}

mlir::arith::AtomicRMWKind kindOf(LLVM::AtomicBinOp op) {
  using Kind = mlir::arith::AtomicRMWKind;
  using enum LLVM::AtomicBinOp;
  for (const auto [own, kind] : {std::pair(xchg, Kind::assign),
                                 {add, Kind::addi},
                                 {_and, Kind::andi},
                                 {_or, Kind::ori},
                                 {_xor, Kind::xori},
                                 {max, Kind::maxs},
                                 {min, Kind::mins},
                                 {umax, Kind::maxu},
                                 {umin, Kind::minu},
                                 {fadd, Kind::addf},
                                 {fmax, Kind::maxnumf},
                                 {fmin, Kind::minnumf},
                                 {fmaximum, Kind::maximumf},
                                 {fminimum, Kind::minimumf}})
    if (own == op)
      return kind;
  throw CannotRun("this kind of update");
}

void addAtomicOps(Ops &ops) {
  ops.add<LLVM::AtomicRMWOp>([](PreparedOp &prepared, LLVM::AtomicRMWOp op) {
    if (prepared.operands[1]->array)
      throw CannotRun("an update of a vector");
    const Array cell =
        cellsAt(prepared.machine, placeAt(prepared, 0), cellOf(op.getType()), 1, true, true);
    const mlir::arith::AtomicRMWKind kind = kindOf(op.getBinOp());
    const Scalar old = cell.flat(0);
    const Scalar &operand = prepared.operands[1]->scalar;
    cell.setFlat(0, kind == mlir::arith::AtomicRMWKind::assign
                        ? operand
                        : combinerOf(kind, *cell.element).apply(prepared, {old, operand}));
    prepared.give(old);
  });
  ops.add<LLVM::AtomicCmpXchgOp>([](PreparedOp &prepared, LLVM::AtomicCmpXchgOp op) {
    Machine &machine = prepared.machine;
    const mlir::Type type = op.getVal().getType();
    const Array cell = cellsAt(machine, placeAt(prepared, 0), cellOf(type), 1, true, true);
    const Scalar old = cell.flat(0);
    const bool isEqual = prepared.integer(old) == prepared.integer(op.getCmp());
    if (isEqual)
      cell.setFlat(0, prepared.operands[2]->scalar);
    const Array pair = makeAggregate(op.getType(), Scalar());
    const Member flag = memberOf(op.getType(), {1});
    store(machine, placeIn(pair), type, old);
    store(machine, placeIn(pair, flag.byte), flag.type, Scalar::ofInteger(isEqual ? -1 : 0));
    prepared.give(pair);
  });
}

} // namespace

void addLlvmMemory(Ops &ops) {
  addAtomicOps(ops);
  ops.add<LLVM::AllocaOp>(allocateOnStack);
  ops.addPrepared<LLVM::GEPOp>(prepareAddress);
  ops.add<LLVM::LoadOp>([](PreparedOp &prepared, LLVM::LoadOp op) {
    prepared.give(load(prepared.machine, placeAt(prepared, 0), op.getType()));
  });
  ops.add<LLVM::StoreOp>([](PreparedOp &prepared, LLVM::StoreOp op) {
    store(prepared.machine, placeAt(prepared, 1), op.getValue().getType(), *prepared.operands[0]);
  });
  ops.add<LLVM::MemcpyOp, LLVM::MemmoveOp>([](PreparedOp &prepared, auto op) {
    copyMemory(prepared, prepared.integer(op.getLen()), isa<LLVM::MemmoveOp>(op));
  });
  ops.add<LLVM::MemcpyInlineOp>([](PreparedOp &prepared, LLVM::MemcpyInlineOp op) {
    copyMemory(prepared, op.getLen().getSExtValue(), false);
  });
  ops.add<LLVM::MemsetOp>([](PreparedOp &prepared, LLVM::MemsetOp op) {
    Machine &machine = prepared.machine;
    fill(cellsAt(machine, placeAt(prepared, 0), machine.byteElement,
                 prepared.sizes({mlir::ShapedType::kDynamic}, op->getOperands().slice(2, 1))[0],
                 true),
         prepared.operands[1]->scalar);
  });
  ops.add<LLVM::StackSaveOp>(
      [](PreparedOp &prepared, auto) { prepared.giveInteger(prepared.machine.stackHeight()); });
  ops.add<LLVM::StackRestoreOp>([](PreparedOp &prepared, LLVM::StackRestoreOp op) {
    prepared.machine.unwindStack(op, prepared.integer(op.getPtr()));
  });
}

} // namespace irscope::interpreter
