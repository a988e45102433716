#include "interpreter/machine/Ops.h"

#include "interpreter/machine/Rounding.h"

#include <mlir/Dialect/Arith/IR/Arith.h>

namespace irscope::interpreter {
namespace {

/// With `nnan` or `ninf`, such an operand or result makes the result poison.
Compute withFastMath(Compute compute, mlir::Operation *op) {
  const FastMath flags(op);
  if (!flags.noNaN && !flags.noInfinity)
    return compute;
  return [=, compute = std::move(compute)](Batch &batch) {
    compute(batch);
    const auto inspect = [&](const Element &element, const void *lanes) {
      for (size_t lane = 0; element.isFloat() && lane < batch.count; ++lane)
        if (const double x = element.toDouble(element.laneAt(lanes, lane));
            (flags.noNaN && std::isnan(x)) || (flags.noInfinity && std::isinf(x)))
          batch.flag(lane, Batch::Trouble::Poison);
    };
    for (const auto [element, lanes] : llvm::zip(batch.types.in, batch.in))
      inspect(*element, lanes);
    inspect(*batch.types.out[0], batch.out[0]);
  };
}

} // namespace

Action prepareInert(PreparedOp &prepared) {
  prepared.setShortcut([](PreparedOp &) { return true; });
  return [](PreparedOp &) {};
}

Action prepareConstant(PreparedOp &first, Value value) {
  // Nothing else writes to the cell, and only arrays are taken out of it.
  if (!value.array)
    prepareInert(first);
  return [value = std::move(value)](PreparedOp &prepared) { prepared.results[0]->set(value); };
}

const Ops &Ops::all() {
  static const Ops all = [] {
    Ops ops;
#define DIALECT(Name) add##Name(ops);
#include "interpreter/dialects/Dialects.def"
    return ops;
  }();
  return all;
}

const Ops::Prepare *Ops::find(mlir::Operation *op) const {
  if (!op->isRegistered())
    return nullptr;
  if (const auto found = actions_.find(op->getName().getStringRef()); found != actions_.end())
    return &found->second;
  for (const auto &[matches, prepare] : families_)
    if (matches(op))
      return &prepare;
  return nullptr;
}

bool Ops::knows(mlir::Operation *op) const {
  return find(op) || (op->isRegistered() && kernels_.contains(op->getName().getStringRef()));
}

Action Ops::prepare(PreparedOp &prepared) const {
  if (const Prepare *prepare = find(prepared.op))
    return (*prepare)(prepared);
  if (auto kernel = kernelOf(prepared.op))
    return actionOf(prepared, std::move(*kernel));
  throw CannotRun();
}

std::optional<Kernel> Ops::kernelOf(mlir::Operation *op) const {
  const llvm::StringRef name = op->getName().getStringRef();
  if (!op->isRegistered() || !kernels_.contains(name))
    return std::nullopt;
  Signature types{op};
  for (const mlir::Type type : op->getOperandTypes())
    types.in.push_back(&elementOf(type));
  for (const mlir::Type type : op->getResultTypes())
    types.out.push_back(&elementOf(type));
  Kernel kernel = kernelOf(name, std::move(types));

  if (!kernel.chooses)
    kernel.compute = withFastMath(std::move(kernel.compute), op);
  return kernel;
}

Kernel Ops::kernelOf(llvm::StringRef name, Signature types) const {
  const auto &[original, make] = kernels_.at(name);
  Compute compute = make(types);
  if (RandomRounder::active)
    compute = RandomRounder::active->wrap(original, types, std::move(compute), make);
  return {std::move(types), std::move(compute), original == "arith.select"};
}

} // namespace irscope::interpreter
