#include "interpreter/dialects/WholeArrays.h"

#include "interpreter/dialects/Reductions.h"
#include "interpreter/dialects/nests/Products.h"
#include "interpreter/machine/Ops.h"

namespace irscope::interpreter {

namespace {

/// So many products are kept at a time.
constexpr int64_t kMostProducts = 1 << 16;

} // namespace

Array mapped(const PreparedOp &prepared, const Kernel &kernel, llvm::ArrayRef<Value> operands) {
  Shape sizes;
  for (const Value &operand : operands) {
    sizes.resize(std::max(sizes.size(), operand.array.rank()), 1);
    for (const auto [size, own] : llvm::zip(sizes, operand.array.sizes))
      size = own == 1 ? size : own;
  }
  llvm::SmallVector<Value, 3> views(operands);
  llvm::SmallVector<const Value *, 3> pointers;
  for (Value &view : views) {
    pointers.push_back(&view);
    if (!view.array || view.array.sizes == sizes)
      continue;
    if (!llvm::equal(view.array.sizes, sizes,
                     [](int64_t own, int64_t size) { return own == 1 || own == size; }))
      prepared.requireSameSizes(view.array.sizes, sizes);
    view.array = view.array.spread(upTo(view.array.rank()), sizes);
  }
  return kernel.map(prepared, pointers)[0];
}

Array mapped(const PreparedOp &prepared, llvm::StringRef name, llvm::ArrayRef<Value> operands,
             const Element *result) {
  const Element *last = nullptr;
  for (const Value &operand : operands)
    last = operand.array ? operand.array.element : last;
  Signature types{nullptr, {}, {result ? result : last}};
  for (const Value &operand : operands)
    types.in.push_back(operand.array ? operand.array.element : last);
  return mapped(prepared, Ops::all().kernelOf(name, std::move(types)), operands);
}

Array converted(const PreparedOp &prepared, const Array &array, const Element &element,
                bool isSigned) {
  const Element &own = *array.element;
  if (&own == &element)
    return array;
  if (element.kind > Element::Kind::Float || (!own.isInteger() && own.kind != element.kind))
    throw CannotRun(concat("a conversion from ", own.name, " to ", element.name));
  const char *name = own.isFloat()       ? "arith.extf"
                     : element.isFloat() ? (isSigned ? "arith.sitofp" : "arith.uitofp")
                     : isSigned          ? "arith.extsi"
                                         : "arith.extui";
  return mapped(prepared, name, {array}, &element);
}

void accumulate(const PreparedOp &prepared, const Kernel &kernel, const Array &terms, Indices kept,
                const Array &sums) {
  const int64_t width = sums.count();
  if (terms.count() == 0)
    return;
  // Each row of this view holds one term for each sum.
  Shape order = upTo(terms.rank());
  llvm::erase_if(order, [&](int64_t dim) { return llvm::is_contained(kept, dim); });
  llvm::append_range(order, kept);
  Nest rows{{}, {terms.permuted(order)}};
  rows.sizes = rows.operands[0].sizes;
  rows.simplify();
  const Array view = terms.count() <= kMostProducts ? rows.operands[0].dense() : rows.operands[0];
  const Array result = sums.dense();
  const Element &element = *sums.element;
  std::array<LaneStorage, 3> storage;
  std::array in{storage[0].lanes(), storage[1].lanes()};
  Lanes out = storage[2].lanes();
  for (int64_t first = 0; first < width; first += kBatch) {
    const size_t length = std::min<int64_t>(kBatch, width - first);
    in[0].isOpen = result.read(first, length, in[0].data, in[0].taints);
    for (int64_t next = first, end = view.count(); next < end; next += width) {
      prepared.machine.spend(20 + length);
      in[1].isOpen = view.read(next, length, in[1].data, in[1].taints);
      kernel.apply(prepared.machine, prepared.op, length, in.data(), &out);
      std::swap(in[0], out);
    }
    result.buffer->write(element, result.firstByte() + first * element.bytes, element.bytes, length,
                         in[0].data, in[0].isOpen ? in[0].taints : nullptr);
  }
  copy(result, sums);
}

void addProducts(const PreparedOp &prepared, const Array &a, const Array &b, Indices kept,
                 const Array &sums) {
  const Array spreadSums = sums.spread(kept, a.sizes);
  if (a.count() == 0 || multiplyAndAdd(prepared.machine, {a.sizes, {a, b, spreadSums}, 2}))
    return;
  if (a.count() <= kMostProducts) {
    const bool isFloat = sums.element->isFloat();
    accumulate(prepared, Ops::all().binary(isFloat ? "arith.addf" : "arith.addi", *sums.element),
               mapped(prepared, isFloat ? "arith.mulf" : "arith.muli", {a, b}), kept, sums);
    return;
  }
  const int64_t dim =
      llvm::find_if(a.sizes, [](int64_t size) { return size > 1; }) - a.sizes.begin();
  const int64_t half = a.sizes[dim] / 2;
  for (const auto [first, length] : {std::pair(int64_t{0}, half), {half, a.sizes[dim] - half}}) {
    const size_t own = llvm::find(kept, dim) - kept.begin();
    addProducts(prepared, a.along(dim, first, length), b.along(dim, first, length), kept,
                own < kept.size() ? sums.along(own, first, length) : sums);
  }
}

Array reducedAlong(const PreparedOp &prepared, mlir::arith::AtomicRMWKind kind, const Array &array,
                   int64_t axis) {
  Shape sizes = array.sizes;
  Shape kept = upTo(array.rank());
  if (!kept.empty()) {
    sizes.erase(sizes.begin() + axis);
    kept.erase(kept.begin() + axis);
  }
  const Array sums = Array::make(*array.element, sizes, identityOf(kind, *array.element));
  accumulate(prepared, combinerOf(kind, *array.element), array, kept, sums);
  if (array.rank() > 0)
    sizes.insert(sizes.begin() + axis, 1);
  return sums.reshaped(sizes);
}

} // namespace irscope::interpreter
