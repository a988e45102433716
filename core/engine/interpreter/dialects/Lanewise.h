#pragma once

#include "interpreter/machine/Ops.h"

// Makes kernels of functions of single numbers.

namespace irscope::interpreter {

/// What a function of integers gives: a number, or trouble.
struct Exact {
  Exact(llvm::APInt value, bool isPoison = false)
      : value(std::move(value)), trouble(isPoison ? Batch::Trouble::Poison : Batch::Trouble::None) {
  }
  Exact(Batch::Trouble trouble) : trouble(trouble) {}

  llvm::APInt value;
  Batch::Trouble trouble;
};

using Integers = llvm::ArrayRef<llvm::APInt>;

/// On the bits of the operands, of any width.
Compute onPatterns(std::function<Exact(Integers)> function);
/// The same as a maker of kernels, for an op without flags.
Ops::MakeKernel patternKernel(Exact (*function)(Integers));

/// `Function`, and how many of a lane's bits its integer result does not have.
template <class Function> struct Narrowing {
  Function function;
  unsigned spare;
};

template <class In, class Out, size_t Arity, class Function> bool onScalars(PreparedOp &prepared) {
  const auto &[function, spare] = prepared.shortcut.state<Narrowing<Function>>();
  Scalar &a = *prepared.shortcut.in[0];
  Scalar &b = *prepared.shortcut.in[Arity > 1 ? 1 : 0];
  Scalar &c = *prepared.shortcut.in[Arity > 2 ? 2 : 0];
  if (a.taint | b.taint | c.taint)
    return false;
  Out result;
  if constexpr (Arity == 1)
    result = function(a.bits.as<In>());
  else if constexpr (Arity == 2)
    result = function(a.bits.as<In>(), b.bits.as<In>());
  else
    result = function(a.bits.as<In>(), b.bits.as<In>(), c.bits.as<In>());
  if constexpr (!std::is_floating_point_v<Out>)
    result = static_cast<int64_t>(result) << spare >> spare;
  prepared.shortcut.out->bits.as<Out>() = result;
  prepared.shortcut.out->taint = 0;
  return true;
}

template <class In, class Out, size_t Arity, class Function>
Compute onLanes(const Signature &types, Function function) {
  const Element &element = *types.out[0];
  Compute compute = [function, &element](Batch &batch) {
    Out *__restrict out = batch.output<Out>();
    const In *a = batch.input<In>(0);
    const In *b = batch.input<In>(Arity > 1 ? 1 : 0);
    const In *c = batch.input<In>(Arity > 2 ? 2 : 0);
    for (size_t lane = 0, count = batch.count; lane < count; ++lane) {
      if constexpr (Arity == 1)
        out[lane] = function(a[lane]);
      else if constexpr (Arity == 2)
        out[lane] = function(a[lane], b[lane]);
      else
        out[lane] = function(a[lane], b[lane], c[lane]);
    }
    if (!element.isPlain)
      element.narrow(out, batch.count);
  };
  if constexpr (sizeof(Out) <= sizeof(int64_t))
    if (element.isPlain || element.isInteger()) {
      compute.shortcut.run = onScalars<In, Out, Arity, Function>;
      compute.shortcut.setState(Narrowing<Function>{function, 64 - element.bits});
    }
  return compute;
}

/// `function` takes floats or doubles, and returns the same or a bool.
template <size_t Arity, bool IsTest = false, class Function>
Compute onFloats(const Signature &types, Function function) {
  if (types.in[0]->lane == Lane::Single)
    return onLanes<float, std::conditional_t<IsTest, int64_t, float>, Arity>(types, function);
  if (types.in[0]->lane == Lane::Double)
    return onLanes<double, std::conditional_t<IsTest, int64_t, double>, Arity>(types, function);
  throw CannotRun("the type " + types.in[0]->name);
}

template <size_t Arity, bool IsTest = false, class Function>
Ops::MakeKernel floatKernel(Function function) {
  return [=](const Signature &types) { return onFloats<Arity, IsTest>(types, function); };
}

/// Compares integers; `predicate` is spelled as in arith.cmpi.
Compute comparison(const Signature &types, llvm::StringRef predicate);
/// The same for floats and arith.cmpf.
Compute floatComparison(const Signature &types, llvm::StringRef name);

/// For an op like arith.select.
Action prepareSelect(PreparedOp &prepared);

} // namespace irscope::interpreter
