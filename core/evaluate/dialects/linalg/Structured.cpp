#include "evaluate/dialects/linalg/Structured.h"

#include "evaluate/dialects/linalg/Products.h"
#include "evaluate/machine/Formula.h"

#include <llvm/Support/SaveAndRestore.h>
#include <mlir/Dialect/Arith/IR/Arith.h>
#include <mlir/Dialect/Linalg/IR/LinalgInterfaces.h>

namespace irscope::evaluate {
namespace {

namespace arith = mlir::arith;
namespace linalg = mlir::linalg;

/// Whether the block is `out + a * b` on one type of float.
bool isMultiplyAndAdd(mlir::Block &block) {
  if (block.getNumArguments() != 3 || block.getOperations().size() != 3 ||
      block.back().getNumOperands() != 1)
    return false;
  auto product = dyn_cast<arith::MulFOp>(block.front());
  auto sum = block.back().getOperand(0).getDefiningOp<arith::AddFOp>();
  const auto takes = [](auto op, mlir::Value a, mlir::Value b) {
    return op.getFastmath() == arith::FastMathFlags::none &&
           ((op.getLhs() == a && op.getRhs() == b) || (op.getLhs() == b && op.getRhs() == a));
  };
  return product && sum && takes(product, block.getArgument(0), block.getArgument(1)) &&
         takes(sum, product, block.getArgument(2));
}

/// A hash of what `value` is made of, whatever the order of the ops. Nothing if it is made of
/// anything but the block's arguments.
std::optional<uint64_t> hashOf(mlir::Value value, mlir::Block &block) {
  if (value.getParentBlock() != &block)
    return std::nullopt;
  const uint64_t type = mixed(0, elementOf(value.getType()).name);
  if (auto argument = dyn_cast<mlir::BlockArgument>(value))
    return mixed(type, argument.getArgNumber());
  mlir::Operation *op = value.getDefiningOp();
  uint64_t operands = 0;
  for (const mlir::Value operand : op->getOperands()) {
    const auto hash = hashOf(operand, block);
    if (!hash)
      return std::nullopt;
    operands =
        op->hasTrait<mlir::OpTrait::IsCommutative>() ? operands + *hash : mixed(operands, *hash);
  }
  return operands ? std::optional(mixed(mixed(type, op->getName().getStringRef()), operands))
                  : std::nullopt;
}

/// The hash of the body, if it sums products of two inputs.
std::optional<uint64_t> productHashOf(linalg::LinalgOp op) {
  constexpr size_t kMostOps = 10;
  mlir::Block &block = *op.getBlock();
  if (op.getNumDpsInputs() < 2 || op.getNumDpsInits() != 1 || op.getNumReductionLoops() == 0 ||
      block.getOperations().size() > kMostOps ||
      llvm::any_of(block.getArguments(), [](mlir::Value x) { return x.use_empty(); }))
    return std::nullopt;
  mlir::Operation *sum = block.back().getOperand(0).getDefiningOp();
  if (!isa_and_nonnull<arith::AddFOp, arith::AddIOp>(sum) ||
      !llvm::is_contained(sum->getOperands(), block.getArguments().back()))
    return std::nullopt;
  const bool multiplies = llvm::any_of(sum->getOperands(), [](mlir::Value term) {
    return isa_and_nonnull<arith::MulFOp, arith::MulIOp>(term.getDefiningOp());
  });
  if (!multiplies ||
      !(linalg::isaContractionOpInterface(op) || linalg::isaConvolutionOpInterface(op) ||
        op->getName().getStringRef().contains("quantized")))
    return std::nullopt;
  return hashOf(sum->getResult(0), block);
}

class Structured {
public:
  Structured(Step &step, linalg::LinalgOp op)
      : inputs_(op.getNumDpsInputs()), loops_(op.getNumLoops()), body_(Body::of(step, inputs_)),
        isCopy_(op->getName().getStringRef() == "linalg.copy"),
        isMultiplyAndAdd_(isMultiplyAndAdd(*op.getBlock())), productHash_(productHashOf(op)) {
    const auto arguments = op.getOpOperandsMatchingBBargs();
    for (mlir::OpOperand &each : op->getOpOperands()) {
      const mlir::AffineMap map = op.getMatchingIndexingMap(&each);
      if (map.getNumSymbols() > 0)
        throw CannotRun("an indexing map with symbols");
      Operand operand{map, Formula::allOf(map)};
      if (const auto *found = llvm::find(arguments, &each); found != arguments.end())
        operand.argument = step.body().arguments[found - arguments.begin()];
      operand.isRead = operand.argument && !operand.argument->source.use_empty();
      operand.isLinear = llvm::all_of(operand.formulas, std::mem_fn(&Formula::isLinear));
      operands_.push_back(std::move(operand));
    }
  }

  void operator()(Step &step) const;

private:
  struct Operand {
    mlir::AffineMap map;
    std::vector<Formula> formulas;
    Cell *argument = nullptr;
    bool isRead = false;
    bool isLinear = false;
  };

  [[nodiscard]] Shape loopSizes(Step &step, llvm::ArrayRef<Array> arrays) const;
  [[nodiscard]] Nest nestOf(llvm::ArrayRef<Array> arrays, Indices sizes) const;
  void checkBounds(Step &step, llvm::ArrayRef<Array> arrays, Indices sizes) const;
  [[nodiscard]] bool canBatch(llvm::ArrayRef<Array> arrays, const Nest &nest) const;
  bool runHashed(Step &step, llvm::ArrayRef<Array> arrays, Indices sizes) const;
  bool runOnSplats(Step &step, llvm::ArrayRef<Array> arrays, const Nest &nest) const;
  void runEachIteration(Step &step, llvm::ArrayRef<Array> arrays, Indices sizes) const;
  void compute(Step &step, llvm::ArrayRef<Array> arrays, Indices sizes) const;

  size_t inputs_;
  size_t loops_;
  std::optional<Body> body_;
  bool isCopy_;
  bool isMultiplyAndAdd_;
  std::optional<uint64_t> productHash_;
  std::vector<Operand> operands_;
};

Shape Structured::loopSizes(Step &step, llvm::ArrayRef<Array> arrays) const {
  Shape sizes(loops_, -1);
  for (const auto [operand, array] : llvm::zip(operands_, arrays))
    for (const auto [result, size] : llvm::zip(operand.map.getResults(), array.sizes))
      if (auto dim = dyn_cast<mlir::AffineDimExpr>(result)) {
        int64_t &known = sizes[dim.getPosition()];
        if (known >= 0 && known != size)
          step.fail(FaultKind::OutOfBounds,
                    concat("has operands that give loop ", dim.getPosition(), " the sizes ", known,
                           " and ", size));
        known = size;
      }
  if (llvm::is_contained(sizes, -1))
    throw CannotRun("a loop whose size no operand gives");
  return sizes;
}

void Structured::checkBounds(Step &step, llvm::ArrayRef<Array> arrays, Indices sizes) const {
  for (const auto [which, operand, array] : llvm::enumerate(operands_, arrays))
    for (const auto [formula, size] : llvm::zip(operand.formulas, array.sizes)) {
      Shape factors(loops_);
      for (const Formula::Term &term : formula.terms)
        factors[term.input] += term.factor;
      Int128 lowest = formula.constant;
      Int128 highest = formula.constant;
      for (const auto [factor, trips] : llvm::zip(factors, sizes))
        (factor < 0 ? lowest : highest) += Int128{factor} * (trips - 1);
      if (lowest < 0 || highest >= size)
        step.fail(FaultKind::OutOfBounds,
                  concat("reaches index ", static_cast<int64_t>(lowest < 0 ? lowest : highest),
                         " of operand ", which, ", whose sizes are ", listed(array.sizes)));
    }
}

Nest Structured::nestOf(llvm::ArrayRef<Array> arrays, Indices sizes) const {
  Nest nest{Shape(sizes), {}, inputs_};
  for (const auto [operand, array] : llvm::zip(operands_, arrays)) {
    Array &view = nest.operands.emplace_back(array);
    view.sizes = nest.sizes;
    view.strides.assign(loops_, 0);
    for (const auto [formula, stride] : llvm::zip(operand.formulas, array.strides)) {
      view.offset += formula.constant * stride;
      for (const Formula::Term &term : formula.terms)
        view.strides[term.input] += term.factor * stride;
    }
  }
  return nest;
}

bool Structured::canBatch(llvm::ArrayRef<Array> arrays, const Nest &nest) const {
  const auto isZero = [](int64_t a, int64_t b) { return (a == 0) == (b == 0); };
  for (size_t which = inputs_; which < arrays.size(); ++which) {
    const Array &output = nest.operands[which];
    if (body_->captures(*output.buffer) ||
        !llvm::equal(output.strides, nest.outputs().front().strides, isZero) ||
        llvm::any_of(operands_[which].formulas,
                     [](const Formula &formula) { return formula.terms.size() > 1; }))
      return false;
    for (size_t other = 0; other < which; ++other) {
      const bool isInPlace = isSameView(nest.operands[other], output) &&
                             output.withoutRepeats().count() == output.count();
      if (!isInPlace && shareCells(arrays[other], arrays[which]))
        return false;
    }
  }
  return true;
}

bool Structured::runHashed(Step &step, llvm::ArrayRef<Array> arrays, Indices sizes) const {
  Machine &machine = step.machine;
  const int64_t products = countOf(sizes);
  // Fusion makes such a sum out of two ops that are not hashed, but no input of it is used twice.
  if (!productHash_ || (arrays[0].count() >= products && arrays[1].count() >= products))
    return false;
  if (!machine.options.hashesFrom || products < *machine.options.hashesFrom) {
    if (products > machine.options.mostMultiplications - machine.multiplications) {
      machine.outcome.isLarge = true;
      throw LimitReached("it has too many multiplications to compute them all");
    }
    machine.multiplications += products;
    return false;
  }
  llvm::SmallVector<Array, 3> dense;
  for (const Array &array : arrays)
    dense.push_back(Array::make(*array.element, array.sizes));
  writeHashed(step, arrays, nestOf(dense, sizes), *productHash_);
  return true;
}

/// One iteration stands for all, so that the output need not have cells either.
bool Structured::runOnSplats(Step &step, llvm::ArrayRef<Array> arrays, const Nest &nest) const {
  if (body_->usesIndex() || countOf(nest.sizes) < 64)
    return false;
  Nest single{{}, {}, inputs_};
  for (const auto [which, operand, array] : llvm::enumerate(operands_, arrays)) {
    const auto splat = operand.isRead ? splatOf(array) : Scalar();
    if (!splat || (which >= inputs_ && !operand.map.isPermutation()))
      return false;
    single.operands.push_back(Array::make(*array.element, {}, *splat));
  }
  body_->run(step, single);
  for (const auto [output, result] : llvm::zip(arrays.drop_front(inputs_), single.outputs()))
    fill(output, result.at({}));
  return true;
}

void Structured::runEachIteration(Step &step, llvm::ArrayRef<Array> arrays, Indices sizes) const {
  Machine &machine = step.machine;
  forEachIndex(sizes, [&](Indices iteration) {
    const auto byteOf = [&](size_t which, bool writes) {
      Shape index;
      for (const Formula &formula : operands_[which].formulas)
        index.push_back(formula.at(iteration).value_or(-1));
      return machine.access(step.op, arrays[which], index, writes);
    };
    for (const auto [which, operand] : llvm::enumerate(operands_)) {
      if (!operand.isRead)
        continue;
      const mlir::Type type = operand.argument->source.getType();
      operand.argument->set(type == step.op->getOperand(which).getType()
                                ? Value(*step.operands[which])
                                : step.elementAt(arrays[which], byteOf(which, false), type));
    }
    const llvm::SaveAndRestore current(machine.iteration, iteration);
    const Step &yield = step.body().run();
    for (const auto [which, value] : llvm::enumerate(yield.operands))
      step.setElementAt(arrays[inputs_ + which], byteOf(inputs_ + which, true), *value);
  });
}

void Structured::compute(Step &step, llvm::ArrayRef<Array> arrays, Indices sizes) const {
  if (!body_ || arrays.size() == inputs_ ||
      llvm::any_of(operands_,
                   [](const Operand &each) { return !each.isLinear || !each.argument; }) ||
      llvm::any_of(arrays, [](const Array &array) { return array.width > 1; }))
    return runEachIteration(step, arrays, sizes);
  checkBounds(step, arrays, sizes);
  const Nest nest = nestOf(arrays, sizes);
  for (const auto [which, operand, view] : llvm::enumerate(operands_, nest.operands)) {
    if (operand.isRead)
      step.machine.access(step.op, view.withoutRepeats(), false);
    if (which >= inputs_)
      step.machine.access(step.op, view.withoutRepeats(), true);
  }
  if (runHashed(step, arrays, sizes))
    return;
  if (!canBatch(arrays, nest))
    return runEachIteration(step, arrays, sizes);
  if (runOnSplats(step, arrays, nest) || (isMultiplyAndAdd_ && multiplyAndAdd(step.machine, nest)))
    return;
  for (const auto [operand, array] : llvm::drop_begin(llvm::zip(operands_, arrays), inputs_)) {
    const auto isShared = [&](const Array &other) { return other.buffer == array.buffer; };
    if (!operand.isRead && operand.map.isPermutation() && array.coversBuffer() &&
        llvm::count_if(arrays, isShared) == 1)
      array.buffer->discard();
  }
  body_->run(step, nest);
}

void Structured::operator()(Step &step) const {
  llvm::SmallVector<Array, 4> arrays;
  for (size_t which = 0; which < inputs_; ++which)
    arrays.push_back(asArray(*step.operands[which], step.op->getOperand(which).getType()));
  for (size_t which = inputs_; which < operands_.size(); ++which) {
    const Operand &operand = operands_[which];
    const Array &array = step.operands[which]->array;
    arrays.push_back(array.isMemRef
                         ? array
                         : step.destination(which, operand.isRead || !operand.map.isPermutation()));
  }
  step.machine.outcome.copies += isCopy_ && arrays.back().isMemRef;
  if (const Shape sizes = loopSizes(step, arrays); countOf(sizes) > 0)
    compute(step, arrays, sizes);
  unsigned result = 0;
  for (Array &output : llvm::drop_begin(arrays, inputs_))
    if (!output.isMemRef)
      step.give(std::move(output), result++);
}

} // namespace

bool isStructured(mlir::Operation *op) { return isa<linalg::LinalgOp>(op); }

Action prepareStructured(Step &step) { return Structured(step, cast<linalg::LinalgOp>(step.op)); }

} // namespace irscope::evaluate
