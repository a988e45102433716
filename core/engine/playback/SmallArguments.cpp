#include "playback/SmallArguments.h"

#include "check/Inputs.h"
#include "check/Signature.h"
#include "playback/ArgumentText.h"
#include "session/Playback.h"
#include "support/Text.h"

#include <mlir/IR/TypeUtilities.h>
#include <mlir/Interfaces/LoopLikeInterface.h>

namespace irscope::interpreter {
namespace {

using mlir::FunctionOpInterface;

constexpr int64_t kMostWrittenElements = 1024;
constexpr int64_t kPlainSize = 4;
constexpr int64_t kTrips = 3;
constexpr int64_t kConspicuous = 99;
constexpr unsigned kPlainAttempts = 3;
constexpr unsigned kMostSmallAttempts = 24;
constexpr double kAttemptSeconds = 0.5;
constexpr int64_t kTryMultiplications = 10'000'000;

/// One argument: a text, or else seeded numbers.
struct Choice {
  std::string text;
  Seeded seeded;
};

/// An index that bounds a loop gives it a few trips.
std::optional<int64_t> boundOf(mlir::Value argument) {
  const auto has = [&](const auto &bounds) {
    return bounds && llvm::is_contained(*bounds, mlir::OpFoldResult(argument));
  };
  for (mlir::Operation *user : argument.getUsers())
    if (auto loop = dyn_cast<mlir::LoopLikeOpInterface>(user))
      return has(loop.getLoopLowerBounds()) ? 0 : has(loop.getLoopSteps()) ? 1 : kTrips;
  return std::nullopt;
}

/// Gaps between the elements show what a layout is for.
std::string layoutFor(mlir::Type type, Indices sizes) {
  const auto memref = dyn_cast<mlir::MemRefType>(type);
  llvm::SmallVector<int64_t> strides;
  int64_t offset = 0;
  if (!memref || sizes.size() != 1 || failed(memref.getStridesAndOffset(strides, offset)) ||
      mlir::ShapedType::isStatic(strides[0]) || mlir::ShapedType::isStatic(offset))
    return {};
  return " strided<[2], offset: 1>";
}

/// The first array counts from 1, the next in tens, and so on, so that a number tells where it is
/// from. Later attempts have smaller integers, which may be indices.
std::string elementsFor(mlir::Type type, Indices sizes, int64_t arrays, unsigned attempt) {
  const mlir::Type element = mlir::getElementTypeOrSelf(type);
  const int64_t count = countOf(sizes);
  if (!element.isIntOrIndexOrFloat() || count == 0 || count > kMostWrittenElements ||
      sizes.size() > kMostPlayedRank)
    return {};
  constexpr unsigned kRoomyBits = 16;
  const unsigned bits = element.isIndex() ? 64 : element.getIntOrFloatBitWidth();
  return nestedList(sizes,
                    [&](int64_t position) -> int64_t {
                      if (element.isIntOrIndex() && (attempt > 0 || bits < 8))
                        return (position * 3 + 2) % (attempt == 1 && bits >= 8 ? 4 : 2) *
                               (attempt % kPlainAttempts != 2 || bits == 1);
                      if (bits < kRoomyBits)
                        return position % kConspicuous + 1;
                      if (element.isIndex() && arrays > 0)
                        return count - 1 - position;
                      return arrays == 1 && count < 10 ? 10 * (position + 1)
                                                       : 100 * (arrays % 10) + position + 1;
                    }) +
         layoutFor(type, sizes);
}

/// The first attempts are the plainest. After them, sizes and integers are those that `maker` fits
/// to each other.
std::vector<Choice> choose(FunctionOpInterface function, InputMaker &maker, unsigned attempt) {
  const bool isPlain = attempt < kPlainAttempts;
  const Inputs fitted = maker.make(isPlain ? 0 : attempt - kPlainAttempts);
  std::vector<Choice> choices;
  int64_t arrays = 0;
  int64_t scalars = 0;
  for (const auto [parameter, input] : llvm::zip(function.getArguments(), fitted)) {
    const mlir::Type type = parameter.getType();
    const auto *seeded = std::get_if<Seeded>(&input);
    Choice &choice = choices.emplace_back(Choice{{}, seeded ? *seeded : Seeded()});
    if (const auto shaped = dyn_cast<mlir::ShapedType>(type)) {
      Shape &sizes = choice.seeded.sizes;
      if (isPlain && shaped.hasRank())
        for (const auto [size, fixed] : llvm::zip(sizes, shaped.getShape()))
          size = mlir::ShapedType::isDynamic(fixed) ? kPlainSize : fixed;
      if (const auto vector = dyn_cast<mlir::VectorType>(type); !vector || !vector.isScalable())
        choice.text = elementsFor(type, sizes, arrays++, attempt);
    } else if (type.isIntOrIndex() && !isPlain && !seeded) {
      choice.text = llvm::StringRef(std::get<std::string>(input)).split(" :").first;
    } else if (type.isIntOrIndex() && (type.isIndex() || attempt > 0 || boundOf(parameter) ||
                                       type.getIntOrFloatBitWidth() < 8)) {
      choice.text = concat(boundOf(parameter).value_or(attempt == 2 ? 0 : 1));
    } else if (type.isIntOrFloat()) {
      choice.text = concat(kConspicuous - 11 * (scalars++ % 9));
    }
  }
  return choices;
}

std::vector<Argument> valuesOf(const std::vector<Choice> &choices, FunctionOpInterface function,
                               const std::function<std::string(unsigned)> &nameOf) {
  std::vector<Argument> values;
  for (const auto [index, type] :
       llvm::enumerate(function.getArgumentTypes().take_front(choices.size()))) {
    const Choice &choice = choices[index];
    values.push_back(choice.text.empty() ? choice.seeded
                                         : argumentOf(choice.text, type, nameOf(index)));
  }
  return values;
}

} // namespace

SmallArguments smallArguments(EvaluationContext &evaluation,
                              const std::shared_ptr<const Program> &input, Program::Function entry,
                              const std::vector<std::string> &given) {
  FunctionOpInterface original = input->find(entry.name);
  const std::vector<Reading> readings =
      original ? readingsOf(Callee(original).type, Callee(entry.op).type) : std::vector<Reading>();
  if (readings.empty())
    original = entry.op;
  if (given.size() > entry.op.getNumArguments())
    throw BadRequest(concat('@', entry.name, " takes ",
                            counted(entry.op.getNumArguments(), "argument"), ", not ",
                            given.size()));
  const auto nameOf = [&](unsigned index) {
    return concat("argument ", index, " of @", entry.name);
  };

  InputMaker maker(original, evaluation.request().seed);
  std::vector<Choice> best;
  Outcome bestOutcome;
  for (unsigned attempt = 0; attempt < kMostSmallAttempts; ++attempt) {
    std::vector<Choice> choices = choose(original, maker, attempt);
    for (const auto [choice, text] : llvm::zip(choices, given))
      if (!llvm::StringRef(text).trim().empty())
        choice.text = text;
    if (choices.empty() && original == entry.op)
      break;
    Options options = evaluation.options(kAttemptSeconds);
    options.mostMultiplications = kTryMultiplications;
    Outcome outcome = run(original, valuesOf(choices, original, nameOf), options);
    // Other numbers help only against a fault.
    const bool isLast = outcome.ending != Ending::Faulted;
    if (attempt == 0 || outcome.ending == Ending::Returned) {
      best = std::move(choices);
      bestOutcome = std::move(outcome);
    }
    if (isLast)
      break;
  }

  SmallArguments made{valuesOf(best, entry.op, nameOf)};
  for (const Choice &choice : best)
    made.texts.push_back(choice.text);
  made.texts.resize(entry.op.getNumArguments());
  for (size_t result = 0; !readings.empty() && result < readings.front().size(); ++result) {
    const ResultPlace &place = readings.front()[result];
    if (place.kind != ResultPlace::Kind::OutParameter)
      continue;
    const auto type = cast<mlir::BaseMemRefType>(entry.op.getArgumentTypes()[place.index]);
    const Indices shape =
        result < bestOutcome.results.size() ? bestOutcome.results[result].shape() : Indices();
    made.values.emplace_back(
        Unwritten{Shape(type.hasRank() ? shape.take_front(type.getRank()) : shape)});
  }
  return made;
}

} // namespace irscope::interpreter
