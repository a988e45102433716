#include "interpreter/dialects/nests/Body.h"

#include "interpreter/dialects/nests/Hashing.h"
#include "interpreter/machine/Ops.h"

#include <mlir/Dialect/Arith/IR/Arith.h>
#include <mlir/Interfaces/SideEffectInterfaces.h>

namespace irscope::interpreter {
namespace {

namespace arith = mlir::arith;

bool isScalar(mlir::Type type) {
  return type.isIntOrIndexOrFloat() || isa<mlir::ComplexType>(type);
}

bool onlyReads(mlir::Operation *op) {
  return op->getNumRegions() == 0 &&
         (mlir::isMemoryEffectFree(op) || mlir::hasSingleEffect<mlir::MemoryEffects::Read>(op));
}

/// The steps that the yields need, in order.
std::vector<PreparedOp *> neededSteps(const Body::Source &source) {
  llvm::SmallPtrSet<Cell *, 16> needed(source.yields.begin(), source.yields.end());
  std::vector<PreparedOp *> steps;
  for (PreparedOp *prepared : llvm::reverse(source.steps))
    if (llvm::any_of(prepared->results, [&](Cell *cell) { return needed.contains(cell); })) {
      needed.insert_range(prepared->operands);
      steps.push_back(prepared);
    }
  std::ranges::reverse(steps);
  return steps;
}

} // namespace

void Nest::simplify() {
  size_t kept = 0;
  for (size_t loop = 0; loop < sizes.size(); ++loop) {
    if (sizes[loop] == 1)
      continue;
    const bool joins = kept > 0 && llvm::all_of(operands, [&](const Array &array) {
                         return array.strides[kept - 1] == sizes[loop] * array.strides[loop];
                       });
    kept += !joins;
    sizes[kept - 1] = joins ? sizes[kept - 1] * sizes[loop] : sizes[loop];
    for (Array &array : operands)
      array.strides[kept - 1] = array.strides[loop];
  }
  sizes.resize(kept);
  for (Array &array : operands) {
    array.sizes = sizes;
    array.strides.resize(kept);
  }
}

std::optional<Body> Body::of(Machine &machine, const Source &source) {
  const auto holdsScalar = [](Cell *cell) { return !cell || isScalar(cell->source.getType()); };
  const auto isSimple = [&](PreparedOp *prepared) {
    return Ops::all().knows(prepared->op) && onlyReads(prepared->op) &&
           llvm::all_of(prepared->results, holdsScalar);
  };
  if (source.outputs.empty() || !llvm::all_of(source.steps, isSimple) ||
      !llvm::all_of(llvm::concat<Cell *const>(source.inputs, source.outputs, source.yields),
                    holdsScalar))
    return std::nullopt;
  Body body;
  body.inputs_ = source.inputs.size();
  llvm::SmallDenseMap<Cell *, Register, 16> registers;
  const auto define = [&](Cell *cell, bool isUniform, bool needsOutput) {
    body.slots_.push_back({cell,
                           cell && holdsScalar(cell) ? &elementOf(cell->source.getType()) : nullptr,
                           isUniform, needsOutput});
    return registers[cell] = body.slots_.size() - 1;
  };
  const auto use = [&](Cell *cell) {
    if (!registers.contains(cell)) {
      const auto counter = source.counters.find(cell);
      const Register added = define(cell, counter == source.counters.end(), false);
      if (counter != source.counters.end()) {
        body.instructions_.push_back({nullptr, {}, counter->second, {}, {added}});
        body.usesIndex_ = true;
      }
    }
    body.slots_[registers[cell]].isUsed = true;
    return registers[cell];
  };
  for (Cell *cell : source.inputs)
    define(cell, false, false);
  for (Cell *cell : source.outputs)
    define(cell, false, true);
  mlir::Operation *const current = machine.current;
  for (PreparedOp *prepared : neededSteps(source)) {
    machine.current = prepared->op;
    Instruction instruction{prepared};
    bool isUniform = true;
    for (Cell *cell : prepared->operands) {
      instruction.in.push_back(use(cell));
      isUniform = isUniform && body.slots_[instruction.in.back()].isUniform;
      instruction.needsOutput |= body.slots_[instruction.in.back()].needsOutput;
    }
    for (Cell *cell : prepared->results)
      instruction.out.push_back(define(cell, isUniform, instruction.needsOutput));
    if (isUniform) {
      body.uniform_.push_back(prepared);
    } else {
      instruction.kernel = Ops::all().kernelOf(prepared->op);
      body.instructions_.push_back(std::move(instruction));
    }
  }
  machine.current = current;
  for (Cell *cell : source.yields)
    body.yields_.push_back(use(cell));
  body.sumsProducts_ =
      body.inputs_ >= 2 &&
      llvm::all_of(body.instructions_, [](const Instruction &each) { return each.kernel; }) &&
      llvm::all_of(llvm::seq(body.yields_.size()),
                   [&](size_t output) { return body.isSumOfProducts(output); });
  return body;
}

const Body::Instruction *Body::definitionOf(Register which) const {
  const auto found = llvm::find_if(
      instructions_, [&](const Instruction &each) { return llvm::is_contained(each.out, which); });
  return found == instructions_.end() ? nullptr : &*found;
}

bool Body::isSumOfProducts(size_t output) const {
  const Instruction *sum = definitionOf(yields_[output]);
  if (!sum || !isa<arith::AddFOp, arith::AddIOp>(sum->prepared->op) ||
      !llvm::is_contained(sum->in, inputs_ + output))
    return false;
  const Instruction *product = definitionOf(sum->in[sum->in[0] == inputs_ + output]);
  return product && !product->needsOutput &&
         isa<arith::MulFOp, arith::MulIOp>(product->prepared->op);
}

bool Body::isMultiplyAndAdd() const {
  const auto isStrict = [](const Instruction &each) {
    auto op = dyn_cast<arith::ArithFastMathInterface>(each.prepared->op);
    return op && !bitEnumContainsAny(op.getFastMathFlagsAttr().getValue(),
                                     arith::FastMathFlags::nnan | arith::FastMathFlags::ninf);
  };
  return sumsProducts_ && inputs_ == 2 && yields_.size() == 1 && instructions_.size() == 2 &&
         reads(0) && reads(1) && llvm::all_of(instructions_, isStrict);
}

uint64_t Body::hash() const {
  if (isMultiplyAndAdd())
    return hashOfMultiplyAndAdd(*slots_[0].element);
  llvm::SmallVector<uint64_t, 16> hashes;
  for (const Slot &slot : slots_) {
    uint64_t hash = slot.element ? mixed(0, slot.element->name) : 0;
    if (slot.isUniform && slot.element)
      hash = mixed(hash, llvm::StringRef(reinterpret_cast<const char *>(&slot.cell->scalar.bits),
                                         slot.element->laneBytes));
    else if (hashes.size() < inputs_ + yields_.size())
      hash = mixed(hash, hashes.size());
    hashes.push_back(hash);
  }
  for (const Instruction &instruction : instructions_) {
    mlir::Operation *op = instruction.prepared->op;
    const auto predicate = op->getAttrOfType<mlir::IntegerAttr>("predicate");
    uint64_t hash = mixed(predicate ? predicate.getInt() : 0, op->getName().getStringRef());
    for (const Register operand : instruction.in)
      hash = op->hasTrait<mlir::OpTrait::IsCommutative>() ? hash + hashes[operand]
                                                          : mixed(hash, hashes[operand]);
    for (const Register result : instruction.out)
      hashes[result] = hash = mixed(hash, hashes[result]);
  }
  uint64_t hash = 0;
  for (const Register yield : yields_)
    hash = mixed(hash, hashes[yield]);
  return hash;
}

bool Body::captures(const Buffer &buffer) const {
  return llvm::any_of(slots_, [&](const Slot &slot) {
    return slot.cell && slot.cell->array.buffer.get() == &buffer;
  });
}

llvm::SmallBitVector Body::steadyAlong(const Nest &nest, size_t loop) const {
  llvm::SmallBitVector steady(slots_.size());
  for (const auto [which, slot] : llvm::enumerate(slots_))
    steady[which] = slot.isUniform || (which < inputs_ && nest.operands[which].strides[loop] == 0);
  for (const Instruction &instruction : instructions_)
    for (const Register result : instruction.out)
      steady[result] = instruction.loop != loop && llvm::all_of(instruction.in, [&](Register each) {
                         return steady.test(each);
                       });
  return steady;
}

std::optional<size_t> Body::bestLoop(const Nest &nest) const {
  const Array &output = nest.outputs().front();
  const auto carried = llvm::count_if(instructions_, std::mem_fn(&Instruction::needsOutput));
  std::optional<size_t> best;
  double leastCost = INFINITY;
  bool hasInnerReduction = false;
  for (size_t loop = nest.sizes.size(); loop-- > 0;) {
    const bool reduces = output.strides[loop] == 0;
    // Each element sees the iterations in the order of the loops.
    if (nest.sizes[loop] == 1 || (reduces && std::exchange(hasInnerReduction, true)))
      continue;
    // Rough nanoseconds for one iteration.
    double cost = 20.0 * (nest.operands.size() + instructions_.size()) /
                  std::min<int64_t>(nest.sizes[loop], kBatch);
    const llvm::SmallBitVector steady = steadyAlong(nest, loop);
    for (const Instruction &instruction : instructions_)
      cost += steady[instruction.out[0]] ? 0 : instruction.kernel ? 0.5 : 10;
    cost += reduces ? 10.0 * (carried + 1) : 0;
    for (const Array &array : nest.operands)
      cost += array.strides[loop] > 1 ? 1.5 : 0;
    if (cost < leastCost) {
      leastCost = cost;
      best = loop;
    }
  }
  return best;
}

/// Runs the batches of one nest.
class Body::Runner {
public:
  Runner(const Body &body, PreparedOp &prepared, const Nest &nest, const Space &space,
         std::optional<size_t> loop)
      : body_(body), prepared_(prepared), nest_(nest), space_(space), loop_(loop),
        index_(nest.sizes.size()) {
    // No body runs within another, so all share their registers.
    static std::deque<LaneStorage> storage;
    storage.resize(std::max(storage.size(), body.slots_.size()));
    const size_t length = loop ? std::min<int64_t>(nest.sizes[*loop], kBatch) : 1;
    for (const auto [slot, room] : llvm::zip(body.slots_, storage)) {
      Lanes &lanes = registers_.emplace_back(room.lanes());
      if (!slot.isUniform || !slot.element)
        continue;
      slot.element->fillLanes(lanes.data, length, slot.cell->scalar.bits);
      lanes.isOpen = slot.cell->scalar.taint != 0;
      if (lanes.isOpen)
        std::fill_n(lanes.taints, length, slot.cell->scalar.taint);
    }
    reduces_ = loop && nest.outputs().front().strides[*loop] == 0;
    steady_ = loop ? body.steadyAlong(nest, *loop) : llvm::SmallBitVector(body.slots_.size());
    spreads_.resize(steady_.size());
    for (const Instruction &instruction : body.instructions_)
      for (const Register operand : instruction.in)
        if (!steady_[instruction.out[0]])
          spreads_.set(operand);
    for (const Register yield : body.yields_)
      spreads_.set(yield);
    spreads_ &= steady_;
  }

  void run() {
    Shape outer = nest_.sizes;
    const int64_t length = loop_ ? std::exchange(outer[*loop_], 1) : 1;
    bool previews = prepared_.machine.options.previewElements > 0;
    do {
      for (int64_t done = 0; done < length; done += kBatch) {
        if (loop_)
          index_[*loop_] = done;
        runBatch(std::min<int64_t>(kBatch, length - done));
        if (std::exchange(previews, false))
          notePreviews();
        if (nest_.focus)
          previewFocus(std::min<int64_t>(kBatch, length - done));
      }
      if (loop_)
        index_[*loop_] = 0;
    } while (advance(index_, outer));
  }

private:
  [[nodiscard]] int64_t strideOf(const Array &array) const {
    return loop_ ? array.strides[*loop_] * array.element->bytes : 0;
  }

  void runBatch(size_t count) {
    prepared_.machine.spend((count + 20) * (body_.instructions_.size() + 1));
    for (const auto [which, array] : llvm::enumerate(nest_.operands)) {
      Lanes &lanes = registers_[which];
      if (!body_.slots_[which].isUsed)
        continue;
      const bool isOneCell = steady_[which] || (reduces_ && which >= nest_.inputs);
      lanes.isOpen = array.buffer->read(*array.element, array.byteAt(index_), strideOf(array),
                                        isOneCell ? 1 : count, lanes.data, lanes.taints);
      spread(which, count);
    }
    for (const Instruction &instruction : body_.instructions_) {
      if (reduces_ && instruction.needsOutput)
        continue;
      execute(instruction, steady_[instruction.out[0]] ? 1 : count, 0);
      for (const Register result : instruction.out)
        spread(result, count);
    }
    if (reduces_)
      accumulate(count);
    for (const auto [which, array] : llvm::enumerate(nest_.outputs())) {
      const Lanes &lanes = registers_[reduces_ ? nest_.inputs + which : body_.yields_[which]];
      array.buffer->write(*array.element, array.byteAt(index_), strideOf(array),
                          reduces_ ? 1 : count, lanes.data, lanes.isOpen ? lanes.taints : nullptr);
    }
  }

  /// What is the same in all lanes is computed in the first, and copied for those that need all.
  void spread(Register which, size_t count) {
    if (!spreads_[which])
      return;
    const Scalar value = scalarAt(which, 0);
    body_.slots_[which].element->fillLanes(registers_[which].data, count, value.bits);
    if (registers_[which].isOpen)
      std::fill_n(registers_[which].taints, count, value.taint);
  }

  /// What needs the output is computed one lane after the other, and kept in lane 0.
  void accumulate(size_t count) {
    llvm::SmallVector<Scalar, 2> next(body_.yields_.size());
    for (size_t lane = 0; lane < count; ++lane) {
      for (const Instruction &instruction : body_.instructions_)
        if (instruction.needsOutput)
          execute(instruction, 1, lane);
      for (const auto [value, yielded] : llvm::zip(next, body_.yields_))
        value = scalarAt(yielded, body_.slots_[yielded].needsOutput ? 0 : lane);
      for (const auto [which, value] : llvm::enumerate(next)) {
        Lanes &lanes = registers_[nest_.inputs + which];
        *static_cast<Bits *>(lanes.data) = value.bits;
        lanes.taints[0] = value.taint;
        lanes.isOpen = value.taint != 0;
      }
    }
  }

  [[nodiscard]] Scalar scalarAt(Register which, size_t lane) const {
    const Lanes &lanes = registers_[which];
    return {body_.slots_[which].element->laneAt(lanes.data, lane),
            lanes.isOpen ? lanes.taints[lane] : Taint{}};
  }

  /// Operands that do not need the output are read from lane `first` on.
  void execute(const Instruction &instruction, size_t count, size_t first) {
    if (instruction.loop) {
      auto *lanes = static_cast<int64_t *>(registers_[instruction.out[0]].data);
      const unsigned loop = *instruction.loop;
      const int64_t counter = space_.lower[loop] + index_[loop] * space_.steps[loop];
      const int64_t stride = loop == loop_ ? space_.steps[loop] : 0;
      for (size_t lane = 0; lane < count; ++lane)
        lanes[lane] = counter + lane * stride;
    } else if (instruction.kernel) {
      std::array<Lanes, 3> in;
      for (const auto [lanes, which] : llvm::zip(in, instruction.in)) {
        lanes = registers_[which];
        if (const Slot &slot = body_.slots_[which]; first && !slot.needsOutput) {
          lanes.data = static_cast<std::byte *>(lanes.data) + first * slot.element->laneBytes;
          lanes.taints += first;
        }
      }
      instruction.kernel->apply(prepared_.machine, instruction.prepared->op, count, in.data(),
                                &registers_[instruction.out[0]]);
    } else {
      executeStep(instruction, count, first);
    }
  }

  void executeStep(const Instruction &instruction, size_t count, size_t first) {
    for (const Register which : instruction.out)
      registers_[which].isOpen = false;
    for (size_t lane = 0; lane < count; ++lane) {
      for (const Register which : instruction.in)
        if (const Slot &slot = body_.slots_[which]; !slot.isUniform)
          slot.cell->scalar = scalarAt(which, lane + (slot.needsOutput ? 0 : first));
      instruction.prepared->run();
      for (const Register which : instruction.out) {
        const Slot &slot = body_.slots_[which];
        Lanes &lanes = registers_[which];
        slot.element->setLane(lanes.data, lane, slot.cell->scalar.bits);
        lanes.taints[lane] = slot.cell->scalar.taint;
        lanes.isOpen |= lanes.taints[lane] != 0;
      }
    }
  }

  void notePreviews() {
    for (const auto [which, slot] : llvm::enumerate(body_.slots_)) {
      if (slot.isUniform || !slot.isUsed)
        continue;
      slot.cell->scalar = scalarAt(which, 0);
      for (int64_t time = 0; time < std::min<int64_t>(2, countOf(nest_.sizes)); ++time)
        preview(prepared_.machine, *slot.cell);
    }
  }

  void previewFocus(int64_t count) {
    const Array &output = nest_.outputs().front();
    const int64_t distance = *nest_.focus - output.byteAt(index_);
    const int64_t stride = strideOf(output);
    const int64_t lane = stride ? distance / stride : count - 1;
    if (distance != lane * stride || lane < 0 || lane >= count)
      return;
    for (const auto [which, slot] : llvm::enumerate(body_.slots_)) {
      if (slot.isUniform || !slot.isUsed)
        continue;
      slot.cell->scalar =
          scalarAt(which, steady_[which] || (reduces_ && slot.needsOutput) ? 0 : lane);
      previewAgain(prepared_.machine, *slot.cell);
    }
  }

  const Body &body_;
  PreparedOp &prepared_;
  const Nest &nest_;
  const Space &space_;
  std::optional<size_t> loop_;
  bool reduces_ = false;
  llvm::SmallBitVector steady_;
  llvm::SmallBitVector spreads_;
  Shape index_;
  llvm::SmallVector<Lanes, 16> registers_;
};

void Body::runUniform(PreparedOp &prepared) const {
  for (PreparedOp *uniform : uniform_) {
    uniform->run();
    for (Cell *cell : uniform->results)
      if (prepared.machine.options.previewElements > 0 && !cell->timesSet)
        preview(prepared.machine, *cell);
  }
  prepared.machine.current = prepared.op;
}

void Body::run(PreparedOp &prepared, Nest nest, const Space &space) const {
  if (!usesIndex_)
    nest.simplify();
  Runner(*this, prepared, nest, space, bestLoop(nest)).run();
}

} // namespace irscope::interpreter
