#include "interpreter/machine/Plan.h"

#include "interpreter/machine/Layout.h"
#include "interpreter/machine/Observer.h"
#include "interpreter/machine/Ops.h"

#include <mlir/Interfaces/ControlFlowInterfaces.h>

namespace irscope::interpreter {
namespace {

/// So many are shown whole anyway.
constexpr int64_t kFewElements = 4;

void notePreview(Machine &machine, const Cell &cell) {
  if (cell.array && (cell.array.buffer->isFreed || !cell.array.isInsideBuffer()))
    return;
  const mlir::Type type = cell.source.getType();
  if (isAggregate(type))
    return;
  if (cell.array || isa<mlir::IndexType, mlir::FloatType, mlir::ComplexType>(type) ||
      (type.isInteger() && type.getIntOrFloatBitWidth() - 1 < 128)) {
    const Datum datum(asArray(cell, type));
    const std::optional<Focus> &focus = machine.options.focus;
    const bool isFocused =
        focus && datum.count() == countOf(focus->shape) && datum.count() > kFewElements;
    machine.outcome.previews[cell.source].contents =
        datum.contents(machine.options.previewElements, isFocused ? focus->position : 0);
  }
}

/// A buffer is shown as its last user leaves it, or finds it if that frees it.
void runWithPreviews(PreparedOp &prepared) {
  const auto refresh = [&] {
    for (const Cell *cell : llvm::concat<Cell *>(prepared.operands, prepared.expiring))
      if (cell->timesSet == 1 && cell->array && cell->array.isMemRef)
        notePreview(prepared.machine, *cell);
  };
  refresh();
  prepared.run();
  for (Cell *cell : prepared.results)
    preview(prepared.machine, *cell);
  refresh();
}

unsigned firstOperandFor(mlir::Operation &op, unsigned successor) {
  auto branch = dyn_cast<mlir::BranchOpInterface>(op);
  if (!branch)
    return 0;
  const mlir::OperandRange passed = branch.getSuccessorOperands(successor).getForwardedOperands();
  return passed.empty() ? 0 : passed.getBeginOperandIndex();
}

} // namespace

Array asArray(const Value &value, mlir::Type type) {
  return value.array ? value.array : Array::make(elementOf(type), {}, value.scalar);
}

void preview(Machine &machine, Cell &cell) {
  if (cell.timesSet == 2)
    return;
  if (++cell.timesSet == 1)
    notePreview(machine, cell);
  else if (auto found = machine.outcome.previews.find(cell.source);
           found != machine.outcome.previews.end())
    found->second.varies = true;
}

void previewAgain(Machine &machine, const Cell &cell) {
  if (cell.timesSet && !isa<mlir::ShapedType>(cell.source.getType()))
    notePreview(machine, cell);
}

void Plan::previewScalarsAgain() const {
  for (const Cell &cell : cells_)
    previewAgain(machine_, cell);
}

void PreparedOp::prepare() {
  action = Ops::all().prepare(*this);
  machine.outcome.ran.insert(op);
}

Value PreparedOp::take(unsigned position) {
  Value &value = *operands[position];
  if (!value.array)
    return value.scalar;
  return isLastUse[position] ? std::move(value) : value;
}

std::vector<Value> PreparedOp::takeAll(unsigned first) {
  std::vector<Value> values;
  values.reserve(operands.size() - first);
  for (unsigned position = first; position < operands.size(); ++position)
    values.push_back(take(position));
  return values;
}

void PreparedOp::passAllTo(llvm::ArrayRef<Cell *> cells, unsigned first) {
  const auto passed = llvm::ArrayRef(operands).slice(first, cells.size());
  if (llvm::none_of(passed, [&](Cell *cell) { return llvm::is_contained(cells, cell); })) {
    for (const auto [index, from, to] : llvm::enumerate(passed, cells)) {
      // The array that a loop is done with goes back to where the next one is made.
      if (!from->array || !isLastUse[first + index])
        to->set(*from);
      else if (from->isVector && to->array) {
        std::swap(from->array.buffer, to->array.buffer);
        std::swap(from->array.offset, to->array.offset);
      } else
        to->set(std::move(*from));
    }
    return;
  }
  // All are taken first, since a loop may swap its arguments.
  llvm::SmallVector<Value, 4> values;
  for (unsigned index = 0; index < cells.size(); ++index)
    values.push_back(take(first + index));
  for (const auto [cell, value] : llvm::zip(cells, values))
    cell->set(std::move(value));
}

Shape PreparedOp::integers(Indices fixed, mlir::OperandRange dynamic) const {
  Shape values(fixed);
  unsigned next = 0;
  for (int64_t &value : values)
    if (mlir::ShapedType::isDynamic(value))
      value = integer(dynamic[next++]);
  return values;
}

Shape PreparedOp::sizes(Indices fixed, mlir::OperandRange dynamic) const {
  Shape values = integers(fixed, dynamic);
  if (llvm::any_of(values, [](int64_t size) { return size < 0; }))
    fail(FaultKind::Undefined, "has a negative size in " + listed(values));
  return values;
}

const Array &PreparedOp::read(mlir::Value operand) const {
  const Array &array = (*this)[operand].array;
  machine.access(op, array, false);
  return array;
}

Array PreparedOp::destination(unsigned position, bool keeps) {
  Array array = take(position).array;
  if (array.isMemRef || keeps)
    machine.access(op, array, array.isMemRef);
  if (array.isMemRef)
    return array;
  array.buffer->isClobbered |= array.isWritable;
  if (array.buffer.use_count() == 1 && array.buffer->home == Buffer::Home::Value &&
      array.coversBuffer())
    return array;
  return keeps ? array.clone() : Array::make(*array.element, array.sizes, Scalar(), array.width);
}

Value PreparedOp::elementAt(const Array &array, int64_t byte, mlir::Type type) const {
  if (auto vector = dyn_cast<mlir::VectorType>(type)) {
    const Shape shape = shapeOf(vector);
    return Array{array.buffer, array.element, shape, rowMajorStrides(shape), 0, 1, byte}.clone();
  }
  const Scalar scalar = array.atByte(byte);
  if (array.element->kind != Element::Kind::MemRef)
    return scalar;
  if (scalar.taint)
    machine.failOnUndefined(scalar.taint, op);
  return machine.memrefOf(scalar);
}

void PreparedOp::setElementAt(const Array &array, int64_t byte, const Value &value) const {
  if (!value.array)
    array.setAtByte(byte, value.scalar);
  else if (value.array.isMemRef)
    array.setAtByte(byte, machine.handleOf(value.array));
  else
    copy(value.array, {array.buffer, array.element, value.array.sizes,
                       rowMajorStrides(value.array.sizes), 0, 1, byte});
}

void PreparedOp::fillWith(const Array &array, const Value &value) const {
  if (value.array)
    forEachIndex(array.sizes,
                 [&](Indices index) { setElementAt(array, array.byteAt(index), value); });
  else
    fill(array, value.scalar);
}

void PreparedOp::requireSameSizes(Indices a, Indices b) const {
  if (a != b)
    fail(FaultKind::OutOfBounds,
         concat("needs equal sizes, but has ", listed(a), " and ", listed(b)));
}

Block &PreparedOp::body(unsigned region) { return regions[region].front(); }

void Block::receive(llvm::MutableArrayRef<Value> values) const {
  for (const auto [argument, value] : llvm::zip(arguments, values))
    argument->set(std::move(value));
}

PreparedOp &Block::run() {
  PreparedOp &last = steps.back();
  last.machine.spend(4 * std::ssize(steps));
  if (last.machine.observer) [[unlikely]]
    return last.machine.observer->run(*this);
  const bool previews = runsToPreview > 0;
  if (previews) {
    --runsToPreview;
    for (Cell *cell : arguments)
      preview(last.machine, *cell);
  }
  for (PreparedOp &prepared : steps) {
    if (previews)
      runWithPreviews(prepared);
    else if (prepared.tryShortcut())
      continue;
    else
      prepared.act();
    // A vector stays, to be overwritten by the next.
    for (Cell *cell : prepared.expiring)
      if (&prepared != &last && !cell->isVector)
        cell->array.buffer.reset();
  }
  return last;
}

PreparedOp &run(Region &region) {
  for (Block *block = &region.front();;) {
    PreparedOp &last = block->run();
    if (last.successors.empty())
      return last;
    const PreparedOp::Successor &next = last.successors[last.taken];
    block = next.block;
    last.passTo(block->arguments, next.firstOperand);
  }
}

Plan::Plan(Machine &machine, mlir::Operation *function) : machine_(machine) {
  body = plan(function->getRegion(0));
}

Cell *Plan::cellOf(mlir::Value value) {
  Cell *&cell = cellOf_[value];
  if (!cell) {
    cell = &cells_.emplace_back();
    cell->source = value;
    cell->isVector = isa<mlir::VectorType>(value.getType());
  }
  return cell;
}

Region Plan::plan(mlir::Region &region) {
  machine_.checkStack();
  Region blocks(region.getBlocks().size());
  llvm::SmallDenseMap<mlir::Block *, Block *> blockOf;
  for (const auto [source, block] : llvm::zip(region, blocks))
    blockOf[&source] = &block;
  for (const auto [source, block] : llvm::zip(region, blocks)) {
    for (const mlir::Value argument : source.getArguments())
      block.arguments.push_back(cellOf(argument));
    block.runsToPreview = machine_.options.previewElements > 0 ? 2 : 0;
    block.steps.reserve(source.getOperations().size());
    for (mlir::Operation &op : source) {
      machine_.retain(sizeof(PreparedOp) + sizeof(Cell));
      PreparedOp &prepared = block.steps.emplace_back(PreparedOp{machine_, &op});
      for (const mlir::Value operand : op.getOperands())
        prepared.operands.push_back(cellOf(operand));
      prepared.isLastUse.resize(op.getNumOperands());
      for (const mlir::Value result : op.getResults())
        prepared.results.push_back(cellOf(result));
      for (mlir::Region &inner : op.getRegions())
        prepared.regions.push_back(plan(inner));
      for (const auto [index, successor] : llvm::enumerate(op.getSuccessors()))
        prepared.successors.push_back({blockOf[successor], firstOperandFor(op, index)});
      for (const auto [scalar, cell] : llvm::zip(prepared.shortcut.in, prepared.operands))
        scalar = &cell->scalar;
      prepared.shortcut.out = prepared.results.empty() ? nullptr : &prepared.results[0]->scalar;
    }
    findLastUses(source, block);
  }
  return blocks;
}

void Plan::findLastUses(mlir::Block &source, Block &block) {
  llvm::SmallDenseMap<mlir::Operation *, PreparedOp *, 16> stepOf;
  for (PreparedOp &prepared : block.steps)
    stepOf[prepared.op] = &prepared;
  const auto find = [&](Cell *cell, PreparedOp *last) {
    if (!isa<mlir::ShapedType>(cell->source.getType()) && !isAggregate(cell->source.getType()))
      return;
    mlir::OpOperand *onlyUse = nullptr;
    for (mlir::OpOperand &use : cell->source.getUses()) {
      PreparedOp *user = stepOf.lookup(source.findAncestorOpInBlock(*use.getOwner()));
      if (!user)
        return;
      if (!last || user >= last)
        onlyUse = user != last && use.getOwner() == user->op ? &use : nullptr;
      last = last ? std::max(last, user) : user;
    }
    if (last)
      last->expiring.push_back(cell);
    if (onlyUse && !isa<mlir::BaseMemRefType>(cell->source.getType()))
      last->isLastUse[onlyUse->getOperandNumber()] = true;
  };
  for (Cell *cell : block.arguments)
    find(cell, nullptr);
  for (PreparedOp &prepared : block.steps)
    for (Cell *cell : prepared.results)
      find(cell, &prepared);
}

} // namespace irscope::interpreter
