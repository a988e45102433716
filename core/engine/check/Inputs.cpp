#include "check/Inputs.h"

#include "check/Evaluate.h"
#include "check/Program.h"
#include "support/Text.h"

#include <mlir/AsmParser/AsmParser.h>
#include <mlir/Dialect/MemRef/IR/MemRef.h>
#include <mlir/Dialect/Tensor/IR/Tensor.h>

namespace irscope::interpreter {
namespace {

using namespace mlir;

/// The lowest integer and how many there are. The first can index most tables.
constexpr std::array<std::pair<int32_t, uint32_t>, 7> kIntegerStyles{
    {{0, 8}, {-8, 17}, {0, 2}, {1, 9}, {0, 0}, {0, 1}, {-100, 201}}};
/// By how many dynamic sizes an argument has, so that no trial is much work.
constexpr std::array<int64_t, 5> kLargestSizes{1024, 1024, 64, 10, 5};

std::string textOf(Attribute attribute) {
  std::string text;
  llvm::raw_string_ostream(text) << attribute;
  return text;
}

bool fits(Type given, Type wanted) {
  const auto shaped = dyn_cast<ShapedType>(given);
  const auto wantedShape = dyn_cast<ShapedType>(wanted);
  if (!shaped || !wantedShape)
    return given == wanted;
  return shaped.getElementType() == wantedShape.getElementType() &&
         succeeded(verifyCompatibleShape(shaped, wantedShape));
}

bool listsSizes(mlir::Value argument) {
  return llvm::any_of(argument.getUses(), [](OpOperand &use) {
    return isa<tensor::ReshapeOp, memref::ReshapeOp>(use.getOwner()) && use.getOperandNumber() == 1;
  });
}

std::string listOf(ArrayRef<int64_t> sizes, Type element) {
  const auto items = llvm::map_to_vector(
      sizes, [&](int64_t size) -> Attribute { return IntegerAttr::get(element, size); });
  return textOf(DenseElementsAttr::get(RankedTensorType::get(std::ssize(sizes), element), items));
}

/// The type that an attribute with none is read as.
Type impliedBy(Type wanted) {
  const auto shaped = dyn_cast<ShapedType>(wanted);
  if (!shaped)
    return wanted;
  return shaped.hasStaticShape() && !isa<BaseMemRefType>(shaped.getElementType())
             ? RankedTensorType::get(shaped.getShape(), shaped.getElementType())
             : Type();
}

} // namespace

Inputs givenInputs(FunctionOpInterface function, const std::vector<std::string> &texts) {
  if (texts.size() != function.getNumArguments())
    throw BadRequest(concat('@', function.getName(), " takes ",
                            counted(function.getNumArguments(), "argument"), ", but --arg gives ",
                            texts.size()));
  Inputs inputs;
  for (auto [index, text, wanted] : llvm::enumerate(texts, function.getArgumentTypes())) {
    std::string error;
    const ScopedDiagnosticHandler listener(function.getContext(), [&](Diagnostic &diagnostic) {
      error = error.empty() ? diagnostic.str() : error;
    });
    // With somewhere to put its length, the parser reports to the handler and not to a terminal.
    size_t length = 0;
    const bool isTyped = text.find(':') != std::string::npos;
    const Attribute value =
        parseAttribute(text, function.getContext(), isTyped ? Type() : impliedBy(wanted), &length);
    const std::string tested = concat("argument ", index, " of @", function.getName(), " is ",
                                      interpreter::textOf(wanted), ", and '", text, "' is ");
    if (!value || length < StringRef(text).rtrim().size())
      throw BadRequest(concat(tested, "no such value", error.empty() ? "" : ": ", error));
    if (!isa<IntegerAttr, FloatAttr, ElementsAttr>(value))
      throw BadRequest(tested + "neither a number nor dense elements");
    if (const Type type = cast<TypedAttr>(value).getType(); !fits(type, wanted))
      throw BadRequest(tested + interpreter::textOf(type));
    inputs.emplace_back(textOf(value));
  }
  return inputs;
}

std::vector<Argument> argumentsOf(const Inputs &inputs, MLIRContext *context) {
  std::vector<Argument> arguments;
  for (const Input &input : inputs)
    if (const auto *text = std::get_if<std::string>(&input))
      arguments.emplace_back(parseAttribute(*text, context));
    else
      arguments.emplace_back(std::get<Seeded>(input));
  return arguments;
}

InputMaker::InputMaker(FunctionOpInterface function, uint64_t seed)
    : function_(function), seed_(mixed(seed, function.getName())),
      steersControl_(llvm::any_of(function.getArguments(), [](mlir::Value argument) {
        const auto shaped = dyn_cast<ShapedType>(argument.getType());
        return shaped ? !shaped.hasStaticShape() || listsSizes(argument)
                      : argument.getType().isIntOrIndex();
      })) {
  if (steersControl_)
    extents_.emplace(function);
  size_t mostDynamic = 0;
  for (const Type type : function.getArgumentTypes())
    if (const auto shaped = dyn_cast<ShapedType>(type); shaped && shaped.hasRank())
      mostDynamic = std::max(mostDynamic, shaped.getNumDynamicDims());
  largestSize_ = kLargestSizes[std::min(mostDynamic, kLargestSizes.size() - 1)];
}

Inputs InputMaker::make(unsigned attempt) {
  constexpr std::array kStyles{Style::Fitted, Style::Fitted, Style::Free, Style::Uniform};
  const Style style = kStyles[attempt % kStyles.size()];
  Random random(mixed(seed_, attempt));
  int64_t size = between(random, 1, std::min<int64_t>(8, largestSize_));
  if (extents_) {
    // Most sizes are small and unequal. Some pass the usual tiles and vectors, and a few are 0.
    constexpr std::array<std::pair<int64_t, int64_t>, 5> kSizes{
        {{2, 5}, {1, 3}, {3, 9}, {0, 4}, {7, 18}}};
    const auto [lowest, highest] = kSizes[attempt % kSizes.size()];
    extents_->draw(random, std::min(lowest, largestSize_ - 1), std::min(highest, largestSize_));
    if (const int64_t constant = someConstant(random);
        random() % 2 && constant > 0 && constant <= largestSize_)
      size = constant;
  }
  Inputs inputs;
  for (const BlockArgument argument : function_.getArguments()) {
    auto [lowest, choices] = kIntegerStyles[attempt % kIntegerStyles.size()];
    // MLIR takes for granted that arithmetic on indices does not overflow.
    if (!choices && getElementTypeOrSelf(argument).isIndex())
      choices = 4;
    const Seeding seeding{random(), lowest, choices, attempt % 2 == 1};
    if (argument.getType().isIntOrIndex())
      inputs.push_back(integerFor(argument, style, size, seeding, random));
    else if (const auto sizes = listsSizes(argument) ? extents_->shapeFor(argument) : std::nullopt)
      inputs.emplace_back(listOf(*sizes, getElementTypeOrSelf(argument)));
    else
      inputs.emplace_back(Seeded{seeding, sizesFor(argument, style, size, random)});
  }
  return inputs;
}

int64_t InputMaker::someConstant(Random &random) const {
  const std::vector<int64_t> &constants = extents_->constants();
  return constants.empty() ? 0 : constants[random() % constants.size()];
}

Input InputMaker::integerFor(mlir::Value argument, Style style, int64_t size,
                             const Seeding &seeding, Random &random) const {
  const Type type = argument.getType();
  std::optional<int64_t> number;
  if (type.isInteger(1))
    number = between(random, 0, 1);
  else if (style == Style::Fitted)
    number = extents_->numberOf(argument);
  else if (style == Style::Uniform && type.isIndex())
    number = std::array<int64_t, 4>{0, 1, size, between(random, 0, size)}[random() % 4];
  else if (random() % 2)
    number = someConstant(random) + between(random, -1, 1);
  // No caller passes a negative size, though a loop of no trips may hide it from the input.
  if (const std::optional<int64_t> fitted = extents_->numberOf(argument))
    number = number >= 0 ? number : fitted;
  if (!number)
    return Seeded{seeding};
  const unsigned bits = type.isIndex() ? 64 : type.getIntOrFloatBitWidth();
  return textOf(IntegerAttr::get(type, APInt(64, *number, true).sextOrTrunc(bits)));
}

Shape InputMaker::sizesFor(mlir::Value argument, Style style, int64_t size, Random &random) const {
  const auto type = dyn_cast<ShapedType>(argument.getType());
  if (!type)
    return {};
  Shape sizes;
  if (!type.hasRank()) {
    if (const auto cast = extents_->shapeFor(argument); cast && style != Style::Free)
      return {cast->begin(), cast->end()};
    sizes.assign(between(random, 1, 3), std::min<int64_t>(size, 8));
    return sizes;
  }
  llvm::append_range(sizes, type.getShape());
  for (auto [index, each] : llvm::enumerate(sizes))
    if (ShapedType::isDynamic(each))
      each = style == Style::Uniform ? size : extents_->sizeOf(argument, index);
  return sizes;
}

} // namespace irscope::interpreter
