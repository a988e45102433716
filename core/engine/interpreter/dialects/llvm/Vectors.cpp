#include "interpreter/dialects/Reductions.h"
#include "interpreter/dialects/WholeArrays.h"
#include "interpreter/dialects/llvm/Parts.h"
#include "interpreter/dialects/llvm/Pointers.h"
#include "interpreter/dialects/vector/Parts.h"

#include <mlir/Dialect/LLVMIR/LLVMDialect.h>

namespace irscope::interpreter {

namespace {

namespace LLVM = mlir::LLVM;

/// Nothing if the index is undefined or outside of the vector, which makes the result poison.
std::optional<int64_t> laneOf(const Scalar &index, const Array &vector) {
  return index.taint || !vector.contains({index.bits.integer}) ? std::nullopt
                                                               : std::optional(index.bits.integer);
}

void addLaneMoves(Ops &ops) {
  ops.add<LLVM::ExtractElementOp>([](PreparedOp &prepared, auto) {
    const Array &vector = prepared.operands[0]->array;
    const auto lane = laneOf(prepared.operands[1]->scalar, vector);
    prepared.give(lane ? vector.at({*lane}) : prepared.poison());
  });
  ops.add<LLVM::InsertElementOp>([](PreparedOp &prepared, auto) {
    Array result = prepared.destination(0);
    if (const auto lane = laneOf(prepared.operands[2]->scalar, result))
      result.set({*lane}, prepared.operands[1]->scalar);
    else
      fill(result, prepared.poison());
    prepared.give(std::move(result));
  });
  ops.add<LLVM::ShuffleVectorOp>([](PreparedOp &prepared, LLVM::ShuffleVectorOp op) {
    const Array result = resultVector(prepared);
    const int64_t length = prepared.operands[0]->array.count();
    // The mask of a scalable vector has only its first entries, which are all alike.
    for (int64_t lane = 0; lane < result.count(); ++lane) {
      const int64_t from = op.getMask()[lane % op.getMask().size()];
      result.setFlat(lane, from < 0 ? prepared.poison()
                                    : prepared.operands[from / length]->array.at({from % length}));
    }
    prepared.give(result);
  });
  ops.add<LLVM::StepVectorOp>([](PreparedOp &prepared, auto) { giveSteps(prepared); });
  ops.add<LLVM::vscale>([](PreparedOp &prepared, auto) { prepared.giveInteger(kVectorScale); });
}

enum class Addressing : uint8_t { Neighbours, Packed, Pointers };

/// Moves each lane that is on. `address` is a pointer, or a vector of them.
void moveLanes(PreparedOp &prepared, Addressing addressing, const Value &address, const Array &mask,
               const Array &values, bool writes) {
  const Element &element = *values.element;
  if (element.bits != 8 * element.bytes && addressing == Addressing::Neighbours)
    throw CannotRun("a masked access to packed elements");
  int64_t packed = 0;
  for (int64_t lane = 0; lane < values.count(); ++lane) {
    if (!isOn(prepared, &mask, {lane}))
      continue;
    Place place =
        placeOf(prepared.machine, address.array ? address.array.at({lane}) : address.scalar);
    if (addressing != Addressing::Pointers)
      place.byte += (addressing == Addressing::Packed ? packed++ : lane) * element.bytes;
    const Array cell = cellsAt(prepared.machine, place, element, 1, writes);
    if (writes)
      cell.setFlat(0, values.at({lane}));
    else
      values.set({lane}, cell.flat(0));
  }
}

/// Loads take the address, the mask and maybe what passes through; stores the value, the address
/// and the mask.
void addMaskedAccesses(Ops &ops, const char *loadName, const char *storeName,
                       Addressing addressing) {
  ops.addPrepared(concat("llvm.intr.masked.", loadName), [=](PreparedOp &) {
    return [=](PreparedOp &prepared) {
      const Array result = prepared.operands.size() > 2 ? prepared.destination(2)
                                                        : resultVector(prepared, prepared.poison());
      moveLanes(prepared, addressing, *prepared.operands[0], prepared.operands[1]->array, result,
                false);
      prepared.give(result);
    };
  });
  ops.addPrepared(concat("llvm.intr.masked.", storeName), [=](PreparedOp &) {
    return [=](PreparedOp &prepared) {
      moveLanes(prepared, addressing, *prepared.operands[1], prepared.operands[2]->array,
                prepared.operands[0]->array, true);
    };
  });
}

/// The operands are the vector; or a value to start from and the vector, and maybe a mask and a
/// length.
Action prepareLaneReduction(mlir::arith::AtomicRMWKind kind, PreparedOp &first) {
  const Element &element = elementOf(first.op->getResult(0).getType());
  return [&element, kind, kernel = combinerOf(kind, element)](PreparedOp &prepared) {
    const bool hasStart = prepared.operands.size() > 1;
    const Array &terms = prepared.operands[hasStart]->array;
    const Array sum = Array::make(
        element, {}, hasStart ? prepared.operands[0]->scalar : identityOf(kind, element));
    if (prepared.operands.size() <= 2)
      accumulate(prepared, kernel, terms, {}, sum);
    else
      for (int64_t lane = 0;
           lane < std::min(terms.count(), prepared.integer(prepared.operands[3]->scalar)); ++lane)
        if (isOn(prepared, &prepared.operands[2]->array, {lane}))
          accumulate(prepared, kernel, terms.row({lane}), {}, sum);
    prepared.give(sum.at({}));
  };
}

void addReductionIntrinsics(Ops &ops) {
  using Kind = mlir::arith::AtomicRMWKind;
  for (const auto [name, kind] : {std::pair("add", Kind::addi),
                                  {"mul", Kind::muli},
                                  {"and", Kind::andi},
                                  {"or", Kind::ori},
                                  {"xor", Kind::xori},
                                  {"smax", Kind::maxs},
                                  {"smin", Kind::mins},
                                  {"umax", Kind::maxu},
                                  {"umin", Kind::minu},
                                  {"fadd", Kind::addf},
                                  {"fmul", Kind::mulf},
                                  {"fmax", Kind::maxnumf},
                                  {"fmin", Kind::minnumf},
                                  {"fmaximum", Kind::maximumf},
                                  {"fminimum", Kind::minimumf}}) {
    ops.addPrepared(concat("llvm.intr.vector.reduce.", name),
                    std::bind_front(prepareLaneReduction, kind));
    ops.addPrepared(concat("llvm.intr.vp.reduce.", name),
                    std::bind_front(prepareLaneReduction, kind));
  }
}

/// Matrices lie in a vector column by column.
void addMatrices(Ops &ops) {
  ops.add<LLVM::MatrixMultiplyOp>([](PreparedOp &prepared, LLVM::MatrixMultiplyOp op) {
    const Shape loops{op.getRhsColumns(), op.getLhsRows(), op.getLhsColumns()};
    const Array result = resultVector(prepared);
    addProducts(
        prepared,
        prepared.operands[0]->array.dense().reshaped({loops[2], loops[1]}).spread({2, 1}, loops),
        prepared.operands[1]->array.dense().reshaped({loops[0], loops[2]}).spread({0, 2}, loops),
        {0, 1}, result.reshaped({loops[0], loops[1]}));
    prepared.give(result);
  });
  ops.add<LLVM::MatrixTransposeOp>([](PreparedOp &prepared, LLVM::MatrixTransposeOp op) {
    const Array matrix = prepared.operands[0]->array.dense();
    prepared.give(matrix.reshaped({op.getColumns(), op.getRows()})
                      .permuted({1, 0})
                      .clone()
                      .reshaped(matrix.sizes));
  });
}

} // namespace

void addLlvmVectors(Ops &ops) {
  addLaneMoves(ops);
  addMaskedAccesses(ops, "load", "store", Addressing::Neighbours);
  addMaskedAccesses(ops, "expandload", "compressstore", Addressing::Packed);
  addMaskedAccesses(ops, "gather", "scatter", Addressing::Pointers);
  addReductionIntrinsics(ops);
  addMatrices(ops);
}

} // namespace irscope::interpreter
