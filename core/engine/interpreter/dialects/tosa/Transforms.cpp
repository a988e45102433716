#include "interpreter/dialects/tosa/Parts.h"

#include <numbers>

namespace irscope::interpreter {

// Resizing images, and Fourier transforms.
namespace {

/// Resizes dimension `dim`, 1 for rows or 2 for columns. Integer weights are not divided by their
/// sum.
Array resizedAlong(const TosaOp &op, const Array &input, size_t dim) {
  const Shape scale = op.numbers(1);
  const int64_t numerator = scale[2 * dim - 2];
  const int64_t denominator = scale[2 * dim - 1];
  const int64_t offset = op.numbers(2)[dim - 1];
  const int64_t last = input.sizes[dim] - 1;
  const int64_t reach = last * numerator - offset + op.numbers(3)[dim - 1];
  if (numerator < 1 || denominator < 1 || reach < 0 || last < 0)
    op.prepared.fail(FaultKind::Undefined,
                     "has a scale, an offset or a border that does not fit its input");
  Shape sizes = input.sizes;
  sizes[dim] = reach / denominator + 1;
  const Element &element = *input.element;
  const bool interpolates = op.says("mode", "BILINEAR");
  const Array result = Array::make(element, sizes);
  for (int64_t index = 0; index < sizes[dim]; ++index) {
    const int64_t position = index * denominator + offset;
    const int64_t before = llvm::divideFloorSigned(position, numerator);
    const int64_t rest = position - before * numerator;
    const auto line = [&](int64_t at) {
      return input.along(dim, std::clamp<int64_t>(at, 0, last), 1);
    };
    const auto weighted = [&](int64_t at, int64_t weight) {
      if (!element.isFloat())
        return op.apply("arith.muli", {line(at), Scalar{element.fromInteger(weight)}});
      const Array weights =
          Array::make(element, Shape(sizes.size(), 1), Scalar{element.fromInteger(weight)});
      return op.apply(
          "arith.mulf",
          {line(at), op.apply("arith.divf", {weights, Scalar{element.fromInteger(numerator)}})});
    };
    copy(interpolates ? op.apply(element.isFloat() ? "arith.addf" : "arith.addi",
                                 {weighted(before, numerator - rest), weighted(before + 1, rest)})
                      : line(2 * rest >= numerator ? before + 1 : before),
         result.along(dim, index, 1));
  }
  return result;
}

/// Gives the real and the imaginary part. Without an imaginary input, half of the columns.
void transformFourier(PreparedOp &prepared) {
  const TosaOp op{prepared};
  const Array &real = op.operand(0);
  const Element &element = *real.element;
  const bool isComplex = prepared.operands.size() > 1;
  const int64_t height = real.sizes[1];
  const int64_t width = real.sizes[2];
  const Shape loops{real.sizes[0], height, isComplex ? width : width / 2 + 1, height, width};
  const Array turns = Array::make(element, Indices(loops).drop_front());
  requireMemory(turns.buffer->bytes());
  forEachIndex(turns.sizes, [&](Indices at) {
    prepared.machine.spend(20);
    const int64_t parts = at[0] * at[2] % height * width + at[1] * at[3] % width * height;
    turns.set(
        at, {element.fromDouble(static_cast<double>(parts) / static_cast<double>(height * width))});
  });
  const double fullTurn = (isComplex && op.attribute("inverse") ? -2 : 2) * std::numbers::pi;
  const Array angles = op.apply("arith.mulf", {turns, Scalar{element.fromDouble(fullTurn)}});
  const Array cosines = op.apply("math.cos", {angles});
  const Array sines = op.apply("math.sin", {angles});
  const auto give = [&](unsigned which, const Array &forReal, const Array &forImaginary) {
    const Array sums = Array::make(element, Indices(loops).take_front(3));
    for (const auto [operand, factors] : llvm::zip(llvm::seq<unsigned>(prepared.operands.size()),
                                                   std::array{forReal, forImaginary})) {
      prepared.requireSameSizes(real.sizes, op.operand(operand).sizes);
      addProducts(prepared, op.operand(operand).spread({0, 3, 4}, loops),
                  factors.spread({1, 2, 3, 4}, loops), {0, 1, 2}, sums);
    }
    prepared.give(sums, which);
  };
  give(0, cosines, sines);
  give(1, op.apply("arith.negf", {sines}), cosines);
}

} // namespace

void addTosaTransforms(Ops &ops) {
  addTosaOp(ops, "resize", [](const TosaOp &op) {
    return resizedAlong(
        op, resizedAlong(op, converted(op.prepared, op.operand(0), op.resultElement()), 2), 1);
  });
  for (const char *name : {"tosa.fft2d", "tosa.rfft2d"})
    ops.addPrepared(name, [](PreparedOp &) { return transformFourier; });
}

} // namespace irscope::interpreter
