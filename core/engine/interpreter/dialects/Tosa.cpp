#include "interpreter/dialects/Views.h"
#include "interpreter/dialects/tosa/Parts.h"
#include "interpreter/machine/Constants.h"
#include "interpreter/machine/Layout.h"

namespace irscope::interpreter {

namespace {

/// The regions take the operands after the condition, if they take any.
void runConditional(PreparedOp &prepared) {
  Block &body = prepared.body(TosaOp{prepared}.numbers(0)[0] ? 0 : 1);
  for (const auto [cell, operand] : llvm::zip(body.arguments, llvm::drop_begin(prepared.operands)))
    cell->set(*operand);
  body.run().passTo(prepared.results);
}

void runWhileLoop(PreparedOp &prepared) {
  std::vector<Value> values = prepared.takeAll();
  const auto run = [&](unsigned region) -> PreparedOp & {
    for (const auto [cell, value] : llvm::zip(prepared.body(region).arguments, values))
      cell->set(value);
    return prepared.body(region).run();
  };
  while (TosaOp{run(0)}.numbers(0)[0])
    values = run(1).takeAll();
  for (auto [index, value] : llvm::enumerate(values))
    prepared.give(std::move(value), index);
}

} // namespace

Shape TosaOp::numbers(unsigned which, bool isUnsigned) const {
  const Array array = operand(which).dense();
  Shape all;
  for (int64_t position = 0; position < array.count(); ++position)
    all.push_back(prepared.integer(array.flat(position)) &
                  llvm::maskTrailingOnes<uint64_t>(isUnsigned ? array.element->bits : 64));
  return all;
}

const Element &TosaOp::integers(unsigned bits) const {
  return integerElement(prepared.op->getContext(), bits);
}

bool TosaOp::says(llvm::StringRef name, llvm::StringRef value) const {
  std::string text;
  if (const mlir::Attribute found = prepared.op->getAttr(name))
    llvm::raw_string_ostream(text) << found;
  return llvm::StringRef(text).contains(value);
}

mlir::arith::AtomicRMWKind TosaOp::extremum(const Element &element, bool isMaximum) const {
  using enum mlir::arith::AtomicRMWKind;
  const auto [larger, smaller] =
      !element.isFloat() ? (element.isUnsigned ? std::pair(maxu, minu) : std::pair(maxs, mins))
      : says("nan_mode", "IGNORE") ? std::pair(maxnumf, minnumf)
                                   : std::pair(maximumf, minimumf);
  return isMaximum ? larger : smaller;
}

Array TosaOp::onIntegers(llvm::ArrayRef<Value> operands, const Element &result,
                         OnIntegers function) const {
  Signature types{nullptr, {}, {&result}};
  for (const Value &each : operands)
    types.in.push_back(each.array.element);
  for (const Element *element : llvm::concat<const Element *>(types.in, types.out))
    if (!element->isInteger() || element->lane != Lane::Integer)
      throw CannotRun("the type " + element->name);
  const auto compute = [&](Batch &batch) {
    const auto at = [&](size_t which, size_t lane) {
      return which < operands.size() ? batch.input<int64_t>(which)[lane] : 0;
    };
    for (size_t lane = 0; lane < batch.count; ++lane) {
      const std::optional<int64_t> value = function(at(0, lane), at(1, lane), at(2, lane));
      batch.output<int64_t>()[lane] = value.value_or(0);
      if (!value)
        batch.flag(lane, Batch::Trouble::Poison);
    }
    result.narrow(batch.out[0], batch.count);
  };
  return mapped(prepared, Kernel{std::move(types), compute}, operands);
}

void addTosaOp(Ops &ops, llvm::StringRef name, std::function<Array(const TosaOp &)> compute) {
  ops.addPrepared(concat("tosa.", name), [compute = std::move(compute)](PreparedOp &) {
    return [&compute](PreparedOp &prepared) {
      Array result = compute({prepared});
      if (isa<mlir::ShapedType>(prepared.op->getResult(0).getType()))
        requireFit(prepared, result);
      prepared.give(std::move(result));
    };
  });
}

void addTosa(Ops &ops) {
  addTosaElementwise(ops);
  addTosaLayouts(ops);
  addTosaWindows(ops);
  addTosaTransforms(ops);
  for (const char *name : {"tosa.const", "tosa.const_shape"})
    ops.addPrepared(name, [](PreparedOp &first) {
      return prepareConstant(first, valueOf(first.machine, first.op->getAttr("values")));
    });
  ops.addPrepared("tosa.yield", prepareInert);
  ops.addPrepared("tosa.cond_if", [](PreparedOp &) { return runConditional; });
  ops.addPrepared("tosa.while_loop", [](PreparedOp &) { return runWhileLoop; });
}

} // namespace irscope::interpreter
