#include "interpreter/dialects/Structured.h"

#include "interpreter/dialects/nests/Sweep.h"
#include "interpreter/machine/Formula.h"
#include "interpreter/machine/Observer.h"

#include <llvm/Support/SaveAndRestore.h>
#include <mlir/Dialect/Linalg/IR/LinalgInterfaces.h>

namespace irscope::interpreter {
namespace {

namespace linalg = mlir::linalg;

class Structured {
public:
  Structured(PreparedOp &prepared, linalg::LinalgOp op);

  void operator()(PreparedOp &prepared) const;

private:
  struct Operand {
    mlir::AffineMap map;
    std::vector<Formula> formulas;
    /// Null if the block does not read it.
    Cell *argument = nullptr;
    /// An input that the block gets whole.
    bool isScalar = false;
  };

  [[nodiscard]] Shape loopSizes(PreparedOp &prepared, llvm::ArrayRef<Array> arrays) const;
  /// Whether an output shares cells with another operand, other than element by element.
  [[nodiscard]] bool hasOverlap(llvm::ArrayRef<Array> arrays) const;
  bool runAtOnce(PreparedOp &prepared, llvm::ArrayRef<Array> arrays, Indices sizes) const;
  void runEachIteration(PreparedOp &prepared, llvm::ArrayRef<Array> arrays, Indices sizes) const;

  size_t inputs_;
  size_t loops_;
  bool isCopy_;
  std::vector<Operand> operands_;
  std::optional<Body> body_;
};

Structured::Structured(PreparedOp &prepared, linalg::LinalgOp op)
    : inputs_(op.getNumDpsInputs()), loops_(op.getNumLoops()),
      isCopy_(op->getName().getStringRef() == "linalg.copy") {
  Block &block = prepared.body();
  Body::Source source;
  bool isLinear = true;
  const auto matched = op.getOpOperandsMatchingBBargs();
  for (mlir::OpOperand &each : op->getOpOperands()) {
    const mlir::AffineMap map = op.getMatchingIndexingMap(&each);
    if (map.getNumSymbols() > 0)
      throw CannotRun("an indexing map with symbols");
    Operand &operand = operands_.emplace_back(Operand{map, Formula::allOf(map)});
    if (const size_t index = llvm::find(matched, &each) - matched.begin();
        index < matched.size() && !block.arguments[index]->source.use_empty())
      operand.argument = block.arguments[index];
    operand.isScalar = !isa<mlir::TensorType, mlir::BaseMemRefType>(each.get().getType());
    isLinear = isLinear && llvm::all_of(operand.formulas, std::mem_fn(&Formula::isLinear));
    if (operands_.size() > inputs_)
      source.outputs.push_back(operand.argument);
    else if (operand.argument && !operand.isScalar)
      source.inputs.push_back(operand.argument);
  }
  for (PreparedOp &inner : llvm::drop_end(block.steps)) {
    if (inner.op->getName().getStringRef() == "linalg.index")
      source.counters[inner.results[0]] =
          inner.op->getAttrOfType<mlir::IntegerAttr>("dim").getInt();
    else
      source.steps.push_back(&inner);
  }
  source.yields = block.steps.back().operands;
  if (isLinear)
    body_ = Body::of(prepared.machine, source);
  for (const PreparedOp &inner : block.steps)
    prepared.machine.outcome.ran.insert(inner.op);
}

Shape Structured::loopSizes(PreparedOp &prepared, llvm::ArrayRef<Array> arrays) const {
  Shape sizes(loops_, -1);
  for (const auto [operand, array] : llvm::zip(operands_, arrays))
    for (const auto [result, size] : llvm::zip(operand.map.getResults(), array.sizes))
      if (auto dim = dyn_cast<mlir::AffineDimExpr>(result)) {
        int64_t &known = sizes[dim.getPosition()];
        if (known >= 0 && known != size)
          prepared.fail(FaultKind::OutOfBounds,
                        concat("has operands that give loop ", dim.getPosition(), " the sizes ",
                               known, " and ", size));
        known = size;
      }
  if (llvm::is_contained(sizes, -1))
    throw CannotRun("a loop whose size no operand gives");
  return sizes;
}

bool Structured::runAtOnce(PreparedOp &prepared, llvm::ArrayRef<Array> arrays,
                           Indices sizes) const {
  llvm::SmallVector<Access, 3> accesses;
  for (const auto [which, operand, array] : llvm::enumerate(operands_, arrays)) {
    if (which < inputs_ && (!operand.argument || operand.isScalar))
      continue;
    Access &access = accesses.emplace_back(Access{prepared.op, array});
    for (const Formula &formula : operand.formulas) {
      Shape &subscript = access.subscripts.emplace_back(loops_);
      for (const Formula::Term &term : formula.terms)
        subscript[term.input] += term.factor;
      subscript.push_back(formula.constant);
    }
  }
  return sweep(prepared, *body_, accesses, {Shape(sizes), Shape(loops_, 0), Shape(loops_, 1)});
}

void Structured::runEachIteration(PreparedOp &prepared, llvm::ArrayRef<Array> arrays,
                                  Indices sizes) const {
  Machine &machine = prepared.machine;
  machine.inAnyOrder(sizes, [&](Indices iteration) {
    const auto byteOf = [&](size_t which, bool writes) {
      Shape index;
      for (const Formula &formula : operands_[which].formulas)
        index.push_back(formula.at(iteration).value_or(-1));
      return machine.access(prepared.op, arrays[which], index, writes);
    };
    for (const auto [which, operand] : llvm::enumerate(operands_))
      if (operand.argument && !operand.isScalar)
        operand.argument->set(prepared.elementAt(arrays[which], byteOf(which, false),
                                                 operand.argument->source.getType()));
      else if (operand.argument)
        operand.argument->set(*prepared.operands[which]);
    const llvm::SaveAndRestore current(machine.iteration, iteration);
    const PreparedOp &yield = prepared.body().run();
    for (const auto [which, value] : llvm::enumerate(yield.operands))
      prepared.setElementAt(arrays[inputs_ + which], byteOf(inputs_ + which, true), *value);
    if (machine.observer)
      machine.observer->endIteration(prepared);
  });
}

bool Structured::hasOverlap(llvm::ArrayRef<Array> arrays) const {
  for (size_t output = inputs_; output < arrays.size() && arrays[output].isMemRef; ++output)
    for (size_t other = 0; other < output; ++other) {
      if (arrays[other].buffer != arrays[output].buffer)
        continue;
      const mlir::AffineMap map = operands_[output].map;
      const auto [first, end] = arrays[other].span();
      if (first < arrays[output].span().second && arrays[output].span().first < end &&
          !(isSameView(arrays[other], arrays[output]) && operands_[other].map == map &&
            map.isPermutation()))
        return true;
    }
  return false;
}

void Structured::operator()(PreparedOp &prepared) const {
  llvm::SmallVector<Array, 4> arrays;
  for (const auto [which, operand, cell] : llvm::enumerate(operands_, prepared.operands)) {
    if (operand.isScalar && cell->array && operand.map.getNumResults() > 0)
      throw CannotRun("a vector as an operand");
    if (operand.isScalar && operand.argument)
      operand.argument->set(*cell);
    arrays.push_back(
        which < inputs_ || cell->array.isMemRef
            ? cell->array
            : prepared.destination(which, operand.argument || !operand.map.isPermutation()));
  }
  prepared.machine.outcome.copies += isCopy_ && arrays.back().isMemRef;
  const Shape sizes = loopSizes(prepared, arrays);
  prepared.machine.outcome.hasOverlap |= hasOverlap(arrays);
  Observer *observer = prepared.machine.observer;
  const bool isFollowed = observer && observer->followsIterations(prepared, arrays, sizes);
  if (countOf(sizes) > 0 && (isFollowed || !body_ || !runAtOnce(prepared, arrays, sizes)))
    runEachIteration(prepared, arrays, sizes);
  unsigned result = 0;
  for (Array &output : llvm::drop_begin(arrays, inputs_))
    if (!output.isMemRef)
      prepared.give(std::move(output), result++);
}

} // namespace

bool isStructured(mlir::Operation *op) { return isa<linalg::LinalgOp>(op); }

Action prepareStructured(PreparedOp &prepared) {
  return Structured(prepared, cast<linalg::LinalgOp>(prepared.op));
}

} // namespace irscope::interpreter
