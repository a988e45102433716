#include "check/Hints.h"

#include <mlir/IR/BuiltinAttributes.h>
#include <mlir/IR/BuiltinTypes.h>
#include <mlir/IR/IntegerSet.h>
#include <set>

namespace irscope::interpreter {

namespace {

constexpr int64_t kMostConstantElements = 16;
constexpr size_t kMostConstants = 64;
/// A comparison with a sum or a product turns where the argument is a difference or a quotient of
/// constants.
constexpr size_t kMostCombined = 5;
constexpr int64_t kLargestOrdinaryInteger = 1 << 30;
constexpr double kLargestOrdinaryReal = 1e12;
constexpr int64_t kLargestTile = 4096;

struct Constants {
  explicit Constants(llvm::ArrayRef<mlir::Operation *> roots) {
    mlir::AttrTypeWalker walker;
    walker.addWalk([this](mlir::Attribute attribute) { add(attribute); });
    walker.addWalk([this](mlir::VectorType type) {
      integers.insert(type.getShape().begin(), type.getShape().end());
    });
    for (mlir::Operation *root : roots)
      root->walk([&](mlir::Operation *op) {
        for (const mlir::NamedAttribute each : op->getAttrs())
          if (each.getName() != "operandSegmentSizes" && each.getName() != "predicate" &&
              each.getName() != "alignment")
            walker.walk(each.getValue());
        for (const mlir::Type type : op->getResultTypes())
          walker.walk(type);
      });
  }

  void add(mlir::Attribute attribute) {
    if (auto integer = dyn_cast<mlir::IntegerAttr>(attribute);
        integer && integer.getValue().isSignedIntN(64))
      integers.insert(integer.getValue().getSExtValue());
    if (auto real = dyn_cast<mlir::FloatAttr>(attribute); real && real.getValue().isFinite())
      reals.insert(real.getValueAsDouble());
    if (auto list = dyn_cast<mlir::DenseI64ArrayAttr>(attribute))
      for (const int64_t each : list.asArrayRef())
        if (mlir::ShapedType::isStatic(each))
          integers.insert(each);
    if (auto dense = dyn_cast<mlir::DenseIntOrFPElementsAttr>(attribute);
        dense && (dense.isSplat() || dense.size() <= kMostConstantElements))
      for (int64_t index = 0;
           index < std::min<int64_t>(dense.size(), dense.isSplat() ? 1 : kMostConstantElements);
           ++index)
        add(dense.getValues<mlir::Attribute>()[index]);
    if (auto map = dyn_cast<mlir::AffineMapAttr>(attribute))
      addFrom(map.getValue().getResults());
    if (auto set = dyn_cast<mlir::IntegerSetAttr>(attribute))
      addFrom(set.getValue().getConstraints());
  }

  void addFrom(llvm::ArrayRef<mlir::AffineExpr> expressions) {
    for (const mlir::AffineExpr whole : expressions)
      whole.walk([this](mlir::AffineExpr part) {
        if (auto constant = dyn_cast<mlir::AffineConstantExpr>(part);
            constant && constant.getValue() != INT64_MIN)
          integers.insert(std::abs(constant.getValue()));
      });
  }

  std::set<int64_t> integers;
  std::set<double> reals;
};

/// Those in only one set come first, and again among all.
template <class Number>
std::vector<Number> byInterest(const std::set<Number> &a, const std::set<Number> &b) {
  std::vector<Number> numbers;
  if (!b.empty())
    std::ranges::set_symmetric_difference(a, b, std::back_inserter(numbers));
  numbers.resize(std::min(numbers.size(), kMostConstants));
  std::ranges::set_union(a, b, std::back_inserter(numbers));
  numbers.resize(std::min(numbers.size(), 2 * kMostConstants));
  return numbers;
}

bool isOrdinary(int64_t number) {
  return -kLargestOrdinaryInteger < number && number < kLargestOrdinaryInteger;
}
bool isOrdinary(double number) {
  return number == 0 ||
         (std::abs(number) < kLargestOrdinaryReal && std::abs(number) > 1 / kLargestOrdinaryReal);
}

template <class Number>
std::vector<Number> withNeighbours(std::vector<Number> constants, std::vector<Number> &extreme) {
  std::ranges::copy_if(constants, std::back_inserter(extreme),
                       [](Number each) { return !isOrdinary(each); });
  std::erase_if(constants, [](Number each) { return !isOrdinary(each); });
  std::vector<Number> numbers{0, 0, 1, -1};
  for (const Number each : constants)
    numbers.insert(numbers.end(),
                   {each, each, each, each - 1, each + 1, -each, 2 * each, each / 2});
  constants.resize(std::min(constants.size(), kMostCombined));
  for (const Number a : constants)
    for (const Number b : constants)
      if (a != b && a != 0 && b != 0)
        numbers.insert(numbers.end(), {a - b, a / b});
  std::erase_if(numbers, [](Number each) { return !isOrdinary(each); });
  return numbers;
}

} // namespace

Hints::Hints(llvm::ArrayRef<mlir::Operation *> earlier, llvm::ArrayRef<mlir::Operation *> later) {
  const Constants ours(earlier);
  const Constants theirs(later);
  std::vector<int64_t> integers = byInterest(ours.integers, theirs.integers);
  std::vector<double> reals = byInterest(ours.reals, theirs.reals);
  for (const int64_t size : integers)
    if (size > 1 && size <= kLargestTile)
      sizes.insert(sizes.end(),
                   {size - 1, size, size + 1, 2 * size, 2 * size + 1, 2 * size + size / 2 + 1});
  sizes.insert(sizes.end(), {19, 37, 70});
  // A cast may lie between an argument and its comparison.
  const std::vector<int64_t> ownIntegers = integers;
  for (const double each : reals)
    if (std::abs(each) < kLargestOrdinaryInteger)
      integers.push_back(static_cast<int64_t>(each));
  for (const int64_t each : llvm::ArrayRef(ownIntegers).take_front(kMostCombined))
    reals.push_back(static_cast<double>(each));
  Pool rare;
  ordinary = Pool{withNeighbours(std::move(integers), rare.integers),
                  withNeighbours(std::move(reals), rare.reals)}
                 .kept();
  for (const uint64_t each : std::exchange(rare.integers, {}))
    for (const uint64_t near : {each - 1, each, each + 1})
      rare.integers.push_back(static_cast<int64_t>(near));
  extreme = rare.kept();
}

} // namespace irscope::interpreter
