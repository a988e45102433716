#include "explain/playback/Picture.h"

#include "analysis/memory/AllocationSites.h"
#include "analysis/memory/Sizes.h"
#include "analysis/playback/WhatIfs.h"
#include "explain/playback/ExecutedOps.h"
#include "support/Text.h"

namespace irscope::explain {
namespace {

using namespace analysis;
using Verdict = Divergence::Verdict;

/// "7 where it should be 2", or the same of the whole if that is short.
Sentence contrast(const Contents &expected, const Contents &got, size_t position) {
  constexpr size_t kShort = 4;
  if (expected.count != got.count || got.count <= kShort)
    return Sentence() << literal(toText(got)) << " instead of " << literal(toText(expected));
  return Sentence() << literal(toText(got.first[position])) << " instead of "
                    << literal(toText(expected.first[position])) << " in element " << position;
}

} // namespace

Sentence questionOf(const Snapshot &ir, const WhatIf &whatIf) {
  const Namer name(ir.trace());
  if (whatIf.kind == WhatIf::Kind::Hoisted)
    return Sentence("What if ") << name(ir.trace().result(whatIf.op, 0))
                                << " were hoisted out of the "
                                << name.name(loopAround(ir, whatIf.op)) << "?";
  const Transfer transfer = transferOf(ir, whatIf.op);
  return Sentence("What if ") << name(transfer.source) << " were not copied to "
                              << name(transfer.target) << "?";
}

std::string laneTitle(const Playback &playback) {
  const StepIndex step = playback.request.step;
  const bool hasOnlyValues =
      !playback.stores.empty() && std::ranges::none_of(playback.stores, &PlaybackBuffer::isBuffer);
  return concat(step ? concat("As compiled, at step ", step) : "The input",
                hasOnlyValues ? ": tensors are values" : "");
}

std::string noteOn(const Trace &trace, const PlaybackBuffer &store, const Scene::Box &box) {
  if (box.isFreed)
    return "freed";
  if (box.isReturned)
    return "returned";
  if (box.isLeft)
    return "never freed";
  if (box.names.empty())
    return "not freed";
  if (exists(box.copyOf))
    return "copy of " + trace.valueName(box.copyOf);
  switch (store.kind) {
  case PlaybackBuffer::Kind::Tensor:
    return "tensor";
  case PlaybackBuffer::Kind::Vector:
    return "vector";
  case PlaybackBuffer::Kind::Argument:
    return "argument";
  case PlaybackBuffer::Kind::Heap:
    return "new, " + bytesText(store.bytes);
  case PlaybackBuffer::Kind::Stack:
    return "stack, " + bytesText(store.bytes);
  case PlaybackBuffer::Kind::Global:
    return "global";
  case PlaybackBuffer::Kind::Constant:
    return "constant";
  case PlaybackBuffer::Kind::Foreign:
    break;
  }
  return "from elsewhere";
}

std::string axisText(const Trace &trace, const IterationGrid &grid, size_t axis) {
  const IterationGrid::Axis &own = grid.axes[axis];
  std::vector<std::string> parts;
  if (own.dimension)
    parts.push_back(concat("linalg.index ", *own.dimension));
  if (exists(own.counter))
    parts.push_back(trace.valueName(own.counter));
  if (axis < grid.current.size())
    parts.push_back(concat(grid.current[axis]));
  return joined(parts, " = ");
}

std::string windowText(const PlaybackBuffer &store, int64_t first, int64_t last) {
  const auto indexOf = [&](int64_t cell) {
    std::vector<int64_t> index(store.shape.size());
    for (size_t dim = index.size(); dim-- > 0; cell /= std::max<int64_t>(store.shape[dim], 1))
      index[dim] = cell % std::max<int64_t>(store.shape[dim], 1);
    return listText(index);
  };
  const std::string shape =
      joined(store.shape | std::views::transform([](int64_t size) { return concat(size); }), "×");
  return first == 0 && last + 1 == store.cells
             ? concat("all ", shape, " cells")
             : concat(indexOf(first), " to ", indexOf(last), " of ", shape);
}

Sentence explanationOf(const Snapshot &ir, const Playback &playback, const Collision &collision) {
  const Namer name(ir.trace());
  const auto pointAt = [&](MomentIndex each) {
    const Point &point = playback.moments[each].point;
    return literal(point.size() == 1 ? concat(point.front()) : listText(point));
  };
  const bool bothWrite = collision.first->writes && collision.second->writes;
  return Sentence("A race: iterations ")
         << pointAt(collision.earlier) << " and " << pointAt(collision.later)
         << " may run at the same time, and "
         << (bothWrite ? "both write" : "one writes and the other reads")
         << (collision.second->cells.count() == 1 ? " the same cell of " : " the same cells of ")
         << name(playback.stores[collision.second->store].firstName) << ".";
}

Sentence explanationOf(const Snapshot &ir, const Playback &playback,
                       const Divergence::WrongCell &wrong) {
  const Namer name(ir.trace());
  const OpId reader = playback.moments[wrong.moment].op;
  const MemoryAccess *write = nullptr;
  for (const MemoryAccess &touch : playback.accesses)
    if (touch.moment < wrong.moment && touch.writes && touch.store == wrong.store &&
        touch.cells.contains(wrong.cell))
      write = &touch;
  const Number *before = write && write->moment
                             ? valueAt(playback, wrong.store, wrong.cell, write->moment - 1)
                             : nullptr;
  const char *verb = ir.is(reader, FormFlag::Terminator) ? "give" : "read";
  if (before && toText(*before) == toText(wrong.expected))
    return Sentence() << name.name(playback.moments[write->moment].op) << " has overwritten the "
                      << literal(shortText(wrong.expected)) << " that " << name.name(reader)
                      << " should " << verb << ".";
  return Sentence() << name.name(reader) << " should " << verb << " "
                    << literal(shortText(wrong.expected)) << ", but finds "
                    << literal(shortText(wrong.got)) << ".";
}

Sentence verdictOf(const Trace &trace, const Playback &reference, const Playback &run,
                   const Divergence &divergence) {
  const size_t which = divergence.which;
  switch (divergence.verdict) {
  case Verdict::Unknown:
    break;
  case Verdict::Same:
    return Sentence(divergence.isPartial  ? "The first elements of the results are the same"
                    : run.results.empty() ? "It does the same"
                                          : "The results are the same")
           << (reference.request.step == run.request.step ? "" : " as the input’s")
           << (run.arguments.empty() ? "." : ", on these arguments.");
  case Verdict::Faults:
    return Sentence(run.faults.back().explanation);
  case Verdict::WrongResult:
    return Sentence(run.results.size() == 1 ? "The result" : concat("Result ", which))
           << " is wrong: "
           << contrast(reference.results[which], run.results[which], divergence.position) << ".";
  case Verdict::WrongPrint:
    return Sentence("It prints something else.");
  case Verdict::ChangesArgument:
    return Sentence("The caller’s ") << Namer(trace)(run.arguments[which].value) << " is left with "
                                     << contrast(reference.finalArguments[which],
                                                 run.finalArguments[which], divergence.position)
                                     << ".";
  }
  return {};
}

std::string cellText(const Trace &trace, const Scene::Box &box, int64_t cell) {
  std::vector<std::string> names;
  for (const Binding *name : box.names)
    if (name->cells.contains(cell))
      names.push_back(elementName(trace, *name, cell).text());
  const auto found = box.values.find(cell);
  return concat(names.empty() ? concat("Cell ", cell) : joined(names, " = "),
                box.isFreed                                      ? " is freed"
                : found == box.values.end()                      ? " was not kept for the picture"
                : found->second->kind == Number::Kind::Undefined ? " holds no value"
                                                                 : " = " + toText(*found->second));
}

std::string textOf(const Snapshot &ir, const Playback &playback, const Scene &scene) {
  constexpr int64_t kMostCells = 32;
  const Trace &trace = ir.trace();
  std::string text;
  for (const Scene::Box &box : scene.boxes) {
    const PlaybackBuffer &store = playback.stores[box.store];
    std::vector<std::string> parts;
    parts.reserve(box.names.size());
    for (const Binding *name : box.names)
      parts.push_back(trace.valueName(name->value) +
                      (name->cells.isAllOf(store.cells) ? "" : " at " + layoutText(name->cells)));
    text += concat(joined(parts, " and "), " (", noteOn(trace, store, box), ')');
    parts.clear();
    for (int64_t cell = 0; !box.isFreed && cell < std::min(store.cells, kMostCells); ++cell)
      if (const auto found = box.values.find(cell); found != box.values.end())
        parts.push_back(shortText(*found->second));
    if (!parts.empty() && std::ssize(parts) < store.cells)
      parts.push_back(concat("and ", store.cells - std::ssize(parts), " more"));
    text += concat(parts.empty() ? "" : ": ", joined(parts, ", "), '\n');
  }
  for (const Binding *number : scene.numbers)
    text += concat(trace.valueName(number->value), " = ", shortText(number->number), '\n');
  return text;
}

} // namespace irscope::explain
