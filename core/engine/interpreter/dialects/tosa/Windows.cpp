#include "interpreter/dialects/Reductions.h"
#include "interpreter/dialects/nests/Hashing.h"
#include "interpreter/dialects/tosa/Parts.h"

namespace irscope::interpreter {

// Products of matrices, convolutions and pooling. An input has the batch first, then its spatial
// dimensions, then the channels.
namespace {

const Element &accumulatorOf(const TosaOp &op) {
  return cellOf(op.prepared.op->getAttrOfType<mlir::TypeAttr>("acc_type").getValue());
}

/// An operand in the accumulator's type, less the zero point in operand `zeroPoint`.
Array centred(const TosaOp &op, unsigned which, unsigned zeroPoint, const Element &accumulator) {
  const Array &input = op.operand(which);
  const Array wide = converted(op.prepared, input, accumulator, !input.element->isUnsigned);
  const int64_t zero =
      input.element->isFloat() ? 0 : op.numbers(zeroPoint, input.element->isUnsigned)[0];
  return zero ? op.apply("arith.subi", {wide, Scalar::ofInteger(zero)}) : wide;
}

Array paddedSpatially(const Array &input, Indices amounts, const Scalar &value = {}) {
  Shape all(2 * input.rank());
  llvm::copy(amounts, all.begin() + 2);
  return padded(input, all, value);
}

/// The input with the spatial sizes of the result, and then those of the window, before the
/// channels.
Array windowsOf(const TosaOp &op, const Array &input, Indices window, Indices strides,
                Indices dilations = {}) {
  Array view = input;
  for (const auto [index, size, stride] : llvm::enumerate(window, strides)) {
    const size_t dim = index + 1;
    const int64_t dilation = dilations.empty() ? 1 : dilations[index];
    const int64_t room = input.sizes[dim] - 1 - (size - 1) * dilation;
    if (room < 0 || stride < 1 || size < 1)
      op.prepared.fail(FaultKind::OutOfBounds, concat("has the window ", listed(window),
                                                      ", but the sizes are ", listed(input.sizes)));
    view = view.along(dim, 0, room / stride + 1, stride);
    view.sizes.insert(view.sizes.end() - 1, size);
    view.strides.insert(view.strides.end() - 1, input.strides[dim] * dilation);
  }
  return view;
}

Array withBias(const TosaOp &op, const Array &sums) {
  const Element &element = op.resultElement();
  Shape sizes(sums.rank(), 1);
  sizes.back() = op.operand(2).count();
  return op.apply(element.isFloat() ? "arith.addf" : "arith.addi",
                  {converted(op.prepared, sums, element),
                   converted(op.prepared, op.operand(2), element).dense().reshaped(sizes)});
}

/// `weights` has the output channels first and the input channels last.
Array convolved(const TosaOp &op, const Array &windows, const Array &weights) {
  op.prepared.requireSameSizes({windows.sizes.back()}, {weights.sizes.back()});
  // The loops are those of the windows, and then the output channel.
  Shape loops = windows.sizes;
  loops.push_back(weights.sizes[0]);
  const size_t outer = weights.rank() - 1;
  Shape ofWeights = upTo(windows.rank(), outer);
  ofWeights.insert(ofWeights.begin(), windows.rank());
  Shape kept = upTo(outer);
  kept.push_back(windows.rank());
  const Array sums = Array::make(
      *windows.element, llvm::map_to_vector(kept, [&](int64_t dim) { return loops[dim]; }));
  addProducts(op.prepared, windows.spread(upTo(windows.rank()), loops),
              weights.spread(ofWeights, loops), kept, sums);
  return sums;
}

Array inputWindows(const TosaOp &op, Indices window) {
  return windowsOf(op, paddedSpatially(centred(op, 0, 3, accumulatorOf(op)), op.list("pad")),
                   window, op.list("stride"), op.list("dilation"));
}

Array convolve(const TosaOp &op) {
  const Array weights = centred(op, 1, 4, accumulatorOf(op));
  return withBias(
      op,
      convolved(op, inputWindows(op, Indices(weights.sizes).drop_front().drop_back()), weights));
}

Array convolveDepthwise(const TosaOp &op) {
  const Array weights = centred(op, 1, 4, accumulatorOf(op));
  const Array windows = inputWindows(op, Indices(weights.sizes).take_front(2));
  op.prepared.requireSameSizes({windows.sizes.back()}, {weights.sizes[2]});
  Shape loops = windows.sizes;
  loops.push_back(weights.sizes[3]);
  const Array sums =
      Array::make(*windows.element, {loops[0], loops[1], loops[2], loops[5], loops[6]});
  addProducts(op.prepared, windows.spread(upTo(6), loops), weights.spread(upTo(7, 3), loops),
              {0, 1, 2, 5, 6}, sums);
  return withBias(op, sums.reshaped({loops[0], loops[1], loops[2], loops[5] * loops[6]}));
}

/// Each element of the input adds its multiple of the weights to a window of the result.
Array convolveTransposed(const TosaOp &op) {
  const Array input = centred(op, 0, 3, accumulatorOf(op));
  const Array weights = centred(op, 1, 4, accumulatorOf(op));
  op.prepared.requireSameSizes({input.sizes[3]}, {weights.sizes[3]});
  const Indices strides = op.list("stride");
  const Shape loops{input.sizes[0], input.sizes[1], input.sizes[2], weights.sizes[0],
                    input.sizes[3]};
  const Array sums =
      Array::make(*input.element, {loops[0], (loops[1] - 1) * strides[0] + weights.sizes[1],
                                   (loops[2] - 1) * strides[1] + weights.sizes[2], loops[3]});
  forEachIndex(Indices(weights.sizes).slice(1, 2), [&](Indices tap) {
    addProducts(op.prepared, input.spread({0, 1, 2, 4}, loops),
                weights.permuted({1, 2, 0, 3}).row(tap).spread({3, 4}, loops), upTo(4),
                sums.along(1, tap[0], loops[1], strides[0]).along(2, tap[1], loops[2], strides[1]));
  });
  return withBias(op, paddedSpatially(sums, op.list("out_pad")));
}

Array multiplyBatches(const TosaOp &op) {
  const Array a = centred(op, 0, 2, op.resultElement());
  const Array b = centred(op, 1, 3, op.resultElement());
  op.prepared.requireSameSizes({a.sizes[0], a.sizes[2]}, {b.sizes[0], b.sizes[1]});
  const Shape loops{a.sizes[0], a.sizes[1], b.sizes[2], a.sizes[2]};
  const Array sums = Array::make(op.resultElement(), Indices(loops).drop_back());
  // It gets the hash that the linalg.batch_matmul of its lowering gets.
  const auto dense = [&](const Array &array, Indices dims) {
    return Array::make(*array.element, array.sizes).spread(dims, loops);
  };
  const int64_t products = countOf(loops);
  if (a.element->isFloat() && op.operand(0).element == sums.element &&
      std::min(a.count(), b.count()) < products && sums.count() < products &&
      wantsHash(op.prepared.machine, products,
                a.element->isPlain && std::max(a.count(), b.count()) < products) &&
      writeHashed(op.prepared, {a, b, sums},
                  {loops, {dense(a, {0, 1, 3}), dense(b, {0, 3, 2}), dense(sums, {0, 1, 2})}, 2},
                  hashOfMultiplyAndAdd(*a.element)))
    return sums;
  addProducts(op.prepared, a.spread({0, 1, 3}, loops), b.spread({0, 3, 2}, loops), upTo(3), sums);
  return sums;
}

Array pooled(const TosaOp &op, mlir::arith::AtomicRMWKind kind, const Array &input) {
  const Scalar identity = identityOf(kind, *input.element);
  const Array windows = windowsOf(op, paddedSpatially(input, op.list("pad"), identity),
                                  op.list("kernel"), op.list("stride"));
  const Array result = Array::make(
      *input.element, {windows.sizes[0], windows.sizes[1], windows.sizes[2], windows.sizes[5]},
      identity);
  accumulate(op.prepared, combinerOf(kind, *input.element), windows, {0, 1, 2, 5}, result);
  return result;
}

/// Padding does not count.
Array average(const TosaOp &op) {
  using Kind = mlir::arith::AtomicRMWKind;
  const Element &accumulator = accumulatorOf(op);
  const Element &element = op.resultElement();
  const Array input = centred(op, 0, 1, accumulator);
  const Array sums = pooled(op, accumulator.isFloat() ? Kind::addf : Kind::addi, input);
  const Array counts = pooled(
      op, Kind::addi,
      Array::make(op.integers(32), {1, input.sizes[1], input.sizes[2], 1}, Scalar::ofInteger(1)));
  if (accumulator.isFloat())
    return converted(op.prepared,
                     op.apply("arith.divf", {sums, converted(op.prepared, counts, accumulator)}),
                     element);
  return op.onIntegers(
      {sums, counts}, element,
      [&, zero = op.numbers(2)[0]](int64_t sum, int64_t count, int64_t) -> std::optional<int64_t> {
        if (count == 0)
          return std::nullopt;
        // The specification's reciprocal_scale.
        const int64_t bits = std::bit_width<uint64_t>(count - 1);
        return clipped(
            applyScale(sum, (((int64_t{1} << 30) + 1) << bits) / count, 30 + bits, false) + zero,
            element);
      });
}

} // namespace

void addTosaWindows(Ops &ops) {
  addTosaOp(ops, "matmul", multiplyBatches);
  addTosaOp(ops, "conv2d", convolve);
  addTosaOp(ops, "conv3d", convolve);
  addTosaOp(ops, "depthwise_conv2d", convolveDepthwise);
  addTosaOp(ops, "transpose_conv2d", convolveTransposed);
  addTosaOp(ops, "avg_pool2d", average);
  addTosaOp(ops, "max_pool2d", [](const TosaOp &op) {
    return pooled(op, op.extremum(op.resultElement(), true), op.operand(0));
  });
}

} // namespace irscope::interpreter
