#include "interpreter/machine/Kernel.h"

namespace irscope::interpreter {
namespace {

void spreadTaints(const Kernel &kernel, size_t count, const Lanes *in, Taint *taints) {
  std::fill_n(taints, count, 0);
  for (size_t which = 0; which < kernel.types.in.size(); ++which) {
    if (!in[which].isOpen)
      continue;
    const Taint *from = in[which].taints;
    if (kernel.chooses && which > 0) {
      for (size_t lane = 0; lane < count; ++lane)
        if (!taints[lane] && (static_cast<const int64_t *>(in[0].data)[lane] != 0) == (which == 1))
          taints[lane] = from[lane];
    } else {
      for (size_t lane = 0; lane < count; ++lane)
        taints[lane] = taints[lane] ? taints[lane] : from[lane];
    }
  }
}

Lanes lanesOf(Scalar &scalar) { return {&scalar.bits, &scalar.taint, scalar.taint != 0}; }

struct VectorKernel {
  const Kernel *kernel;
  size_t count;
};

/// For vectors whose cells are lanes already.
bool computeInPlace(PreparedOp &prepared) {
  const auto [kernel, count] = prepared.shortcut.state<VectorKernel>();
  Batch batch(kernel->types, count);
  batch.out[0] = spareDataOf(prepared.results[0]->array);
  for (size_t which = 0; which < prepared.operands.size(); ++which)
    batch.in[which] = plainDataOf(prepared.operands[which]->array);
  if (!batch.out[0] ||
      llvm::is_contained(llvm::ArrayRef(batch.in.data(), prepared.operands.size()), nullptr))
    return false;
  kernel->compute(batch);
  return !batch.hasTrouble;
}

} // namespace

void Kernel::apply(Machine &machine, mlir::Operation *op, size_t count, const Lanes *in,
                   Lanes *out) const {
  Batch batch(types, count);
  bool isOpen = false;
  for (size_t which = 0; which < types.in.size(); ++which) {
    batch.in[which] = in[which].data;
    isOpen |= in[which].isOpen;
  }
  for (size_t which = 0; which < types.out.size(); ++which) {
    batch.out[which] = out[which].data;
    out[which].isOpen = false;
  }
  compute(batch);
  if (!isOpen && !batch.hasTrouble)
    return;
  Taint *taints = out[0].taints;
  spreadTaints(*this, count, in, taints);
  for (size_t lane = 0; batch.hasTrouble && lane < count; ++lane) {
    if (taints[lane] || batch.troubles[lane] == Batch::Trouble::None)
      continue;
    if (batch.troubles[lane] == Batch::Trouble::Undefined)
      machine.fail(FaultKind::Undefined, op,
                   batch.get(1, lane).integer ? "overflows in a division" : "divides by zero");
    taints[lane] = machine.undefined(Undefinedness::Poison, op).taint;
  }
  out[0].isOpen = std::any_of(taints, taints + count, std::identity());
  if (types.out.size() > 1) {
    std::copy_n(taints, count, out[1].taints);
    out[1].isOpen = out[0].isOpen;
  }
}

Scalar Kernel::apply(const PreparedOp &prepared, std::initializer_list<Scalar> operands) const {
  std::array<Scalar, 3> values;
  std::ranges::copy(operands, values.begin());
  const std::array in{lanesOf(values[0]), lanesOf(values[1]), lanesOf(values[2])};
  Scalar result;
  Lanes out = lanesOf(result);
  apply(prepared.machine, prepared.op, 1, in.data(), &out);
  return result;
}

llvm::SmallVector<Array, 2> Kernel::map(const PreparedOp &prepared,
                                        llvm::ArrayRef<const Value *> operands) const {
  const Array *first = nullptr;
  for (const Value *operand : operands) {
    if (!operand->array)
      continue;
    first = first ? first : &operand->array;
    prepared.requireSameSizes(first->sizes, operand->array.sizes);
    prepared.machine.access(prepared.op, operand->array, false);
  }
  const int64_t count = first->count() * first->width;
  llvm::SmallVector<Array, 2> results;
  std::array<LaneStorage, 5> storage;
  std::array in{storage[0].lanes(), storage[1].lanes(), storage[2].lanes()};
  std::array out{storage[3].lanes(), storage[4].lanes()};
  for (const Element *element : types.out) {
    results.push_back(Array::make(*element, first->sizes, Scalar(), first->width));
    results.back().buffer->discard();
  }
  for (int64_t done = 0; done < count; done += kBatch) {
    const size_t length = std::min<int64_t>(kBatch, count - done);
    prepared.machine.spend(length);
    for (const auto [operand, element, lanes] : llvm::zip(operands, types.in, in)) {
      if (operand->array) {
        lanes.isOpen = operand->array.read(done, length, lanes.data, lanes.taints);
      } else if (done == 0) {
        element->fillLanes(lanes.data, length, operand->scalar.bits);
        std::fill_n(lanes.taints, length, operand->scalar.taint);
        lanes.isOpen = operand->scalar.taint != 0;
      }
    }
    apply(prepared.machine, prepared.op, length, in.data(), out.data());
    for (const auto [result, lanes] : llvm::zip(results, out))
      result.buffer->write(*result.element, done * result.element->bytes, result.element->bytes,
                           length, lanes.data, lanes.isOpen ? lanes.taints : nullptr);
  }
  return results;
}

Action actionOf(PreparedOp &first, Kernel kernel) {
  const mlir::Type type = first.op->getResult(0).getType();
  if (isa<mlir::ShapedType>(type)) {
    auto shared = std::make_shared<Kernel>(std::move(kernel));
    auto vector = dyn_cast<mlir::VectorType>(type);
    const auto isPlain = std::mem_fn(&Element::isPlain);
    if (const size_t count = vector ? countOf(shapeOf(vector)) : SIZE_MAX;
        count <= kBatch && first.results.size() == 1 &&
        llvm::all_of(first.op->getOperandTypes(), llvm::IsaPred<mlir::VectorType>) &&
        llvm::all_of(shared->types.in, isPlain) && llvm::all_of(shared->types.out, isPlain))
      first.setShortcut(computeInPlace, VectorKernel{shared.get(), count});
    return [shared](PreparedOp &prepared) {
      llvm::SmallVector<const Value *, 3> operands;
      for (const Cell *cell : prepared.operands) {
        if (prepared.shortcut.run)
          cell->array.buffer->materialize();
        operands.push_back(cell);
      }
      for (auto [index, result] : llvm::enumerate(shared->map(prepared, operands)))
        prepared.give(std::move(result), index);
    };
  }
  first.shortcut.run = kernel.compute.shortcut.run;
  first.shortcut.room = kernel.compute.shortcut.room;
  return [kernel = std::move(kernel)](PreparedOp &prepared) {
    std::array<Lanes, 3> in;
    std::array<Lanes, 2> out;
    for (size_t which = 0; which < prepared.operands.size(); ++which)
      in[which] = lanesOf(prepared.operands[which]->scalar);
    for (size_t which = 0; which < prepared.results.size(); ++which) {
      prepared.results[which]->scalar.taint = 0;
      out[which] = lanesOf(prepared.results[which]->scalar);
    }
    kernel.apply(prepared.machine, prepared.op, 1, in.data(), out.data());
  };
}

} // namespace irscope::interpreter
