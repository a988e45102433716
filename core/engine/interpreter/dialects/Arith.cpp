#include "interpreter/dialects/Lanewise.h"
#include "interpreter/machine/Constants.h"
#include "interpreter/machine/Layout.h"

#include <llvm/ADT/APSInt.h>
#include <mlir/Conversion/ArithCommon/AttrToLLVMConverter.h>
#include <mlir/Dialect/Arith/IR/Arith.h>
#include <mlir/Dialect/LLVMIR/LLVMDialect.h>

namespace irscope::interpreter {
namespace {

namespace arith = mlir::arith;
using llvm::APFloat;
using llvm::APInt;
using Trouble = Batch::Trouble;
using Overflowing = APInt (APInt::*)(const APInt &, bool &) const;

struct Flags {
  explicit Flags(const Signature &types) {
    if (auto op = dyn_cast_or_null<arith::ArithIntegerOverflowFlagsInterface>(types.op)) {
      noSignedWrap = op.hasNoSignedWrap();
      noUnsignedWrap = op.hasNoUnsignedWrap();
    }
    if (auto op = dyn_cast_or_null<mlir::LLVM::IntegerOverflowFlagsInterface>(types.op)) {
      using mlir::LLVM::IntegerOverflowFlags;
      noSignedWrap = bitEnumContainsAll(op.getOverflowFlags(), IntegerOverflowFlags::nsw);
      noUnsignedWrap = bitEnumContainsAll(op.getOverflowFlags(), IntegerOverflowFlags::nuw);
    }
    isExact = types.op && types.op->hasAttr("isExact");
  }

  bool noSignedWrap = false;
  bool noUnsignedWrap = false;
  bool isExact = false;
};

/// `function` takes two unsigned or two signed numbers, which are sign-extended.
template <bool IsSigned = false, class Function> Ops::MakeKernel integerKernel(Function function) {
  using Narrow = std::conditional_t<IsSigned, int64_t, uint64_t>;
  using Wide = std::conditional_t<IsSigned, Int128, unsigned __int128>;
  return [=](const Signature &types) {
    return types.in[0]->lane == Lane::Wide ? onLanes<Wide, Wide, 2>(types, function)
                                           : onLanes<Narrow, Narrow, 2>(types, function);
  };
}

/// `function` takes two integers of up to 64 bits, extended as the op reads them, and notes any
/// trouble.
template <class Function>
Compute onNarrowIntegers(const Signature &types, bool isSigned, Function function) {
  const Element &element = *types.out[0];
  const Int128 mask = isSigned ? -1 : Int128{llvm::maskTrailingOnes<uint64_t>(element.bits)};
  return [=, &element](Batch &batch) {
    for (size_t lane = 0; lane < batch.count; ++lane) {
      Trouble trouble = Trouble::None;
      batch.output<int64_t>()[lane] = static_cast<int64_t>(function(
          batch.input<int64_t>(0)[lane] & mask, batch.input<int64_t>(1)[lane] & mask, trouble));
      if (trouble != Trouble::None)
        batch.flag(lane, trouble);
    }
    element.narrow(batch.out[0], batch.count);
  };
}

/// Lowered index arithmetic has `nsw` throughout, so that case is made quick.
template <class Function>
Ops::MakeKernel withSignedOverflow(Function function, const Ops::MakeKernel &other) {
  return [=](const Signature &types) {
    const Flags flags(types);
    if (!flags.noSignedWrap || flags.noUnsignedWrap || types.out[0]->lane != Lane::Integer)
      return other(types);
    return onNarrowIntegers(
        types, true,
        [=, largest = llvm::maxIntN(types.out[0]->bits)](Int128 a, Int128 b, Trouble &trouble) {
          const Int128 exact = function(a, b);
          trouble = exact > largest || exact < -largest - 1 ? Trouble::Poison : Trouble::None;
          return exact;
        });
  };
}

Ops::MakeKernel wrapping(Ops::MakeKernel plain, Overflowing asSigned, Overflowing asUnsigned) {
  return [=, plain = std::move(plain)](const Signature &types) {
    const Flags flags(types);
    if (plain && !flags.noSignedWrap && !flags.noUnsignedWrap)
      return plain(types);
    return onPatterns([=, isShift = !plain](Integers x) {
      bool signedWrap = false;
      bool unsignedWrap = false;
      (void)(x[0].*asSigned)(x[1], signedWrap);
      const APInt result = (x[0].*asUnsigned)(x[1], unsignedWrap);
      return Exact(result, (flags.noSignedWrap && signedWrap) ||
                               (flags.noUnsignedWrap && unsignedWrap) ||
                               (isShift && x[1].uge(x[0].getBitWidth())));
    });
  };
}

Ops::MakeKernel division(bool isSigned, APInt::Rounding rounding) {
  return [=](const Signature &types) {
    if (types.out[0]->lane == Lane::Integer && rounding == APInt::Rounding::TOWARD_ZERO &&
        !Flags(types).isExact)
      return onNarrowIntegers(
          types, isSigned,
          [lowest = llvm::minIntN(types.out[0]->bits)](Int128 a, Int128 b, Trouble &trouble) {
            trouble = b == 0 || (a == lowest && b == -1) ? Trouble::Undefined : Trouble::None;
            return b == 0 ? 0 : a / b;
          });
    return onPatterns([=, isExact = Flags(types).isExact](Integers x) -> Exact {
      if (x[1].isZero() || (isSigned && x[0].isMinSignedValue() && x[1].isAllOnes()))
        return Trouble::Undefined;
      const APInt result = isSigned ? llvm::APIntOps::RoundingSDiv(x[0], x[1], rounding)
                                    : llvm::APIntOps::RoundingUDiv(x[0], x[1], rounding);
      return {result, isExact && result * x[1] != x[0]};
    });
  };
}

Ops::MakeKernel rightShift(bool isSigned) {
  return [=](const Signature &types) {
    return onPatterns([=, isExact = Flags(types).isExact](Integers x) {
      const APInt result = isSigned ? x[0].ashr(x[1]) : x[0].lshr(x[1]);
      return Exact(result, x[1].uge(x[0].getBitWidth()) || (isExact && result.shl(x[1]) != x[0]));
    });
  };
}

Ops::MakeKernel withTwoResults(std::pair<APInt, APInt> (*function)(const APInt &, const APInt &)) {
  return [=](const Signature &) {
    return [=](Batch &batch) {
      const Element &element = *batch.types.in[0];
      for (size_t lane = 0; lane < batch.count; ++lane) {
        const auto [low, high] =
            function(element.toPattern(batch.get(0, lane)), element.toPattern(batch.get(1, lane)));
        batch.put(lane, element.fromPattern(low));
        batch.put(lane, batch.types.out[1]->fromPattern(high), 1);
      }
    };
  };
}

void addIntegerOps(Ops &ops) {
  using Rounding = APInt::Rounding;
  const auto larger = [](auto a, auto b) { return std::max(a, b); };
  const auto smaller = [](auto a, auto b) { return std::min(a, b); };
  ops.addKernel("arith.addi",
                withSignedOverflow(std::plus(), wrapping(integerKernel(std::plus()),
                                                         &APInt::sadd_ov, &APInt::uadd_ov)));
  ops.addKernel("arith.subi",
                wrapping(integerKernel(std::minus()), &APInt::ssub_ov, &APInt::usub_ov));
  ops.addKernel("arith.muli",
                withSignedOverflow(std::multiplies(), wrapping(integerKernel(std::multiplies()),
                                                               &APInt::smul_ov, &APInt::umul_ov)));
  ops.addKernel("arith.shli", wrapping(nullptr, &APInt::sshl_ov, &APInt::ushl_ov));
  ops.addKernel("arith.shrsi", rightShift(true));
  ops.addKernel("arith.shrui", rightShift(false));
  ops.addKernel("arith.andi", integerKernel(std::bit_and()));
  ops.addKernel("arith.ori", integerKernel(std::bit_or()));
  ops.addKernel("arith.xori", integerKernel(std::bit_xor()));
  ops.addKernel("arith.maxsi", integerKernel<true>(larger));
  ops.addKernel("arith.maxui", integerKernel(larger));
  ops.addKernel("arith.minsi", integerKernel<true>(smaller));
  ops.addKernel("arith.minui", integerKernel(smaller));
  ops.addKernel("arith.divsi", division(true, Rounding::TOWARD_ZERO));
  ops.addKernel("arith.divui", division(false, Rounding::TOWARD_ZERO));
  ops.addKernel("arith.ceildivsi", division(true, Rounding::UP));
  ops.addKernel("arith.ceildivui", division(false, Rounding::UP));
  ops.addKernel("arith.floordivsi", division(true, Rounding::DOWN));
  ops.addKernel("arith.remsi", patternKernel([](Integers x) {
                  return x[1].isZero() ? Exact(Trouble::Undefined) : x[0].srem(x[1]);
                }));
  ops.addKernel("arith.remui", patternKernel([](Integers x) {
                  return x[1].isZero() ? Exact(Trouble::Undefined) : x[0].urem(x[1]);
                }));
  ops.addKernel("arith.addui_extended", withTwoResults([](const APInt &a, const APInt &b) {
                  return std::pair(a + b, APInt(1, (a + b).ult(a)));
                }));
  ops.addKernel("arith.mulsi_extended", withTwoResults([](const APInt &a, const APInt &b) {
                  return std::pair(a * b, llvm::APIntOps::mulhs(a, b));
                }));
  ops.addKernel("arith.mului_extended", withTwoResults([](const APInt &a, const APInt &b) {
                  return std::pair(a * b, llvm::APIntOps::mulhu(a, b));
                }));
  ops.addKernel("arith.cmpi", [](const Signature &types) {
    return comparison(types, stringifyEnum(cast<arith::CmpIOp>(types.op).getPredicate()));
  });
}

/// Floats of more than 64 bits go through `exact`.
template <size_t Arity, class Function>
Ops::MakeKernel anyFloatKernel(Function function,
                               APFloat (*exact)(const APFloat &, const APFloat &)) {
  return [=](const Signature &types) {
    if (types.in[0]->lane != Lane::Wide)
      return onFloats<Arity>(types, function);
    return onPatterns([=, semantics = types.in[0]->semantics](Integers x) -> Exact {
      return exact({*semantics, x[0]}, {*semantics, x[Arity - 1]}).bitcastToAPInt();
    });
  };
}

/// NaN wins, and -0 is less than 0.
template <class Real> Real maximum(Real a, Real b) {
  if (a == b)
    return std::signbit(a) ? b : a;
  return a > b || std::isnan(a) ? a : b;
}

void addFloatOps(Ops &ops) {
  using Right = const APFloat &;
  ops.addKernel("arith.addf",
                anyFloatKernel<2>(std::plus(), [](Right a, Right b) { return a + b; }));
  ops.addKernel("arith.subf",
                anyFloatKernel<2>(std::minus(), [](Right a, Right b) { return a - b; }));
  ops.addKernel("arith.mulf",
                anyFloatKernel<2>(std::multiplies(), [](Right a, Right b) { return a * b; }));
  ops.addKernel("arith.divf",
                anyFloatKernel<2>(std::divides(), [](Right a, Right b) { return a / b; }));
  ops.addKernel("arith.negf", anyFloatKernel<1>(std::negate(), [](Right a, Right) { return -a; }));
  ops.addKernel("arith.remf", floatKernel<2>([](auto a, auto b) { return std::fmod(a, b); }));
  ops.addKernel("arith.maximumf", floatKernel<2>([](auto a, auto b) { return maximum(a, b); }));
  ops.addKernel("arith.minimumf", floatKernel<2>([](auto a, auto b) { return -maximum(-a, -b); }));
  ops.addKernel("arith.maxnumf", floatKernel<2>([](auto a, auto b) { return std::fmax(a, b); }));
  ops.addKernel("arith.minnumf", floatKernel<2>([](auto a, auto b) { return std::fmin(a, b); }));
  ops.addKernel("arith.cmpf", [](const Signature &types) {
    return floatComparison(types, stringifyEnum(cast<arith::CmpFOp>(types.op).getPredicate()));
  });
}

Ops::MakeKernel integerCast(bool isSigned) {
  return [=](const Signature &types) {
    const Flags flags(types);
    const unsigned from = types.in[0]->bits;
    const unsigned to = types.out[0]->bits;
    if (std::max(from, to) <= 64 && !flags.noSignedWrap && !flags.noUnsignedWrap)
      return onLanes<uint64_t, uint64_t, 1>(
          types, [mask = llvm::maskTrailingOnes<uint64_t>(isSigned ? 64 : from)](uint64_t x) {
            return x & mask;
          });
    return onPatterns([=](Integers x) {
      return Exact(isSigned ? x[0].sextOrTrunc(to) : x[0].zextOrTrunc(to),
                   (flags.noSignedWrap && !x[0].isSignedIntN(to)) ||
                       (flags.noUnsignedWrap && !x[0].isIntN(to)));
    });
  };
}

llvm::RoundingMode roundingOf(mlir::Operation *op) {
  auto rounding = dyn_cast_or_null<arith::ArithRoundingModeInterface>(op);
  if (!rounding || !rounding.getRoundingModeAttr())
    return llvm::RoundingMode::NearestTiesToEven;
  // The LLVM dialect numbers the modes as LLVM does.
  return static_cast<llvm::RoundingMode>(
      arith::convertArithRoundingModeToLLVM(rounding.getRoundingModeAttr().getValue()));
}

Compute floatCast(const Signature &types) {
  const Element &from = *types.in[0];
  const Element &to = *types.out[0];
  const llvm::RoundingMode mode = roundingOf(types.op);
  if (mode == llvm::RoundingMode::NearestTiesToEven) {
    if (from.lane == Lane::Single && to.lane == Lane::Single)
      return onLanes<float, float, 1>(types, std::identity());
    if (from.lane == Lane::Single && to.lane == Lane::Double)
      return onLanes<float, double, 1>(types, std::identity());
    if (from.lane == Lane::Double && to.bits == 32)
      return onLanes<double, float, 1>(types, std::identity());
  }
  return [&from, &to, mode](Batch &batch) {
    for (size_t lane = 0; lane < batch.count; ++lane)
      batch.put(lane, to.fromFloat(from.toFloat(batch.get(0, lane)), mode));
  };
}

Ops::MakeKernel integerToFloat(bool isSigned) {
  return [=](const Signature &types) -> Compute {
    const Element &from = *types.in[0];
    const Element &to = *types.out[0];
    if (from.lane == Lane::Integer && (isSigned || from.bits < 64)) {
      const auto extend = [mask = llvm::maskTrailingOnes<uint64_t>(isSigned ? 64 : from.bits)](
                              int64_t x) { return static_cast<int64_t>(x & mask); };
      if (to.lane == Lane::Double)
        return onLanes<int64_t, double, 1>(types, extend);
      // A narrower float goes through f32, which must then be exact, or it would round twice.
      if (to.lane == Lane::Single && (to.bits == 32 || from.bits <= 24))
        return onLanes<int64_t, float, 1>(types, extend);
    }
    return [&from, &to, isSigned](Batch &batch) {
      for (size_t lane = 0; lane < batch.count; ++lane) {
        APFloat result(to.bits >= 16 ? *to.semantics : APFloat::IEEEquad());
        result.convertFromAPInt(from.toPattern(batch.get(0, lane)), isSigned,
                                APFloat::rmNearestTiesToEven);
        batch.put(lane, to.fromFloat(result));
      }
    };
  };
}

Ops::MakeKernel floatToInteger(bool isSigned) {
  return [=](const Signature &types) {
    return onPatterns([=, from = types.in[0], bits = types.out[0]->bits](Integers x) {
      llvm::APSInt result(bits, !isSigned);
      bool isExact = false;
      const auto status =
          APFloat(*from->semantics, x[0]).convertToInteger(result, APFloat::rmTowardZero, &isExact);
      return Exact(result, status & APFloat::opInvalidOp);
    });
  };
}

/// The scale counts as the power of two that f8E8M0FNU makes of it.
Ops::MakeKernel scaling(bool divides) {
  return [=](const Signature &types) -> Compute {
    return [=, mode = roundingOf(types.op)](Batch &batch) {
      for (size_t lane = 0; lane < batch.count; ++lane) {
        const double x = batch.types.in[0]->toDouble(batch.get(0, lane));
        const double given = batch.types.in[1]->toDouble(batch.get(1, lane));
        APFloat power(given);
        bool losesInfo = false;
        // That type has no zero, no infinity and no sign.
        if (given < 0x1p-127 || given > 0x1p127)
          batch.flag(lane, Trouble::Poison);
        else
          power.convert(APFloat::Float8E8M0FNU(), APFloat::rmNearestTiesToEven, &losesInfo);
        const double scale = power.convertToDouble();
        batch.put(lane,
                  batch.types.out[0]->fromFloat(APFloat(divides ? x / scale : x * scale), mode));
      }
    };
  };
}

void addCasts(Ops &ops) {
  for (const char *name : {"arith.extsi", "arith.trunci", "arith.index_cast"})
    ops.addKernel(name, integerCast(true));
  for (const char *name : {"arith.extui", "arith.index_castui"})
    ops.addKernel(name, integerCast(false));
  ops.addKernel("arith.extf", floatCast);
  ops.addKernel("arith.truncf", floatCast);
  ops.addKernel("arith.sitofp", integerToFloat(true));
  ops.addKernel("arith.uitofp", integerToFloat(false));
  ops.addKernel("arith.fptosi", floatToInteger(true));
  ops.addKernel("arith.fptoui", floatToInteger(false));
  ops.addKernel("arith.scaling_extf", scaling(false));
  ops.addKernel("arith.scaling_truncf", scaling(true));
  ops.addKernel("arith.bitcast", patternKernel([](Integers x) -> Exact { return x[0]; }));
  ops.addPrepared<arith::BitcastOp, arith::IndexCastOp, arith::IndexCastUIOp>(
      [](PreparedOp &prepared, auto op) {
        if (isa<mlir::BaseMemRefType>(op.getType()))
          throw CannotRun("a cast of a memref's elements");
        return actionOf(prepared, *Ops::all().kernelOf(prepared.op));
      });
}

template <class Number> void choose(Batch &batch) {
  const auto *condition = batch.input<int64_t>(0);
  const auto *a = batch.input<Number>(1);
  const auto *b = batch.input<Number>(2);
  auto *out = batch.output<Number>();
  for (size_t lane = 0, count = batch.count; lane < count; ++lane)
    out[lane] = condition[lane] ? a[lane] : b[lane];
}

bool selectScalar(PreparedOp &prepared) {
  const auto &[condition, ifTrue, ifFalse] = prepared.shortcut.in;
  *prepared.shortcut.out = *(condition->bits.integer ? ifTrue : ifFalse);
  return !condition->taint;
}

} // namespace

Action prepareSelect(PreparedOp &first) {
  const mlir::Type type = first.op->getResult(0).getType();
  if (const bool isScalar = !isa<mlir::ShapedType>(type) && !isAggregate(type);
      isScalar || isa<mlir::ShapedType>(first.op->getOperand(0).getType())) {
    Action action = actionOf(first, *Ops::all().kernelOf(first.op));
    first.setShortcut(isScalar ? selectScalar : nullptr);
    return action;
  }
  return [](PreparedOp &prepared) {
    const Scalar &condition = prepared.operands[0]->scalar;
    const Array &array = prepared.operands[1]->array;
    if (condition.taint && !array.isMemRef)
      prepared.give(Array::make(*array.element, array.sizes, condition, array.width));
    else
      prepared.give(prepared.take(prepared.integer(condition) ? 1 : 2));
  };
}

void addArith(Ops &ops) {
  addIntegerOps(ops);
  addFloatOps(ops);
  addCasts(ops);
  ops.addKernel("arith.select", [](const Signature &types) {
    const unsigned bytes = types.out[0]->laneBytes;
    return bytes == 4 ? choose<int32_t> : bytes == 8 ? choose<int64_t> : choose<Int128>;
  });
  ops.addPrepared("arith.select", prepareSelect);
  ops.addPrepared<arith::ConstantOp>([](PreparedOp &first, arith::ConstantOp op) {
    Value value = valueOf(first.machine, op.getValue());
    if (auto memref = dyn_cast<mlir::MemRefType>(op.getType())) {
      value = laidOut(memref, value.array);
      first.machine.adopt(value.array, op, Buffer::Home::Global);
      value.array.buffer->isReadOnly = true;
    }
    return prepareConstant(first, std::move(value));
  });
}

} // namespace irscope::interpreter
