#include "check/Comparison.h"

#include "support/Text.h"

#include <cmath>

namespace irscope::interpreter {
namespace {

using Kind = Number::Kind;
using Found = std::optional<Discrepancy>;

constexpr int64_t kSampleSize = 257;
constexpr int64_t kPieceSize = 256;
constexpr double kSingleEpsilon = std::numeric_limits<float>::epsilon();
constexpr double kDoubleEpsilon = std::numeric_limits<double>::epsilon();

bool isReal(const Number &number) { return number.kind >= Kind::Single; }
double magnitudeOf(const Number &number) { return std::hypot(number.real, number.imaginary); }

std::vector<Number> sampleOf(const Datum &datum) {
  const int64_t size = std::min(datum.count(), kSampleSize);
  std::vector<Number> sample;
  sample.reserve(size);
  for (int64_t index = 0; index < size; ++index)
    sample.push_back(datum.at(static_cast<int64_t>(Int128{index} * datum.count() / size)));
  return sample;
}

/// Reassociation moves a sum by a share of its terms, however small the sum is. So an element is
/// also judged by the median size of those around it, and one that is alone by epsilon.
class Tolerance {
public:
  explicit Tolerance(llvm::ArrayRef<Number> neighbours) : isAlone_(neighbours.size() == 1) {
    std::vector<double> sizes;
    for (const Number &number : neighbours)
      if (isReal(number) && std::isnormal(magnitudeOf(number)))
        sizes.push_back(magnitudeOf(number));
    llvm::sort(sizes);
    typical_ = sizes.empty() ? 0 : sizes[(sizes.size() - 1) / 2];
  }

  [[nodiscard]] bool accepts(const Number &before, const Number &after, double epsilon) const {
    if (before.kind == Kind::Undefined || after.kind == Kind::Undefined)
      return before.kind == Kind::Undefined;
    if (!isReal(before) || !isReal(after))
      return isReal(before) == isReal(after) && before.integer == after.integer;
    const double share = epsilon > kSingleEpsilon   ? std::min(16 * epsilon, 1.0 / 16)
                         : epsilon > kDoubleEpsilon ? 1e-4
                                                    : 1e-10;
    const double bound = share * std::max({magnitudeOf(before), magnitudeOf(after), typical_}) +
                         (isAlone_ ? 4 * std::min(epsilon, kSingleEpsilon) : 0);
    const auto near = [&](double a, double b) {
      return a == b || (std::isnan(a) && std::isnan(b)) ||
             (std::isfinite(a - b) && std::abs(a - b) <= bound);
    };
    return near(before.real, after.real) && near(before.imaginary, after.imaginary);
  }

private:
  bool isAlone_;
  double typical_;
};

double epsilonOf(const Element &element) {
  return element.part ? element.part->epsilon() : element.isFloat() ? element.epsilon() : 0;
}

std::string valueText(const Number &number) {
  return number.kind == Kind::Undefined ? "undefined" : toText(number);
}

std::string quoted(std::string_view line) {
  constexpr size_t kLongest = 60;
  return concat('"', line.substr(0, kLongest), line.size() > kLongest ? "…" : "", '"');
}

/// Line `number`, from 1, with its numbers.
std::string lineOf(const Printed &printed, size_t number) {
  std::string line;
  size_t next = 0;
  for (const char each : printed.outline) {
    const bool isNumber = each == Printed::kNumber && next < printed.numbers.size();
    if (each == '\n' && --number == 0)
      return quoted(line);
    if (number == 1 && each != '\n')
      line += isNumber ? toText(printed.numbers[next]) : std::string(1, each);
    next += isNumber ? 1 : 0;
  }
  return line.empty() ? "missing" : quoted(line);
}

Found comparePrinted(const Printed &before, const Printed &after) {
  const Tolerance tolerance(before.numbers);
  size_t line = 1;
  size_t inLine = 0;
  size_t next = 0;
  for (size_t at = 0; at < std::max(before.outline.size(), after.outline.size()); ++at) {
    if (at == std::min(before.outline.size(), after.outline.size()) ||
        before.outline[at] != after.outline[at])
      return {{concat("printed line ", line), lineOf(before, line), lineOf(after, line)}};
    if (before.outline[at] == '\n') {
      ++line;
      inLine = 0;
    } else if (before.outline[at] == Printed::kNumber &&
               next < std::min(before.numbers.size(), after.numbers.size())) {
      const Number &was = before.numbers[next];
      const Number &is = after.numbers[next++];
      ++inLine;
      if (!tolerance.accepts(was, is, was.kind == Kind::Double ? kDoubleEpsilon : kSingleEpsilon))
        return {{concat(inLine > 1 ? concat("number ", inLine, " of") : "the number on",
                        " printed line ", line),
                 valueText(was), valueText(is)}};
    }
  }
  return std::nullopt;
}

Found compareEvents(const std::vector<Event> &before, const std::vector<Event> &after) {
  for (size_t index = 0; index < std::max(before.size(), after.size()); ++index) {
    const auto calleeIn = [&](const std::vector<Event> &events) {
      return index < events.size() ? concat('@', events[index].callee) : "none";
    };
    if (calleeIn(before) != calleeIn(after))
      return {{concat("call ", index + 1, " to a function with no body"), calleeIn(before),
               calleeIn(after)}};
    unsigned number = 0;
    for (auto [was, is] : llvm::zip(before[index].arguments, after[index].arguments))
      if (Found found = compare(was, is,
                                concat("argument ", number++, " of call ", index + 1, ", to ",
                                       calleeIn(before), ',')))
        return found;
  }
  return std::nullopt;
}

Found compareResult(const RunPair &runs, size_t index, ResultPlace place) {
  const Datum &before = runs.before.results[index];
  const std::string what = concat("result ", index);
  if (place.kind == ResultPlace::Kind::Result)
    return compare(before, runs.after.results[place.index], what);
  if (place.kind == ResultPlace::Kind::OutParameter)
    return compare(before, runs.after.finalArguments[place.index], what);
  // Of the buffers that may hold it, one that was written tells most.
  mlir::FunctionOpInterface former = runs.beforeFunction;
  mlir::FunctionOpInterface function = runs.afterFunction;
  Found first;
  for (unsigned argument = 0; argument < former.getNumArguments(); ++argument) {
    const mlir::Type type = function.getArgumentTypes()[argument];
    if (!isa<mlir::BaseMemRefType>(type) || !holdSame(former.getResultTypes()[index], type))
      continue;
    const Datum &held = runs.after.finalArguments[argument];
    Found found = compare(before, held, concat(what, ", now left in argument ", argument, ','));
    if (!found)
      return found;
    if (!first || compare(runs.after.arguments[argument], held, ""))
      first = std::move(found);
  }
  return first;
}

Found compareResults(const RunPair &runs, const std::vector<Reading> &readings) {
  Found best;
  size_t furthest = 0;
  for (const Reading &reading : readings) {
    Found found;
    size_t index = 0;
    while (index < reading.size() && !found) {
      found = compareResult(runs, index, reading[index]);
      ++index;
    }
    if (!found)
      return found;
    if (index > furthest) {
      furthest = index;
      best = std::move(found);
    }
  }
  return best;
}

/// What some numbers tell about the program that made them, from least to most.
enum class Evidence : uint8_t { None, Undefined, NotANumber, Uniform, Some };

Evidence evidenceOf(llvm::ArrayRef<Number> numbers) {
  constexpr size_t kFewestAlike = 4;
  Evidence evidence = Evidence::None;
  const Number *first = nullptr;
  for (const Number &number : numbers) {
    if (number.kind == Kind::Undefined || std::isnan(number.real)) {
      evidence = std::max(evidence, isReal(number) ? Evidence::NotANumber : Evidence::Undefined);
      continue;
    }
    first = first ? first : &number;
    if (numbers.size() < kFewestAlike || number.integer != first->integer ||
        number.real != first->real || number.imaginary != first->imaginary)
      return Evidence::Some;
    evidence = Evidence::Uniform;
  }
  return evidence;
}

} // namespace

Found compare(const Datum &before, const Datum &after, std::string_view what) {
  if (before.shape() != after.shape())
    return {{concat("the shape of ", what), listed(before.shape()), listed(after.shape())}};
  return compareElements(before, after, what);
}

Found compareElements(const Datum &before, const Datum &after, std::string_view what) {
  if (before.count() != after.count())
    return {{concat("the size of ", what), concat(before.count()), concat(after.count())}};
  const bool isOneType = &before.element() == &after.element();
  const double epsilon = std::max(epsilonOf(before.element()), epsilonOf(after.element()));
  std::optional<Tolerance> tolerance;
  std::array<Number, kPieceSize> was;
  std::array<Number, kPieceSize> is;
  for (int64_t first = 0; first < before.count(); first += kPieceSize) {
    first = isOneType ? before.firstUnlike(after, first) : first;
    const auto size = static_cast<size_t>(std::min(kPieceSize, before.count() - first));
    if (size == 0)
      break;
    if (!tolerance)
      tolerance.emplace(sampleOf(before));
    before.read(first, {was.data(), size});
    after.read(first, {is.data(), size});
    for (size_t index = 0; index < size; ++index)
      if (!tolerance->accepts(was[index], is[index], epsilon))
        return {{before.shape().empty()
                     ? std::string(what)
                     : concat("element ", listed(delinearized(first + index, before.shape())),
                              " of ", what),
                 valueText(was[index]), valueText(is[index])}};
  }
  return std::nullopt;
}

Found compare(const RunPair &runs, const std::vector<Reading> &readings) {
  if (Found found = compareResults(runs, readings))
    return found;
  if (Found found = comparePrinted(runs.before.printed, runs.after.printed))
    return found;
  if (Found found = compareEvents(runs.before.events, runs.after.events))
    return found;
  for (size_t index = 0; index < runs.isObserved.size(); ++index)
    if (runs.isObserved[index])
      if (Found found = compare(runs.before.finalArguments[index], runs.after.finalArguments[index],
                                concat("what is left in argument ", index)))
        return found;
  return std::nullopt;
}

std::vector<unsigned> overwrittenArguments(const RunPair &runs) {
  std::vector<unsigned> changed;
  for (unsigned index = 0; index < runs.isObserved.size(); ++index) {
    const Datum &start = runs.after.arguments[index];
    if (!runs.isObserved[index] &&
        start.firstUnlike(runs.after.finalArguments[index]) < start.count())
      changed.push_back(index);
  }
  return changed;
}

std::string_view weaknessOf(const Outcome &outcome, const std::vector<bool> &isObserved) {
  Evidence best = outcome.events.empty() ? evidenceOf(outcome.printed.numbers) : Evidence::Some;
  for (const Datum &result : outcome.results)
    best = std::max(best, evidenceOf(sampleOf(result)));
  for (auto [observed, start, end] :
       llvm::zip(isObserved, outcome.arguments, outcome.finalArguments))
    if (observed && start.firstUnlike(end) < start.count())
      best = std::max(best, evidenceOf(sampleOf(end)));
  constexpr std::array<std::string_view, 5> kTexts{
      "it has no outputs", "it leaves its outputs undefined", "its outputs are NaN", kUniform, ""};
  return kTexts.at(raw(best));
}

} // namespace irscope::interpreter
