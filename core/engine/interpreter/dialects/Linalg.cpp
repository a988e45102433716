#include "interpreter/dialects/Structured.h"
#include "interpreter/dialects/WholeArrays.h"
#include "interpreter/machine/Ops.h"

// These ops are read through their attributes, since the dialect's header takes long to compile.

namespace irscope::interpreter {
namespace {

Indices integersOf(mlir::Operation *op, llvm::StringRef name) {
  const auto attribute = op->getAttrOfType<mlir::DenseI64ArrayAttr>(name);
  return attribute ? attribute.asArrayRef() : Indices();
}

/// How linalg.pack and linalg.unpack lay out a whole number of tiles.
struct Tiling {
  Tiling(PreparedOp &prepared, const Array &packed, const Array &plain)
      : dims(integersOf(prepared.op, "inner_dims_pos")),
        order(integersOf(prepared.op, "outer_dims_perm")),
        tiles(Indices(packed.sizes).drop_front(plain.rank())), padded(plain.rank()) {
    const Indices fixed = integersOf(prepared.op, "static_inner_tiles");
    prepared.requireSameSizes(
        prepared.sizes(fixed, prepared.op->getOperands().take_back(
                                  llvm::count_if(fixed, mlir::ShapedType::isDynamic))),
        tiles);
    if (order.empty())
      order = upTo(plain.rank());
    for (const auto [dim, size] : llvm::zip(order, packed.sizes))
      padded[dim] = size;
    for (const auto [dim, tile] : llvm::zip(dims, tiles))
      padded[dim] *= tile;
    for (size_t dim = 0; dim < plain.rank(); ++dim)
      if (padded[dim] < plain.sizes[dim] ||
          (padded[dim] > plain.sizes[dim] && !llvm::is_contained(dims, dim)))
        prepared.fail(FaultKind::OutOfBounds, concat("has tiles for ", listed(padded),
                                                     ", but the sizes are ", listed(plain.sizes)));
  }

  /// An array with the padded sizes, seen as the packed one.
  [[nodiscard]] Array packedView(const Array &plain, Indices packedSizes) const {
    Array view = plain;
    for (const auto [dim, tile] : llvm::zip(dims, tiles))
      view.strides[dim] *= tile;
    view = view.permuted(order);
    for (const int64_t dim : dims)
      view.strides.push_back(plain.strides[dim]);
    view.sizes = Shape(packedSizes);
    return view;
  }

  Shape dims;
  Shape order;
  Shape tiles;
  Shape padded;
};

void giveIfTensor(PreparedOp &prepared, Array array) {
  if (!array.isMemRef)
    prepared.give(std::move(array));
}

void pack(PreparedOp &prepared) {
  Array source = prepared.read(prepared.op->getOperand(0));
  Array packed = prepared.destination(1, false);
  const Tiling tiling(prepared, packed, source);
  if (tiling.padded != source.sizes) {
    if (prepared.op->getAttrOfType<mlir::DenseI32ArrayAttr>("operandSegmentSizes")[2] == 0)
      prepared.fail(FaultKind::Undefined, "has an incomplete tile and no padding value");
    const Array padded = Array::make(*source.element, tiling.padded, Scalar(), source.width);
    prepared.fillWith(padded, *prepared.operands[2]);
    copy(source, padded.slice(Shape(source.rank()), source.sizes));
    source = padded;
  }
  copy(tiling.packedView(source, packed.sizes), packed);
  giveIfTensor(prepared, std::move(packed));
}

void unpack(PreparedOp &prepared) {
  const Array packed = prepared.read(prepared.op->getOperand(0));
  Array result = prepared.destination(1, false);
  const Tiling tiling(prepared, packed, result);
  const Array padded = Array::make(*packed.element, tiling.padded, Scalar(), packed.width);
  copy(packed, tiling.packedView(padded, packed.sizes));
  copy(padded.slice(Shape(result.rank()), result.sizes), result);
  giveIfTensor(prepared, std::move(result));
}

void softmax(PreparedOp &prepared) {
  const Array input = prepared.read(prepared.op->getOperand(0));
  Array output = prepared.destination(1, false);
  prepared.requireSameSizes(input.sizes, output.sizes);
  const Element &element = *input.element;
  if (!element.isFloat() || output.element != &element || input.width > 1)
    throw CannotRun("operands that do not hold floats of one type");
  const int64_t dim = prepared.op->getAttrOfType<mlir::IntegerAttr>("dimension").getInt();
  using Kind = mlir::arith::AtomicRMWKind;
  const Array below =
      mapped(prepared, "arith.subf", {input, reducedAlong(prepared, Kind::maxnumf, input, dim)});
  const Array powers = mapped(prepared, "math.exp", {below});
  copy(mapped(prepared, "arith.divf", {powers, reducedAlong(prepared, Kind::addf, powers, dim)}),
       output);
  giveIfTensor(prepared, std::move(output));
}

} // namespace

void addLinalg(Ops &ops) {
  ops.addFamily(isStructured, prepareStructured);
  ops.addPrepared("linalg.pack", [](PreparedOp &) { return pack; });
  ops.addPrepared("linalg.unpack", [](PreparedOp &) { return unpack; });
  ops.addPrepared("linalg.softmax", [](PreparedOp &) { return softmax; });
  ops.addPrepared("linalg.yield", prepareInert);
  ops.addPrepared("linalg.index", [](PreparedOp &first) {
    return [dim = first.op->getAttrOfType<mlir::IntegerAttr>("dim").getInt()](
               PreparedOp &prepared) { prepared.giveInteger(prepared.machine.iteration[dim]); };
  });
}

} // namespace irscope::interpreter
