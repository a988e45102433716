#include "explain/stepping/Diagram.h"

#include "analysis/bufferization/Hoists.h"
#include "analysis/bufferization/Materializations.h"
#include "support/Strings.h"
#include "support/Text.h"

#include <algorithm>
#include <charconv>

namespace irscope::explain {
namespace {

using DiagramRole = Diagram::Role;

Sentence::Piece dimensionPiece(uint32_t dimension) {
  return {concat('d', dimension), {}, true, dimension};
}

/// A subscript in terms of the dimensions. `affine.apply` is looked through.
Sentence subscriptOf(const analysis::Lowering &lowering, ValueId value) {
  const Snapshot &ir = lowering.after();
  if (const auto own = std::ranges::find(lowering.loops(), value, &LoopRow::induction);
      own != lowering.loops().end())
    return Sentence() << dimensionPiece(own->dimension);
  const OpId op = ir.definer(value);
  const std::string line = ir.is(op, FormFlag::Subscript)
                               ? joined(spansOf(ir, {op}) | std::views::transform(&Span::text), "")
                               : "";
  const size_t arrow = line.find("-> (");
  const size_t end = line.find(")>", arrow);
  if (end == std::string::npos || contains(line.substr(0, arrow), "["))
    return Sentence() << Namer(ir.trace())(value);
  Sentence sentence;
  for (const char *at = &line[arrow + 4]; at < &line[end];) {
    uint32_t operand = 0;
    if (const auto [next, error] = std::from_chars(at + 1, &line[end], operand);
        *at == 'd' && error == std::errc()) {
      sentence << subscriptOf(lowering, ir.operand(op, operand));
      at = next;
    } else {
      sentence << literal({at++, 1});
    }
  }
  return sentence;
}

/// "%a[d0, d2]", from the brackets of a load or a store.
Sentence elementOf(const analysis::Lowering &lowering, const analysis::Lowering::Access &access) {
  Sentence sentence = Sentence() << Namer(lowering.after().trace())(access.buffer);
  bool isInside = false;
  for (const Span &span : spansOf(lowering.after(), {access.op})) {
    const size_t open = isInside || span.kind != SpanKind::Text ? 0 : span.text.find('[');
    isInside |= span.kind == SpanKind::Text && open != std::string::npos;
    if (!isInside)
      continue;
    if (span.kind == SpanKind::Use) {
      sentence << subscriptOf(lowering, ValueId{span.id});
      continue;
    }
    const size_t close = span.text.find(']', open);
    sentence << literal(
        span.text.substr(open, close == std::string::npos ? close : close + 1 - open));
    if (close != std::string::npos)
      break;
  }
  return sentence;
}

/// The type, with the parts marked in which `other` is not the same.
Sentence markedType(const Trace &trace, TypeId own, TypeId other) {
  Sentence sentence = Sentence() << literal("memref<");
  const auto add = [&](StringId TypeRow::*field, std::string_view before, std::string_view after,
                       std::string_view absent) {
    const StringId text = trace.type(own).*field;
    const bool differs = text != trace.type(other).*field;
    if (!trace.text(text).empty())
      sentence << literal(before)
               << Sentence::Piece{std::string(trace.text(text)), {}, true, {}, differs}
               << literal(after);
    else if (differs && !absent.empty())
      sentence << literal(before) << Sentence::Piece{std::string(absent), {}, false, {}, true};
  };
  add(&TypeRow::shape, "", "x", "");
  add(&TypeRow::element, "", "", "");
  add(&TypeRow::layout, ", ", "", "identity layout");
  add(&TypeRow::memorySpace, ", ", "", "default memory space");
  return sentence << literal(">");
}

std::string_view barrierOf(HoistStop stop) {
  switch (stop) {
  case HoistStop::FunctionEntry:
    return "the outermost place";
  case HoistStop::ParallelBarrier:
    return "barrier: it is parallel";
  case HoistStop::SizeDependency:
    return "barrier: it defines ";
  case HoistStop::Escapes:
    return "barrier: the buffer outlives an iteration";
  case HoistStop::NotALoop:
    return "barrier: this pass does not leave it";
  case HoistStop::AlreadyDominates:
    return "it holds all uses";
  case HoistStop::Overridden:
    return "an override keeps it here";
  default:
    return "barrier: the reason is unknown";
  }
}

} // namespace

Diagram diagramOf(const analysis::Lowering &lowering) {
  const Namer name(lowering.after().trace());
  Diagram diagram{"Loops", counted(lowering.loops().size(), "dimension")};
  std::vector<std::pair<analysis::Lowering::Access, Sentence>> elements;
  for (const analysis::Lowering::Access &access : lowering.accesses())
    elements.emplace_back(access, elementOf(lowering, access));
  if (!lowering.loops().empty())
    diagram.rows.push_back(
        {{Sentence("Dimension"), Sentence("Loop"), Sentence("Runs over"), Sentence("Subscript of")},
         DiagramRole::Heading});
  for (const LoopRow &loop : lowering.loops()) {
    Sentence::Piece counter = name(loop.induction);
    counter.dimension = loop.dimension;
    Sentence buffers;
    for (const auto &[access, element] : elements)
      if (std::ranges::count(element.pieces(), std::optional(loop.dimension),
                             &Sentence::Piece::dimension) &&
          !std::ranges::count(buffers.pieces(), Target(access.buffer), &Sentence::Piece::target))
        buffers << (buffers.empty() ? "" : " ") << name(access.buffer);
    diagram.rows.push_back(
        {{Sentence() << dimensionPiece(loop.dimension)
                     << (loop.reduction ? " reduction" : " parallel"),
          Sentence() << counter,
          exists(loop.bound) ? Sentence() << name(loop.bound) << " dim " << loop.boundDimension
                             : Sentence(),
          buffers}});
  }
  // The text of a named op has no indexing maps.
  if (lowering.before().is(lowering.op(), FormFlag::HidesBody))
    for (const auto &[access, element] : elements)
      diagram.rows.push_back({{Sentence(access.writes ? "writes" : "reads"), element}});
  return diagram;
}

Diagram diagramOfMaterialization(const Trace &trace, StepIndex step) {
  using enum analysis::Materialization::Outcome;
  const analysis::Materialization fold = analysis::materializationAt(trace, step);
  const std::string_view why =
      fold.from == fold.to   ? "Nothing: the types are equal."
      : fold.outcome == Copy ? "A copy: not every buffer of the first type has the second, so the "
                               "elements move to one that has."
      : fold.outcome == Cast
          ? "A cast: every buffer of the first type has the second too, so nothing moves."
          : "Nothing: the buffer had the second type before an earlier cast.";
  return {"Types",
          "",
          {{{Sentence("It has"), markedType(trace, fold.from, fold.to)}},
           {{Sentence("Wanted"), markedType(trace, fold.to, fold.from)}},
           {{Sentence("Needs"), Sentence(why)},
            fold.outcome == Copy ? DiagramRole::Barrier : DiagramRole::Plain}}};
}

Diagram diagramOf(const Trace &trace, const HoistRow &hoist, bool isUnsafe) {
  const Namer name(trace);
  const Snapshot ir(trace, hoist.step);
  std::vector<OpId> nest = ir.ancestors(hoist.from);
  nest.insert(nest.begin(), hoist.from);
  if (const auto function = std::ranges::find(nest, ir.function(hoist.from));
      function != nest.end())
    nest.erase(function + 1, nest.end());
  const std::vector<OpId> crossed = analysis::crossedBy(trace, hoist);
  const Sentence buffer = Sentence() << name(trace.result(hoist.op, 0));
  Diagram diagram{"Regions", hoist.moved ? concat("it leaves ", counted(crossed.size(), "region"))
                                         : "it stays"};
  uint32_t depth = 0;
  for (const OpId op : nest | std::views::reverse) {
    Sentence line = Sentence() << (ir.is(op, FormFlag::Function) ? name.symbol(op) : name(op));
    if (op == hoist.to) {
      line << " · " << barrierOf(hoist.stop);
      if (hoist.stop == HoistStop::SizeDependency)
        line << name(hoist.value);
      const bool isFree =
          hoist.stop == HoistStop::FunctionEntry || hoist.stop == HoistStop::AlreadyDominates;
      diagram.rows.push_back({{line}, isFree ? DiagramRole::Plain : DiagramRole::Barrier, depth++});
      diagram.rows.push_back({{Sentence(hoist.moved ? "↑ " : "")
                               << buffer << (hoist.moved ? " is now here" : " stays here")},
                              !hoist.moved ? DiagramRole::Plain
                              : isUnsafe   ? DiagramRole::Danger
                                           : DiagramRole::Arrival,
                              depth});
    } else {
      diagram.rows.push_back({{line}, DiagramRole::Plain, depth++});
    }
  }
  if (hoist.moved)
    diagram.rows.push_back({{Sentence() << buffer << " was here"}, DiagramRole::Heading, depth});
  return diagram;
}

} // namespace irscope::explain
