#include "interpreter/dialects/nests/Sweep.h"

#include "interpreter/dialects/nests/Hashing.h"
#include "interpreter/dialects/nests/Products.h"

namespace irscope::interpreter {
namespace {

void checkBounds(Machine &machine, const Access &access, Indices sizes, bool writes) {
  for (const auto [dim, subscript] : llvm::enumerate(access.subscripts)) {
    Int128 lowest = subscript.back();
    Int128 highest = lowest;
    for (const auto [factor, trips] : llvm::zip(subscript, sizes))
      (factor < 0 ? lowest : highest) += Int128{factor} * (trips - 1);
    if (lowest < 0 || highest >= access.array.sizes[dim])
      machine.fail(FaultKind::OutOfBounds, access.op,
                   concat(writes ? "writes" : "reads", " at index ",
                          static_cast<int64_t>(lowest < 0 ? lowest : highest), " of dimension ",
                          dim, ", but the sizes are ", listed(access.array.sizes)),
                   access.array.buffer->allocatedBy);
  }
}

/// With `asDense`, as if each array were row-major.
Nest nestOf(llvm::ArrayRef<Access> accesses, size_t inputs, Indices sizes, bool asDense = false) {
  Nest nest{Shape(sizes), {}, inputs};
  for (const Access &access : accesses) {
    Array &view = nest.operands.emplace_back(access.array);
    const Shape strides = asDense ? rowMajorStrides(view.sizes) : view.strides;
    view.offset = asDense ? 0 : view.offset;
    view.sizes = nest.sizes;
    view.strides.assign(sizes.size(), 0);
    for (const auto [subscript, stride] : llvm::zip(access.subscripts, strides)) {
      view.offset += subscript.back() * stride;
      for (size_t loop = 0; loop < sizes.size(); ++loop)
        view.strides[loop] += sizes[loop] > 1 ? subscript[loop] * stride : 0;
    }
  }
  return nest;
}

/// Whether loops with a stride never meet in one cell.
bool isOneToOne(const Array &view) {
  llvm::SmallVector<std::pair<int64_t, int64_t>> loops;
  for (const auto [stride, size] : llvm::zip(view.strides, view.sizes))
    if (stride != 0)
      loops.emplace_back(std::abs(stride), size);
  llvm::sort(loops);
  int64_t reach = 0;
  for (const auto [stride, size] : loops) {
    if (stride <= reach)
      return false;
    reach += stride * (size - 1);
  }
  return true;
}

bool hasIndependentOutputs(const Body &body, const Nest &nest, const Space &space) {
  const auto bothOrNeither = [](int64_t a, int64_t b) { return (a == 0) == (b == 0); };
  return llvm::all_of(nest.outputs(), [&](const Array &output) {
    for (const size_t loop : space.parallel)
      if (output.strides[loop] == 0 && nest.sizes[loop] > 1)
        return false;
    return !body.captures(*output.buffer) && isOneToOne(output) &&
           llvm::equal(output.strides, nest.outputs().front().strides, bothOrNeither);
  });
}

/// Whether one iteration writes a cell that another reads or writes through another operand.
bool overlaps(const Nest &nest) {
  for (size_t which = nest.inputs; which < nest.operands.size(); ++which) {
    const Array &output = nest.operands[which];
    for (const Array &other : llvm::ArrayRef(nest.operands).take_front(which)) {
      if (other.buffer != output.buffer)
        continue;
      const Array cells = output.withoutRepeats();
      const bool isInPlace = isSameView(other, output) && cells.count() == output.count();
      if (!isInPlace && shareCells(other.withoutRepeats(), cells))
        return true;
    }
  }
  return false;
}

bool writesAll(const Access &access, const Array &view) {
  return view.withoutRepeats().count() == access.array.count();
}

/// For a contraction or a convolution, counts its work or replaces it with a hash.
bool runHashed(PreparedOp &prepared, const Body &body, llvm::ArrayRef<Access> accesses,
               const Nest &nest) {
  Machine &machine = prepared.machine;
  const int64_t products = countOf(nest.sizes);
  const auto isReused = [&](const Access &access) { return access.array.count() < products; };
  // Fusion makes a sum of products out of two ops that are not hashed, but that reuses no input.
  if (!body.sumsProducts() || llvm::none_of(accesses.take_front(nest.inputs), isReused))
    return false;
  for (const auto [access, view] :
       llvm::drop_begin(llvm::zip(accesses, nest.operands), nest.inputs))
    if (!isReused(access) || !writesAll(access, view))
      return false;
  // Loops have an order, which a linalg op lacks, so they may well read what they wrote.
  const bool overlapsInput = overlaps(nest);
  if (overlapsInput && accesses.back().op != prepared.op)
    return false;
  // Only floats of 32 and 64 bits are multiplied quickly, and only if they are used often.
  if (!wantsHash(machine, products,
                 body.isMultiplyAndAdd() && accesses.back().array.element->isPlain &&
                     llvm::all_of(accesses, isReused)))
    return false;
  if (overlapsInput)
    machine.report(FaultKind::Race, accesses.back().op,
                   "writes its output over an input that it still reads",
                   accesses.back().array.buffer->allocatedBy);
  llvm::SmallVector<Array, 3> arrays;
  for (const Access &access : accesses)
    arrays.push_back(access.array);
  return writeHashed(prepared, arrays, nestOf(accesses, nest.inputs, nest.sizes, true),
                     body.hash());
}

/// One element stands for all, so that the output need not have cells either.
bool runOnSplats(PreparedOp &prepared, const Body &body, llvm::ArrayRef<Access> accesses,
                 const Nest &nest) {
  if (body.usesIndex() || countOf(nest.sizes) < 64)
    return false;
  Nest single{{countOf(nest.sizes) / accesses.back().array.count()}, {}, nest.inputs};
  for (const auto [which, access, view] : llvm::enumerate(accesses, nest.operands)) {
    const auto splat = body.reads(which) ? splatOf(view) : Scalar();
    if (!splat || (which >= nest.inputs && !writesAll(access, view)))
      return false;
    Array &cell = single.operands.emplace_back(Array::make(*view.element, {}, *splat));
    cell.sizes = single.sizes;
    cell.strides = {0};
  }
  body.run(prepared, single, {});
  for (const auto [access, result] : llvm::zip(accesses.drop_front(nest.inputs), single.outputs()))
    fill(access.array, result.atByte(0));
  return true;
}

} // namespace

bool sweep(PreparedOp &prepared, const Body &body, llvm::ArrayRef<Access> accesses,
           const Space &space) {
  Machine &machine = prepared.machine;
  if (llvm::any_of(accesses, [](const Access &access) { return access.array.width > 1; }))
    return false;
  for (const auto [which, access] : llvm::enumerate(accesses))
    checkBounds(machine, access, space.sizes, which >= body.inputs());
  Nest nest = nestOf(accesses, body.inputs(), space.sizes);
  if (const auto &focus = machine.options.focus;
      focus && focus->shape == accesses[nest.inputs].array.sizes)
    nest.focus = accesses[nest.inputs].array.byteAt(delinearized(focus->position, focus->shape));
  if (!hasIndependentOutputs(body, nest, space))
    return false;
  for (const auto [which, access, view] : llvm::enumerate(accesses, nest.operands)) {
    if (body.reads(which))
      machine.access(access.op, view.withoutRepeats(), false);
    if (which >= nest.inputs)
      machine.access(access.op, view.withoutRepeats(), true);
  }
  body.runUniform(prepared);
  if (runHashed(prepared, body, accesses, nest))
    return true;
  if (overlaps(nest))
    return false;
  if (runOnSplats(prepared, body, accesses, nest) ||
      (body.isMultiplyAndAdd() && !nest.focus && multiplyAndAdd(machine, nest)))
    return true;
  for (size_t which = nest.inputs; which < accesses.size(); ++which) {
    const Array &array = accesses[which].array;
    const auto isShared = [&](const Access &other) { return other.array.buffer == array.buffer; };
    if (!body.reads(which) && array.coversBuffer() &&
        writesAll(accesses[which], nest.operands[which]) && llvm::count_if(accesses, isShared) == 1)
      array.buffer->discard();
  }
  body.run(prepared, nest, space);
  return true;
}

} // namespace irscope::interpreter
