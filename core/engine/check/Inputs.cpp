#include "check/Inputs.h"

#include "check/Evaluate.h"
#include "check/Program.h"
#include "support/Text.h"

#include <llvm/ADT/StringExtras.h>
#include <mlir/AsmParser/AsmParser.h>
#include <mlir/Dialect/MemRef/IR/MemRef.h>
#include <mlir/Dialect/Tensor/IR/Tensor.h>

namespace irscope::interpreter {
namespace {

using namespace mlir;

using Floats = Seeding::Floats;

/// The lowest integer, how many there are, and how many of eight are constants of the program. The
/// second style can index most tables.
constexpr auto kIntegerStyles =
    std::to_array<std::tuple<int32_t, uint32_t, uint8_t>>({{-8, 17, 0},
                                                           {0, 8, 0},
                                                           {-128, 256, 2},
                                                           {0, 2, 0},
                                                           {1, 9, 0},
                                                           {-8, 17, 8},
                                                           {-32768, 65536, 0},
                                                           {0, 1, 0},
                                                           {0, 4, 3}});
/// The first three differ most, since a slow function gets no more.
constexpr auto kFloatStyles = std::to_array<Seeding>({
    {},
    {.floats = Floats::Fine, .lowestExponent = -4, .exponents = 13, .poolEighths = 2},
    {.floats = Floats::Fine, .lowestExponent = -5},
    {.isPositive = true},
    {.floats = Floats::Halves},
    {.poolEighths = 8},
    {.floats = Floats::Fine, .lowestExponent = -16, .exponents = 33},
});
/// From this attempt on, each argument has a style of its own.
constexpr unsigned kFirstMixedAttempt = 14;

/// For an argument whose sizes are chosen to pass the program's tiles.
constexpr int64_t kMostDynamicElements = 40'000;
/// By how many dynamic sizes an argument has, so that no run is much work.
constexpr std::array<int64_t, 5> kLargestSizes{1024, 1024, 64, 10, 5};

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
  return llvm::to_string(
      DenseElementsAttr::get(RankedTensorType::get(std::ssize(sizes), element), items));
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

Inputs givenInputs(const Callee &callee, const std::vector<std::string> &texts) {
  auto function = cast<FunctionOpInterface>(callee.op);
  if (texts.size() != callee.type.getNumInputs())
    throw BadRequest(concat('@', function.getName(), " takes ",
                            counted(callee.type.getNumInputs(), "argument"), ", but --arg gives ",
                            texts.size()));
  Inputs inputs;
  for (auto [index, text, wanted] : llvm::enumerate(texts, callee.type.getInputs())) {
    std::string error;
    const ScopedDiagnosticHandler listener(function.getContext(), [&](Diagnostic &diagnostic) {
      error = error.empty() ? diagnostic.str() : error;
    });
    // With somewhere to put its length, the parser reports to the handler and not to a terminal.
    size_t length = 0;
    const bool isTyped = text.find(':') != std::string::npos;
    const Attribute value =
        parseAttribute(text, function.getContext(), isTyped ? Type() : impliedBy(wanted), &length);
    const std::string subject = concat("argument ", index, " of @", function.getName(), " is ",
                                       llvm::to_string(wanted), ", and '", text, "' is ");
    if (!value || length < StringRef(text).rtrim().size())
      throw BadRequest(concat(subject, "no such value", error.empty() ? "" : ": ", error));
    if (!isa<IntegerAttr, FloatAttr, ElementsAttr>(value))
      throw BadRequest(subject + "neither a number nor dense elements");
    if (const Type type = cast<TypedAttr>(value).getType(); !fits(type, wanted))
      throw BadRequest(subject + llvm::to_string(type));
    inputs.emplace_back(llvm::to_string(value));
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

InputMaker::InputMaker(FunctionOpInterface function, uint64_t seed, Hints hints,
                       std::vector<bool> isBuffer)
    : function_(function), seed_(mixed(seed, function.getName())), hints_(std::move(hints)),
      isBuffer_(std::move(isBuffer)),
      steersControl_(llvm::any_of(function.getArguments(), [](mlir::Value argument) {
        const auto shaped = dyn_cast<ShapedType>(argument.getType());
        return shaped ? !shaped.hasStaticShape() || listsSizes(argument)
                      : argument.getType().isIntOrIndex();
      })) {
  isBuffer_.resize(function.getNumArguments());
  if (steersControl_)
    extents_.emplace(function);
  size_t mostDynamic = 0;
  for (const Type type : function.getArgumentTypes())
    if (const auto shaped = dyn_cast<ShapedType>(type); shaped && shaped.hasRank())
      mostDynamic = std::max(mostDynamic, shaped.getNumDynamicDims());
  largestSize_ = kLargestSizes[std::min(mostDynamic, kLargestSizes.size() - 1)];
}

int64_t InputMaker::drawSizes(unsigned attempt, Random &random) {
  int64_t size = between(random, 1, std::min<int64_t>(8, largestSize_));
  if (!extents_)
    return size;
  if (const int64_t constant = someConstant(random);
      random() % 2 && constant > 0 && constant <= largestSize_)
    size = constant;
  if (attempt % 16 == 15)
    size = 0;
  // Most sizes are small and unequal, and a few are 0.
  constexpr std::array<std::pair<int64_t, int64_t>, 5> kSizes{
      {{2, 5}, {1, 3}, {3, 9}, {0, 4}, {7, 18}}};
  const auto small = [&, range = kSizes[attempt % kSizes.size()]] {
    return between(random, std::min(range.first, largestSize_ - 1),
                   std::min(range.second, largestSize_));
  };
  const auto isTooLarge = [&](mlir::Value argument) {
    const auto type = dyn_cast<ShapedType>(argument.getType());
    return type && type.hasRank() && !type.hasStaticShape() &&
           countOf(sizesFor(argument, Style::Fitted, 0, random)) > kMostDynamicElements;
  };
  // Every third attempt passes the tiles, in as many dimensions as there is room for.
  constexpr unsigned kMostDraws = 12;
  for (unsigned draw = 0; attempt % 3 == 2 && !hints_.sizes.empty() && draw < kMostDraws; ++draw) {
    extents_->draw(random, [&] {
      return random() % (1 + draw / 2) ? small() : hints_.sizes[random() % hints_.sizes.size()];
    });
    if (llvm::none_of(function_.getArguments(), isTooLarge))
      return size;
  }
  extents_->draw(random, small);
  return size;
}

Seeding InputMaker::seedingFor(mlir::Value argument, unsigned attempt, Random &random) const {
  const uint64_t style = attempt < kFirstMixedAttempt || attempt % 2 ? attempt : random();
  Seeding seeding = kFloatStyles[style % kFloatStyles.size()];
  if (getElementTypeOrSelf(getElementTypeOrSelf(argument)).isIntOrIndex())
    std::tie(seeding.lowest, seeding.choices, seeding.poolEighths) =
        kIntegerStyles[style % kIntegerStyles.size()];
  // An index is mostly a size or a bound, and a large one only makes the run long.
  if (getElementTypeOrSelf(argument).isIndex() && seeding.choices > 256)
    std::tie(seeding.lowest, seeding.choices) = std::pair(0, 4);
  seeding.seed = random();
  seeding.pool = hints_.ordinary;
  seeding.poolEighths = seeding.pool ? seeding.poolEighths : 0;
  return seeding;
}

Inputs InputMaker::make(unsigned attempt) {
  constexpr std::array kStyles{Style::Fitted, Style::Fitted, Style::Free, Style::Uniform};
  const Style style = kStyles[attempt % kStyles.size()];
  Random random(mixed(seed_, attempt));
  const int64_t size = drawSizes(attempt, random);
  Inputs inputs;
  for (const BlockArgument argument : function_.getArguments()) {
    const Seeding seeding = seedingFor(argument, attempt, random);
    if (argument.getType().isIntOrIndex())
      inputs.push_back(integerFor(argument, style, size, seeding, random));
    else if (const auto sizes = listsSizes(argument) ? extents_->shapeFor(argument) : std::nullopt)
      inputs.emplace_back(listOf(*sizes, getElementTypeOrSelf(argument)));
    else
      inputs.emplace_back(Seeded{seeding, sizesFor(argument, style, size, random),
                                 isBuffer_[argument.getArgNumber()] && attempt % 2 == 1});
  }
  return inputs;
}

bool InputMaker::shareMemory(Inputs &inputs, unsigned attempt) const {
  FunctionOpInterface function = function_;
  const auto mayOverlap = [&](unsigned index) {
    return isBuffer_[index] && std::holds_alternative<Seeded>(inputs[index]) &&
           !function.getArgAttr(index, "llvm.noalias") &&
           llvm::none_of(function.getArgument(index).getUsers(),
                         [](Operation *user) { return user->hasAttr("restrict"); });
  };
  std::vector<std::pair<unsigned, unsigned>> pairs;
  for (unsigned second = 0; second < inputs.size(); ++second)
    for (unsigned first = 0; first < second; ++first)
      if (mayOverlap(first) && mayOverlap(second) &&
          cast<BaseMemRefType>(function.getArgumentTypes()[first]).getElementType() ==
              cast<BaseMemRefType>(function.getArgumentTypes()[second]).getElementType() &&
          cast<BaseMemRefType>(function.getArgumentTypes()[first]).getMemorySpace() ==
              cast<BaseMemRefType>(function.getArgumentTypes()[second]).getMemorySpace())
        pairs.emplace_back(first, second);
  if (pairs.empty())
    return false;
  const auto [first, second] = pairs[attempt % pairs.size()];
  auto &seeded = std::get<Seeded>(inputs[second]);
  seeded.sharesWith = first;
  seeded.sharedFrom = static_cast<int64_t>(attempt / pairs.size() % 3);
  return true;
}

std::optional<Inputs> InputMaker::makeUnusual(Inputs inputs, explain::Unusual kind,
                                              unsigned attempt) const {
  using enum explain::Unusual;
  if (kind == SharedMemory)
    return shareMemory(inputs, attempt) ? std::optional(inputs) : std::nullopt;
  static const Pool *const notANumber = Pool{.reals = {NAN}}.kept();
  static const Pool *const infinities = Pool{.reals = {INFINITY, -INFINITY}}.kept();
  Random random(mixed(seed_ + raw(kind), attempt));
  bool isChanged = false;
  for (const auto [input, argument] :
       llvm::zip(inputs, FunctionOpInterface(function_).getArguments())) {
    const Type element = getElementTypeOrSelf(getElementTypeOrSelf(argument));
    // MLIR takes for granted that arithmetic on indices does not overflow.
    const bool fits = isa<FloatType>(element) || (kind == Extreme && element.isInteger() &&
                                                  !element.isInteger(1) && !listsSizes(argument));
    if (!fits || (attempt > 0 && random() % 3 == 0))
      continue;
    isChanged = true;
    if (!std::holds_alternative<Seeded>(input))
      input = Seeded();
    Seeding &seeding = std::get<Seeded>(input).seeding;
    seeding.seed = random();
    seeding.pool = kind == NotANumber ? notANumber : kind == Infinity ? infinities : hints_.extreme;
    seeding.poolEighths = !seeding.pool ? 0 : kind != Extreme && attempt % 3 == 1 ? 8 : 2;
    if (kind == Extreme)
      std::tie(seeding.floats, seeding.choices) = std::pair(Floats::Edges, 0);
  }
  return isChanged ? std::optional(inputs) : std::nullopt;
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
  // MLIR's printer takes longer to start than a small function takes to run.
  if (type.isIndex())
    return concat(*number, " : index");
  const unsigned bits = type.getIntOrFloatBitWidth();
  const bool isUnsigned = type.isUnsignedInteger() || type.isSignlessInteger(1);
  return concat(llvm::toString(APInt(64, *number, true).sextOrTrunc(bits), 10, !isUnsigned),
                type.isSignlessInteger() ? " : i"
                : isUnsigned             ? " : ui"
                                         : " : si",
                bits);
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
