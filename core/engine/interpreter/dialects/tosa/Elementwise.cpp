#include "interpreter/dialects/Lanewise.h"
#include "interpreter/dialects/Reductions.h"
#include "interpreter/dialects/tosa/Parts.h"

namespace irscope::interpreter {

namespace {

using Predictable = std::optional<int64_t>;

/// Gives a TOSA op the kernel of one op for floats, and of another for integers.
void addLike(Ops &ops, const char *name, const char *ofFloats, const char *ofIntegers) {
  if (ofFloats)
    ops.addAlias(concat("tosa.", name), ofFloats);
  addTosaOp(ops, name, [=](const TosaOp &op) {
    llvm::SmallVector<Value, 3> operands;
    for (unsigned which = 0; which < op.prepared.operands.size(); ++which)
      operands.emplace_back(op.operand(which));
    const Element &element = *operands.back().array.element;
    const char *kernel = element.isFloat() ? ofFloats : ofIntegers;
    if (!kernel)
      throw CannotRun("the type " + element.name);
    return op.apply(kernel, operands);
  });
}

Array compared(const TosaOp &op, const Array &a, const Value &b, const char *ofFloats,
               const char *ofIntegers) {
  const Signature types{nullptr, {a.element, a.element}, {&op.integers(1)}};
  return mapped(op.prepared,
                Kernel{types, a.element->isFloat() ? floatComparison(types, ofFloats)
                                                   : comparison(types, ofIntegers)},
                {a, b});
}

Array extremumOf(const TosaOp &op, const Array &a, const Value &b, bool isMaximum) {
  return mapped(op.prepared, combinerOf(op.extremum(*a.element, isMaximum), *a.element), {a, b});
}

Array clamp(const TosaOp &op) {
  const Array &input = op.operand(0);
  const auto bound = [&](const char *name) -> Scalar {
    const mlir::Attribute attribute = op.prepared.op->getAttr(name);
    if (auto real = dyn_cast<mlir::FloatAttr>(attribute))
      return {input.element->fromFloat(real.getValue())};
    return {input.element->fromInteger(op.attribute(name))};
  };
  return extremumOf(op, extremumOf(op, input, bound("min_val"), true), bound("max_val"), false);
}

Array reciprocalOf(const TosaOp &op, const Array &input) {
  return op.apply("arith.divf", {Scalar{input.element->fromInteger(1)}, input});
}

Array multiply(const TosaOp &op) {
  if (op.resultElement().isFloat())
    return op.apply("arith.mulf", {op.operand(0), op.operand(1)});
  const int64_t shift = op.numbers(2)[0];
  return op.onIntegers({op.operand(0), op.operand(1)}, op.resultElement(),
                       [=](int64_t a, int64_t b, int64_t) -> Predictable {
                         if (shift == 0)
                           return static_cast<uint64_t>(a) * b;
                         if (shift < 0 || shift > 63)
                           return std::nullopt;
                         const int64_t product = applyScale(a, b, shift, false);
                         return llvm::isInt<32>(product) ? Predictable(product) : std::nullopt;
                       });
}

Array negate(const TosaOp &op) {
  const Element &element = op.resultElement();
  if (element.isFloat())
    return op.apply("arith.negf", {op.operand(0)});
  return op.onIntegers(
      {op.operand(0)}, element,
      [&, zero = op.numbers(1)[0] + op.numbers(2)[0]](int64_t x, int64_t, int64_t) -> Predictable {
        if (element.bits >= 32 && x == llvm::minIntN(element.bits))
          return std::nullopt;
        return clipped(zero - x, element);
      });
}

Array shiftRight(const TosaOp &op) {
  const int64_t bits = op.resultElement().bits;
  return op.onIntegers(
      {op.operand(0), op.operand(1)}, op.resultElement(),
      [=, rounds = op.attribute("round") != 0](int64_t x, int64_t by, int64_t) -> Predictable {
        if (by < 0 || by >= bits)
          return std::nullopt;
        return (x >> by) + (rounds && by > 0 ? x >> (by - 1) & 1 : 0);
      });
}

/// A table for `i16` has an entry for every 128th value, and interpolates between them.
Array lookUp(const TosaOp &op) {
  const Shape table = op.numbers(1);
  const bool isByte = op.operand(0).element->bits == 8;
  if (table.size() != (isByte ? 256 : 513) || op.operand(0).element->bits > 16)
    throw CannotRun("a table of this size");
  return op.onIntegers(
      {op.operand(0)}, op.resultElement(), [&](int64_t x, int64_t, int64_t) -> Predictable {
        if (isByte)
          return table[x + 128];
        const int64_t index = (x + 32768) >> 7;
        const int64_t slope = table[index + 1] - table[index];
        return llvm::isInt<16>(slope) ? Predictable(table[index] * 128 + slope * (x & 127))
                                      : std::nullopt;
      });
}

Array castElements(const TosaOp &op) {
  const Array &input = op.operand(0);
  const Element &to = op.resultElement();
  if (to.isInteger() && to.bits == 1)
    return compared(op, input, Scalar(), "une", "ne");
  if (!input.element->isFloat() || to.isFloat())
    return converted(op.prepared, input, to, !input.element->isUnsigned);
  const auto saturate = [&](Batch &batch) {
    for (size_t lane = 0; lane < batch.count; ++lane) {
      const llvm::APFloat value(input.element->toDouble(batch.get(0, lane)));
      llvm::APSInt result(to.bits, to.isUnsigned);
      bool isExact = false;
      value.convertToInteger(result, llvm::APFloat::rmNearestTiesToEven, &isExact);
      batch.put(lane, to.fromPattern(result));
      if (value.isNaN())
        batch.flag(lane, Batch::Trouble::Poison);
    }
  };
  return mapped(op.prepared, Kernel{{nullptr, {input.element}, {&to}}, saturate}, {input});
}

Array rescale(const TosaOp &op) {
  const Array &input = op.operand(0);
  const Element &element = op.resultElement();
  const bool isInputUnsigned = op.attribute("input_unsigned") || input.element->isUnsigned;
  const bool isOutputUnsigned = op.attribute("output_unsigned") || element.isUnsigned;
  const int64_t inputZero = op.numbers(3, isInputUnsigned)[0];
  const int64_t outputZero = op.numbers(4, isOutputUnsigned)[0];
  const bool isScale32 = op.attribute("scale32");
  const bool roundsTwice = isScale32 && op.says("rounding_mode", "DOUBLE_ROUND");
  if (op.says("rounding_mode", "INEXACT_ROUND"))
    throw CannotRun("inexact rounding, which has no one result");
  // There is one multiplier and one shift, or one for each channel of the last dimension.
  const auto perChannel = [&](unsigned which) {
    Shape sizes(input.rank(), 1);
    if (!sizes.empty())
      sizes.back() = op.operand(which).count();
    return op.operand(which).dense().reshaped(sizes);
  };
  const auto mask = llvm::maskTrailingOnes<uint64_t>(isInputUnsigned ? input.element->bits : 64);
  return op.onIntegers({input, perChannel(1), perChannel(2)}, element,
                       [&](int64_t x, int64_t multiplier, int64_t shift) -> Predictable {
                         const int64_t value = static_cast<int64_t>(x & mask) - inputZero;
                         if (multiplier < 0 || shift < 2 || shift > 62 ||
                             (isScale32 && !llvm::isIntN(shift, value)))
                           return std::nullopt;
                         const int64_t scaled = applyScale(value, multiplier, shift, roundsTwice);
                         if (!llvm::isInt<32>(scaled) || !llvm::isInt<32>(scaled + outputZero))
                           return std::nullopt;
                         return clipped(scaled + outputZero, element, isOutputUnsigned);
                       });
}

/// The first of the largest. A NaN is larger than all, unless the op ignores it.
Array indexOfMaximum(const TosaOp &op) {
  const Array &input = op.operand(0);
  const int64_t axis = op.attribute("axis");
  const Array largest = reducedAlong(op.prepared, op.extremum(*input.element, true), input, axis);
  Array isLargest = compared(op, input, largest, "oeq", "eq");
  if (input.element->isFloat() && !op.says("nan_mode", "IGNORE"))
    isLargest = op.apply("arith.ori", {isLargest, compared(op, input, input, "uno", "")});
  const Element &element = op.resultElement();
  const Array indices = Array::make(element, {input.sizes[axis]});
  for (int64_t index = 0; index < indices.count(); ++index)
    indices.setFlat(index, {element.fromInteger(index)});
  const Array candidates = op.apply("arith.select", {isLargest, indices.spread({axis}, input.sizes),
                                                     Scalar{element.fromInteger(indices.count())}});
  Shape sizes = input.sizes;
  sizes.erase(sizes.begin() + axis);
  // Where all are NaN and ignored, it is 0.
  const Array first = reducedAlong(op.prepared, mlir::arith::AtomicRMWKind::minu, candidates, axis);
  return op.apply("arith.remui", {first, Scalar{element.fromInteger(indices.count())}})
      .reshaped(sizes);
}

void addTosaReductions(Ops &ops) {
  using Kind = mlir::arith::AtomicRMWKind;
  const auto add = [&](const char *name, auto kindOf) {
    addTosaOp(ops, name, [=](const TosaOp &op) {
      return reducedAlong(op.prepared, kindOf(op, op.resultElement()), op.operand(0),
                          op.attribute("axis"));
    });
  };
  add("reduce_all", [](const TosaOp &, const Element &) { return Kind::andi; });
  add("reduce_any", [](const TosaOp &, const Element &) { return Kind::ori; });
  add("reduce_max",
      [](const TosaOp &op, const Element &element) { return op.extremum(element, true); });
  add("reduce_min",
      [](const TosaOp &op, const Element &element) { return op.extremum(element, false); });
  add("reduce_sum", [](const TosaOp &, const Element &element) {
    return element.isFloat() ? Kind::addf : Kind::addi;
  });
  add("reduce_product", [](const TosaOp &, const Element &element) {
    return element.isFloat() ? Kind::mulf : Kind::muli;
  });
  addTosaOp(ops, "argmax", indexOfMaximum);
}

} // namespace

int64_t applyScale(int64_t value, int64_t multiplier, int64_t shift, bool roundsTwice) {
  Int128 round = Int128{1} << shift >> 1;
  if (roundsTwice && shift > 31)
    round += value >= 0 ? 1 << 30 : -(1 << 30);
  return static_cast<int64_t>((Int128{value} * multiplier + round) >> shift);
}

int64_t clipped(int64_t value, const Element &element, bool isUnsigned) {
  return isUnsigned ? std::clamp<int64_t>(value, 0, llvm::maxUIntN(std::min(element.bits, 63U)))
                    : std::clamp(value, llvm::minIntN(element.bits), llvm::maxIntN(element.bits));
}

void addTosaElementwise(Ops &ops) {
  addTosaReductions(ops);
  for (const char *name : {"math.ceil", "math.cos", "math.erf", "math.exp", "math.floor",
                           "math.log", "math.rsqrt", "math.sin", "math.tanh"})
    addLike(ops, name + std::strlen("math."), name, nullptr);
  addLike(ops, "pow", "math.powf", nullptr);
  addLike(ops, "abs", "math.absf", "math.absi");
  addLike(ops, "add", "arith.addf", "arith.addi");
  addLike(ops, "sub", "arith.subf", "arith.subi");
  addLike(ops, "select", "arith.select", "arith.select");
  for (const auto [name, kernel] : {std::pair("bitwise_and", "arith.andi"),
                                    {"bitwise_or", "arith.ori"},
                                    {"bitwise_xor", "arith.xori"},
                                    {"logical_and", "arith.andi"},
                                    {"logical_or", "arith.ori"},
                                    {"logical_xor", "arith.xori"},
                                    {"logical_left_shift", "arith.shli"},
                                    {"logical_right_shift", "arith.shrui"},
                                    {"intdiv", "arith.divsi"},
                                    {"clz", "math.ctlz"},
                                    {"add_shape", "arith.addi"},
                                    {"sub_shape", "arith.subi"},
                                    {"mul_shape", "arith.muli"},
                                    {"mod_shape", "arith.remsi"},
                                    {"max_shape", "arith.maxsi"},
                                    {"min_shape", "arith.minsi"},
                                    {"div_ceil_shape", "arith.ceildivsi"},
                                    {"div_floor_shape", "arith.floordivsi"}})
    addLike(ops, name, nullptr, kernel);
  for (const char *name : {"bitwise_not", "logical_not"})
    addTosaOp(ops, name, [](const TosaOp &op) {
      return op.apply("arith.xori", {op.operand(0), Scalar::ofInteger(-1)});
    });
  for (const auto [name, ofFloats, ofIntegers] : {std::tuple("equal", "oeq", "eq"),
                                                  {"greater", "ogt", "sgt"},
                                                  {"greater_equal", "oge", "sge"}})
    addTosaOp(ops, name, [=](const TosaOp &op) {
      return compared(op, op.operand(0), op.operand(1), ofFloats, ofIntegers);
    });
  for (const bool isMaximum : {true, false})
    addTosaOp(ops, isMaximum ? "maximum" : "minimum", [=](const TosaOp &op) {
      return extremumOf(op, op.operand(0), op.operand(1), isMaximum);
    });
  addTosaOp(ops, "reciprocal", [](const TosaOp &op) { return reciprocalOf(op, op.operand(0)); });
  // The alias tells which math function it rests on.
  ops.addAlias("tosa.sigmoid", "math.exp");
  addTosaOp(ops, "sigmoid", [](const TosaOp &op) {
    const Array power = op.apply("math.exp", {op.apply("arith.negf", {op.operand(0)})});
    return reciprocalOf(op, op.apply("arith.addf", {power, Scalar{power.element->fromInteger(1)}}));
  });
  addTosaOp(ops, "clamp", clamp);
  addTosaOp(ops, "mul", multiply);
  addTosaOp(ops, "negate", negate);
  addTosaOp(ops, "arithmetic_right_shift", shiftRight);
  addTosaOp(ops, "table", lookUp);
  addTosaOp(ops, "cast", castElements);
  addTosaOp(ops, "rescale", rescale);
  ops.addKernel("tosa.apply_scale", [](const Signature &types) {
    std::string mode;
    llvm::raw_string_ostream(mode) << types.op->getAttr("rounding_mode");
    return onPatterns([roundsTwice = llvm::StringRef(mode).contains("DOUBLE_ROUND"),
                       bits = types.out[0]->bits](Integers x) -> Exact {
      if (x[2].uge(64))
        return Batch::Trouble::Poison;
      return llvm::APInt(64, applyScale(x[0].getSExtValue(), x[1].getSExtValue(),
                                        x[2].getSExtValue(), roundsTwice))
          .sextOrTrunc(bits);
    });
  });
}

} // namespace irscope::interpreter
