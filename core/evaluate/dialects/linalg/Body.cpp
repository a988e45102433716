#include "evaluate/dialects/linalg/Body.h"

#include "evaluate/machine/Ops.h"

#include <mlir/Interfaces/SideEffectInterfaces.h>

namespace irscope::evaluate {
namespace {

bool isScalar(mlir::Type type) {
  return type.isIntOrIndexOrFloat() || isa<mlir::ComplexType>(type);
}

bool onlyReads(mlir::Operation *op) {
  return op->getNumRegions() == 0 &&
         (mlir::isMemoryEffectFree(op) || mlir::hasSingleEffect<mlir::MemoryEffects::Read>(op));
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

std::optional<Body> Body::of(Step &linalgOp, size_t inputs) {
  Body body;
  llvm::SmallDenseMap<Cell *, Register, 16> registers;
  const auto define = [&](Cell *cell, bool isUniform, bool needsOutput) {
    const mlir::Type type = cell->source.getType();
    body.slots_.push_back(
        {cell, isScalar(type) ? &elementOf(type) : nullptr, isUniform, needsOutput});
    return registers[cell] = body.slots_.size() - 1;
  };
  const auto use = [&](Cell *cell) {
    const Register found = registers.contains(cell) ? registers[cell] : define(cell, true, false);
    body.slots_[found].isUsed = true;
    return found;
  };
  Block &block = linalgOp.body();
  for (const auto [index, cell] : llvm::enumerate(block.arguments))
    if (!body.slots_[define(cell, false, index >= inputs)].element)
      return std::nullopt;
  for (Step &step : llvm::drop_end(block.steps)) {
    if (!onlyReads(step.op) || !llvm::all_of(step.op->getResultTypes(), isScalar))
      return std::nullopt;
    Instruction instruction{&step};
    if (step.op->getName().getStringRef() == "linalg.index") {
      instruction.loop = step.op->getAttrOfType<mlir::IntegerAttr>("dim").getInt();
      body.usesIndex_ = true;
    }
    bool isUniform = !instruction.loop;
    for (Cell *cell : step.operands) {
      instruction.in.push_back(use(cell));
      isUniform = isUniform && body.slots_[instruction.in.back()].isUniform;
      instruction.needsOutput |= body.slots_[instruction.in.back()].needsOutput;
    }
    for (Cell *cell : step.results)
      instruction.out.push_back(define(cell, isUniform, instruction.needsOutput));
    linalgOp.machine.current = step.op;
    linalgOp.machine.outcome.ran.insert(step.op);
    if (isUniform) {
      body.uniform_.push_back(&step);
    } else {
      instruction.kernel = Ops::all().kernelOf(step.op);
      body.instructions_.push_back(std::move(instruction));
    }
  }
  for (Cell *cell : block.steps.back().operands)
    body.yields_.push_back(use(cell));
  linalgOp.machine.current = linalgOp.op;
  return body;
}

bool Body::captures(const Buffer &buffer) const {
  return llvm::any_of(slots_, [&](const Slot &slot) {
    return !slot.element && slot.cell->array.buffer.get() == &buffer;
  });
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
  Runner(const Body &body, Step &step, const Nest &nest, std::optional<size_t> loop)
      : body_(body), step_(step), nest_(nest), loop_(loop), index_(nest.sizes.size()) {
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
  }

  void run() {
    Shape outer = nest_.sizes;
    const int64_t length = loop_ ? std::exchange(outer[*loop_], 1) : 1;
    bool previews = step_.machine.options.previewElements > 0;
    do {
      for (int64_t done = 0; done < length; done += kBatch) {
        if (loop_)
          index_[*loop_] = done;
        runBatch(std::min<int64_t>(kBatch, length - done));
        if (std::exchange(previews, false))
          notePreviews();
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
    step_.machine.spend((count + 20) * (body_.instructions_.size() + 1));
    for (const auto [which, array] : llvm::enumerate(nest_.operands)) {
      Lanes &lanes = registers_[which];
      if (body_.slots_[which].isUsed)
        lanes.isOpen = array.buffer->read(*array.element, array.byteAt(index_), strideOf(array),
                                          reduces_ && which >= nest_.inputs ? 1 : count, lanes.data,
                                          lanes.taints);
    }
    for (const Instruction &instruction : body_.instructions_)
      if (!reduces_ || !instruction.needsOutput)
        execute(instruction, count, 0);
    if (reduces_)
      accumulate(count);
    for (const auto [which, array] : llvm::enumerate(nest_.outputs())) {
      const Lanes &lanes = registers_[reduces_ ? nest_.inputs + which : body_.yields_[which]];
      array.buffer->write(*array.element, array.byteAt(index_), strideOf(array),
                          reduces_ ? 1 : count, lanes.data, lanes.isOpen ? lanes.taints : nullptr);
    }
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
      for (size_t lane = 0; lane < count; ++lane)
        lanes[lane] = index_[*instruction.loop] + (instruction.loop == loop_ ? lane : 0);
    } else if (instruction.kernel) {
      std::array<Lanes, 3> in;
      for (const auto [lanes, which] : llvm::zip(in, instruction.in)) {
        lanes = registers_[which];
        if (const Slot &slot = body_.slots_[which]; first && !slot.needsOutput) {
          lanes.data = static_cast<std::byte *>(lanes.data) + first * slot.element->laneBytes;
          lanes.taints += first;
        }
      }
      instruction.kernel->apply(step_.machine, instruction.step->op, count, in.data(),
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
      instruction.step->run();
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
        preview(step_.machine, *slot.cell);
    }
  }

  const Body &body_;
  Step &step_;
  const Nest &nest_;
  std::optional<size_t> loop_;
  bool reduces_ = false;
  Shape index_;
  llvm::SmallVector<Lanes, 16> registers_;
};

void Body::run(Step &step, Nest nest) const {
  for (Step *uniform : uniform_) {
    uniform->run();
    for (Cell *cell : uniform->results)
      if (step.machine.options.previewElements > 0 && !cell->timesSet)
        preview(step.machine, *cell);
  }
  step.machine.current = step.op;
  if (!usesIndex_)
    nest.simplify();
  Runner(*this, step, nest, bestLoop(nest)).run();
}

} // namespace irscope::evaluate
