#include "check/Comparison.h"

#include "check/SortedPrint.h"
#include "support/Text.h"

#include <numeric>

namespace irscope::interpreter {

namespace {

using explain::Output;
using explain::Weakness;
using Found = std::optional<Difference>;

/// Finds one output in any run of a side; null if the run does not have it.
using Pick = llvm::function_ref<const Datum *(const Outcome &)>;

template <class Item> const Item *itemOf(const std::vector<Item> &items, size_t index) {
  return index < items.size() ? &items[index] : nullptr;
}

auto picking(std::vector<Datum> Outcome::*list, size_t index) {
  return [=](const Outcome &run) { return itemOf(run.*list, index); };
}

Found compareOutput(const RunPair &runs, Pick ofBefore, Pick ofAfter, Output output) {
  const Datum &before = *ofBefore(runs.before.outcome);
  const Datum &after = *ofAfter(runs.after.outcome);
  if (before.hasAnyShape())
    return std::nullopt;
  if (before.shape() != after.shape() && output.kind != Output::Kind::Global) {
    output.part = Output::Part::Shape;
    return Difference{{nameOf(output), listed(before.shape()), listed(after.shape())}};
  }
  return compareElements(
      before, after, std::move(output), [&](const Number &was, const Number &is, int64_t position) {
        const auto reading = [&](Pick pick) {
          return [pick, position](const Outcome &run) {
            const Datum *datum = pick(run);
            return datum && position < datum->count() ? datum->at(position) : Number();
          };
        };
        return runs.allowance.accepts(was, is, reading(ofBefore), reading(ofAfter));
      });
}

/// Line `number`, from 1, with its numbers.
std::optional<std::string> lineOf(const Printed &printed, size_t number) {
  std::string line;
  size_t next = 0;
  for (const char each : printed.outline) {
    const bool isNumber = each == Printed::kNumber && next < printed.numbers.size();
    if (each == '\n' && --number == 0)
      return line;
    if (number == 1 && each != '\n')
      line += isNumber ? toText(printed.numbers[next]) : std::string(1, each);
    next += isNumber ? 1 : 0;
  }
  return line.empty() ? std::nullopt : std::optional(line);
}

Found comparePrinted(const RunPair &runs) {
  const Printed &reference = runs.before.outcome.printed;
  const SortedPrint ours = sortedAs(reference, reference);
  const SortedPrint theirs = sortedAs(runs.after.outcome.printed, reference);
  const Printed &before = ours.printed;
  const Printed &after = theirs.printed;
  Output line{Output::Kind::PrintedLine, 1};
  size_t next = 0;
  const auto reading = [&next](const SortedPrint &side) {
    return [&](const Outcome &run) {
      const size_t *origin = itemOf(side.origins, next);
      const Number *number = origin ? itemOf(run.printed.numbers, *origin) : nullptr;
      return number ? *number : Number();
    };
  };
  for (size_t at = 0; at < std::max(before.outline.size(), after.outline.size()); ++at) {
    if (at == std::min(before.outline.size(), after.outline.size()) ||
        before.outline[at] != after.outline[at])
      return Difference{{nameOf(Output{Output::Kind::PrintedLine, line.index}),
                         explain::lineText(lineOf(before, line.index)),
                         explain::lineText(lineOf(after, line.index))}};
    if (before.outline[at] == '\n') {
      line = {Output::Kind::PrintedLine, line.index + 1};
    } else if (before.outline[at] == Printed::kNumber) {
      const Number was = reading(ours)(runs.before.outcome);
      const Number is = reading(theirs)(runs.after.outcome);
      ++line.within;
      if (!runs.allowance.accepts(was, is, reading(ours), reading(theirs)))
        return Difference{{nameOf(line), explain::valueText(was), explain::valueText(is)},
                          {{was, is}}};
      ++next;
    }
  }
  return std::nullopt;
}

/// The positions of `events`, with those sorted that may come in any order in `reference`.
std::vector<size_t> orderOf(const std::vector<Event> &events, const std::vector<Event> &reference) {
  const auto keyOf = [&](size_t index) {
    std::vector<std::pair<int64_t, double>> numbers;
    for (const Datum &argument : events[index].arguments)
      std::ranges::transform(sampleOf(argument), std::back_inserter(numbers), sortKeyOf);
    return std::pair(events[index].callee, numbers);
  };
  std::vector<size_t> order(events.size());
  std::iota(order.begin(), order.end(), 0);
  for (size_t first = 0, end = 0; first < std::min(events.size(), reference.size()); first = end) {
    const uint32_t group = reference[first].unorderedGroup;
    for (end = first + 1; group && end < std::min(events.size(), reference.size()) &&
                          reference[end].unorderedGroup == group;)
      ++end;
    std::ranges::sort(std::span(order).subspan(first, end - first), {}, keyOf);
  }
  return order;
}

Found compareEvents(const RunPair &runs) {
  const std::vector<Event> &before = runs.before.outcome.events;
  const std::vector<Event> &after = runs.after.outcome.events;
  const std::vector<size_t> ours = orderOf(before, before);
  const std::vector<size_t> theirs = orderOf(after, before);
  for (size_t index = 0; index < std::max(before.size(), after.size()); ++index) {
    const std::string was = index < ours.size() ? before[ours[index]].callee : "";
    const std::string is = index < theirs.size() ? after[theirs[index]].callee : "";
    if (was != is)
      return Difference{{nameOf(Output{Output::Kind::Call, index}), explain::calleeText(was),
                         explain::calleeText(is)}};
    for (size_t argument = 0; argument < std::min(before[ours[index]].arguments.size(),
                                                  after[theirs[index]].arguments.size());
         ++argument) {
      const auto pickingFrom = [argument](size_t event) {
        return [=](const Outcome &run) {
          return event < run.events.size() ? itemOf(run.events[event].arguments, argument)
                                           : nullptr;
        };
      };
      if (Found found = compareOutput(runs, pickingFrom(ours[index]), pickingFrom(theirs[index]),
                                      {Output::Kind::CallArgument, argument, ours[index], was}))
        return found;
    }
  }
  return std::nullopt;
}

bool isChanged(const Outcome &run, size_t argument) {
  const Datum &start = run.arguments[argument];
  return start.firstUnlike(run.finalArguments[argument]) < start.count();
}

Found compareResult(const RunPair &runs, size_t index, ResultPlace place) {
  const auto result = picking(&Outcome::results, index);
  if (place.kind != ResultPlace::Kind::Dropped)
    return compareOutput(runs, result,
                         picking(place.kind == ResultPlace::Kind::Result ? &Outcome::results
                                                                         : &Outcome::finalArguments,
                                 place.index),
                         {Output::Kind::Result, index});
  // Of the buffers that may hold it, one that was written tells most.
  const mlir::FunctionType former = runs.before.target.callee.type;
  Found first;
  for (unsigned argument = 0; argument < former.getNumInputs(); ++argument) {
    const mlir::Type type = runs.after.target.callee.type.getInput(argument);
    if (!isa<mlir::BaseMemRefType>(type) || !holdSame(former.getResult(index), type))
      continue;
    Found found = compareOutput(runs, result, picking(&Outcome::finalArguments, argument),
                                {Output::Kind::ResultInArgument, index, argument});
    if (!found)
      return found;
    if (!first || isChanged(runs.after.outcome, argument))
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

Found compareMemory(const RunPair &runs) {
  for (const auto [index, use] : llvm::enumerate(runs.uses)) {
    const auto argument = picking(&Outcome::finalArguments, index);
    if (use != ArgumentUse::Consumed)
      if (Found found =
              compareOutput(runs, argument, argument,
                            {use == ArgumentUse::Observed ? Output::Kind::Argument
                                                          : Output::Kind::ReadOnlyArgument,
                             index}))
        return found;
  }
  for (const std::string &name : std::views::keys(runs.before.outcome.globals)) {
    const auto global = [&](const Outcome &run) {
      return run.globals.contains(name) ? &run.globals.at(name) : nullptr;
    };
    // One that is gone was not used, and one that changed its form has no counterpart.
    if (const Datum *later = global(runs.after.outcome), *own = global(runs.before.outcome);
        later && later->count() == own->count() && &later->element() == &own->element())
      if (Found found =
              compareOutput(runs, global, global, {.kind = Output::Kind::Global, .name = name}))
        return found;
  }
  return std::nullopt;
}

Weakness weaknessOf(llvm::ArrayRef<Number> numbers) {
  constexpr size_t kFewestAlike = 4;
  Weakness weakness = Weakness::NoOutputs;
  const Number *first = nullptr;
  for (const Number &number : numbers) {
    if (number.kind == Number::Kind::Undefined || std::isnan(number.real)) {
      weakness = std::max(weakness, number.isReal() ? Weakness::NotANumber : Weakness::Undefined);
      continue;
    }
    first = first ? first : &number;
    if (numbers.size() < kFewestAlike || number.integer != first->integer ||
        number.real != first->real || number.imaginary != first->imaginary)
      return Weakness::None;
    weakness = Weakness::Uniform;
  }
  return weakness;
}

} // namespace

std::vector<Number> sampleOf(const Datum &datum) {
  constexpr int64_t kSampleSize = 257;
  const int64_t size = std::min(datum.count(), kSampleSize);
  std::vector<Number> sample;
  sample.reserve(size);
  for (int64_t index = 0; index < size; ++index)
    sample.push_back(datum.at(static_cast<int64_t>(Int128{index} * datum.count() / size)));
  return sample;
}

Found compareElements(const Datum &before, const Datum &after, Output output,
                      llvm::function_ref<bool(const Number &, const Number &, int64_t)> accepts) {
  if (before.count() != after.count()) {
    output.part = Output::Part::Size;
    return Difference{{nameOf(output), concat(before.count()), concat(after.count())}};
  }
  constexpr int64_t kPieceSize = 256;
  const bool comparesBits = &before.element() == &after.element();
  std::array<Number, kPieceSize> was;
  std::array<Number, kPieceSize> is;
  for (int64_t first = 0; first < before.count(); first += kPieceSize) {
    first = comparesBits ? before.firstUnlike(after, first) : first;
    const auto size = static_cast<size_t>(std::min(kPieceSize, before.count() - first));
    before.read(first, {was.data(), size});
    after.read(first, {is.data(), size});
    for (size_t index = 0; index < size; ++index) {
      const int64_t position = first + static_cast<int64_t>(index);
      if (accepts(was[index], is[index], position))
        continue;
      const Shape element = delinearized(position, before.shape());
      output.element.assign(element.begin(), element.end());
      return Difference{
          {nameOf(output), explain::valueText(was[index]), explain::valueText(is[index])},
          {{was[index], is[index]}},
          Focus{Shape(before.shape()), position}};
    }
  }
  return std::nullopt;
}

Found compare(const RunPair &runs, const std::vector<Reading> &readings) {
  Found found = compareResults(runs, readings);
  for (const auto next : {comparePrinted, compareEvents, compareMemory})
    if (!found)
      found = next(runs);
  return found;
}

std::vector<unsigned> overwrittenArguments(const Execution &run, llvm::ArrayRef<ArgumentUse> uses) {
  std::vector<unsigned> changed;
  // The stock lowering bufferizes in its own way.
  for (const auto [index, use] : llvm::enumerate(uses))
    if (use != ArgumentUse::Observed &&
        (run.method != Method::StockLowered ||
         isa<mlir::BaseMemRefType>(run.target.callee.type.getInput(index))) &&
        isChanged(run.outcome, index))
      changed.push_back(index);
  return changed;
}

Weakness weaknessOf(const Outcome &outcome, llvm::ArrayRef<ArgumentUse> uses) {
  Weakness least = outcome.events.empty() ? weaknessOf(outcome.printed.numbers) : Weakness::None;
  for (const Datum &result : outcome.results)
    least = std::max(least, weaknessOf(sampleOf(result)));
  for (const auto [index, use] : llvm::enumerate(uses))
    if (use == ArgumentUse::Observed && isChanged(outcome, index))
      least = std::max(least, weaknessOf(sampleOf(outcome.finalArguments[index])));
  for (const Datum &global : std::views::values(outcome.globals))
    least = std::max(least, weaknessOf(sampleOf(global)));
  return least;
}

} // namespace irscope::interpreter
