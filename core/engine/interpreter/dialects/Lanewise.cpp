#include "interpreter/dialects/Lanewise.h"

namespace irscope::interpreter {
namespace {

template <class Number>
Compute comparisonOf(const Signature &types, bool ifLess, bool ifEqual, bool ifGreater) {
  return onLanes<Number, int64_t, 2>(types, [=](Number a, Number b) {
    return a < b ? ifLess : a == b ? ifEqual : ifGreater;
  });
}

} // namespace

Compute onPatterns(std::function<Exact(Integers)> function) {
  return [function = std::move(function)](Batch &batch) {
    std::array<llvm::APInt, 3> operands;
    for (size_t lane = 0; lane < batch.count; ++lane) {
      for (const auto [which, element] : llvm::enumerate(batch.types.in))
        operands[which] = element->toPattern(batch.get(which, lane));
      const Exact result = function(operands);
      if (result.trouble == Batch::Trouble::None) {
        batch.put(lane, batch.types.out[0]->fromPattern(result.value));
      } else {
        batch.put(lane, {});
        batch.flag(lane, result.trouble);
      }
    }
  };
}

Ops::MakeKernel patternKernel(Exact (*function)(Integers)) {
  return [=](const Signature &) { return onPatterns(function); };
}

Compute comparison(const Signature &types, llvm::StringRef predicate) {
  const bool differs = predicate == "ne";
  const bool ifLess = differs || predicate.contains('l');
  const bool ifEqual = !differs && predicate.contains('e');
  const bool ifGreater = differs || predicate.contains('g');
  // Sign extension keeps the unsigned order too.
  const bool isUnsigned = predicate.starts_with("u");
  if (types.in[0]->lane == Lane::Wide)
    return (isUnsigned ? comparisonOf<unsigned __int128>
                       : comparisonOf<Int128>)(types, ifLess, ifEqual, ifGreater);
  return (isUnsigned ? comparisonOf<uint64_t> : comparisonOf<int64_t>)(types, ifLess, ifEqual,
                                                                       ifGreater);
}

Compute floatComparison(const Signature &types, llvm::StringRef name) {
  using llvm::APFloat;
  using llvm::APInt;
  const llvm::StringRef relation = name.drop_front();
  const bool always = name == "true" || name == "ord";
  // In the order of APFloat::cmpResult.
  const std::array<bool, 4> holds{always || llvm::is_contained({"lt", "le", "ne"}, relation),
                                  always || llvm::is_contained({"eq", "le", "ge"}, relation),
                                  always || llvm::is_contained({"gt", "ge", "ne"}, relation),
                                  name == "true" || name.starts_with("u")};
  if (types.in[0]->lane == Lane::Wide)
    return onPatterns([=, semantics = types.in[0]->semantics](Integers x) -> Exact {
      return APInt(1, holds[APFloat(*semantics, x[0]).compare({*semantics, x[1]})]);
    });
  return onFloats<2, true>(types, [=](auto a, auto b) {
    return holds[(a == b) + 2 * (a > b) + 3 * std::isunordered(a, b)];
  });
}

} // namespace irscope::interpreter
