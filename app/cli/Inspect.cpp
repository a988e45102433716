// The commands that list what is in a session.

#include "analysis/Aliases.h"
#include "analysis/Ancestry.h"
#include "analysis/Buffers.h"
#include "analysis/Lineage.h"
#include "cli/Commands.h"
#include "cli/Json.h"
#include "explain/Aliases.h"
#include "explain/Failure.h"
#include "explain/History.h"
#include "explain/Life.h"
#include "trace/Changes.h"
#include "trace/Lines.h"
#include "trace/Text.h"

#include <charconv>

namespace irscope::cli {
namespace {

std::string padded(std::string_view text, size_t width) {
  return concat(text, std::string(text.size() < width ? width - text.size() : 1, ' '));
}

std::vector<std::string> namesOf(const Trace &trace, const std::vector<ValueId> &values) {
  std::vector<std::string> names(values.size());
  std::ranges::transform(values, names.begin(),
                         [&](ValueId value) { return trace.valueName(value); });
  return names;
}

OpId opOnLine(const Trace &trace, const std::string &line) {
  OpId found{};
  for (const OpId op : trace.opsBornAt(0))
    if (const OpRow &row = trace.op(op); row.line && concat(row.line) == line &&
                                         (!exists(found) || row.column < trace.op(found).column))
      found = op;
  if (!exists(found))
    throw UserError(concat("no op of the input begins on line ", line));
  return found;
}

} // namespace

OpId opNamed(const Trace &trace, const std::string &text) {
  if (constexpr std::string_view kLine = "line:"; text.starts_with(kLine))
    return opOnLine(trace, text.substr(kLine.size()));
  uint32_t id = 0;
  if (const char *end = text.data() + text.size();
      std::from_chars(text.data(), end, id).ptr == end) {
    if (id == 0 || id > trace.opCount())
      throw UserError(
          concat("there is no op ", text, ": the session has ops 1 to ", trace.opCount()));
    return OpId{id};
  }
  const Snapshot ir(trace, 0);
  std::vector<std::string> places;
  OpId found{};
  for (uint32_t value = 1; value <= trace.valueCount(); ++value)
    if (trace.valueName(ValueId{value}) == text) {
      found = ir.definer(ValueId{value});
      places.push_back(concat("op ", raw(found), " in @", ir.symbol(ir.function(found))));
    }
  if (places.size() != 1)
    throw UserError(places.empty()
                        ? concat("'", text, "' is neither an op id, line:N nor the name of a value")
                        : concat(text, " is ambiguous; give an op id: ", joined(places, ", ")));
  return found;
}

namespace {

/// Of the buffer that `name` is in, if that is a value of `op`, or else that `op` is about.
std::vector<explain::LifeLine> lifeLinesOf(const Trace &trace, OpId op, const std::string &name) {
  const Snapshot ir(trace, trace.bornAt(op));
  ValueId value = analysis::shapedValueOf(ir, op);
  for (const ValueId each : ir.definedBy(op))
    if (ir.isShaped(each) && trace.valueName(each) == name)
      value = each;
  if (!exists(value))
    return {};
  return explain::linesOf(trace, analysis::lifeOf(ir, analysis::Buffers(trace), value));
}

} // namespace

Exit steps(const Arguments &arguments) {
  const Recording recording = load(arguments.file, arguments);
  const Trace &trace = recording.trace;
  for (StepIndex step = 1; step <= trace.stepCount(); ++step) {
    const StepRow &row = trace.step(step);
    const std::string summary = explain::titleOf(trace, step).text();
    const std::string_view function = functionName(trace, step);
    if (!arguments.json) {
      printLine(concat(padded(concat(step), 7), padded(passName(trace, step), 25),
                       padded(nameOf(row.kind), 17),
                       function.empty() ? "" : concat('@', function, ": "), summary));
      continue;
    }
    // One at a time, since there may be millions.
    const Changes changes = changesOf(trace, step);
    std::cout << (step == 1 ? "[\n" : ",\n")
              << dumped({{"index", step},
                         {"pass", passName(trace, step)},
                         {"kind", nameOf(row.kind)},
                         {"name", trace.text(row.name)},
                         {"function", function},
                         {"summary", summary},
                         {"inserted", changes.inserted},
                         {"erased", changes.erased},
                         {"modified", changes.modified},
                         {"moved", changes.moved},
                         {"returned_failure", !trace.rowsAt<FailedPatternRow>(step).empty()}},
                        -1);
  }
  if (arguments.json)
    std::cout << (trace.stepCount() ? "\n]\n" : "[]\n");
  else if (const explain::Headline failure = explain::failureOf(recording); !failure.title.empty())
    printLine(concat(failure.title.text(), ". ", failure.detail.text()));
  return Exit::Success;
}

Exit aliases(const Arguments &arguments) {
  const Recording recording = load(arguments.file, arguments);
  const Trace &trace = recording.trace;
  const Snapshot ir(trace, checkedStep(trace, arguments.step));
  const analysis::Buffers buffers(trace);
  Json all = Json::array();
  for (const analysis::AliasSet &set : analysis::Aliases(ir).within()) {
    const std::string letter = analysis::Buffers::letter(buffers.numberOf(set.values.front()));
    Json groups = Json::array();
    std::vector<std::string> parts;
    std::vector<ValueId> alone = set.values;
    for (const std::vector<ValueId> &group : set.equivalent) {
      groups.push_back(namesOf(trace, group));
      parts.push_back(joined(namesOf(trace, group), " ≡ "));
      std::erase_if(alone, [&](ValueId value) { return std::ranges::binary_search(group, value); });
    }
    std::ranges::copy(namesOf(trace, alone), std::back_inserter(parts));
    if (arguments.json)
      all.push_back(
          {{"function", ir.symbol(set.function)},
           {"values", namesOf(trace, set.values)},
           {"equivalent", groups},
           {"buffer", letter},
           {"tensors", std::ranges::count(set.values, TypeKind::Tensor,
                                          [&](ValueId value) { return ir.type(value).kind; })}});
    else
      printLine(
          concat('@', ir.symbol(set.function), "  ", padded(letter, 3), joined(parts, "  ≈  ")));
  }
  if (arguments.json)
    printJson(all);
  else
    printLine(std::string(explain::kAliasLegend));
  return Exit::Success;
}

Exit why(const Arguments &arguments) {
  const Recording recording = load(arguments.file, arguments);
  const Trace &trace = recording.trace;
  const OpId op = opNamed(trace, arguments.second);
  const OpRow &origin = trace.op(analysis::lineage(trace, op).front());
  const OpRow &source = origin.line ? origin : trace.op(op);
  const std::string explanation = explain::whyIsItHere(trace, op).text();
  if (!arguments.json) {
    printLine(concat("op ", raw(op), ": ", oneLine(Snapshot(trace, trace.stepCount()), op), '\n',
                     explanation));
    if (source.line)
      printLine(
          concat("Source: ", recording.origin.inputName, ':', source.line, ':', source.column));
  }
  Json history = Json::array();
  for (const analysis::Event &event : analysis::historyOf(trace, op)) {
    const std::string text = explain::describe(trace, event).text();
    history.push_back({{"step", event.step},
                       {"op", event.op},
                       {"name", trace.opName(event.op)},
                       {"event", event.kind},
                       {"summary", text}});
    if (!arguments.json)
      printLine(concat("  step ", padded(concat(event.step), 7), "op ",
                       padded(concat(raw(event.op)), 7), text));
  }
  Json sources = Json::array();
  for (const OpId each : analysis::ancestryOf(trace, op).sources)
    sources.push_back({{"op", each}, {"name", trace.opName(each)}, {"line", trace.op(each).line}});
  Json life = Json::array();
  for (const explain::LifeLine &line : lifeLinesOf(trace, op, arguments.second)) {
    const std::string text =
        concat(line.text.text(), line.detail.empty() ? "." : ". ", line.detail.text());
    if (!arguments.json)
      printLine(concat(life.empty() ? "Its buffer:\n  " : "  ", padded(line.tag, 10), text));
    life.push_back(
        {{"event", line.tag}, {"op", exists(line.op) ? Json(line.op) : Json()}, {"summary", text}});
  }
  if (arguments.json)
    printJson({{"op", op},
               {"source", {{"line", source.line}, {"column", source.column}}},
               {"location", exists(origin.location) ? Json(trace.text(origin.location)) : Json()},
               {"explanation", explanation},
               {"history", history},
               {"sources", sources},
               {"buffer", life}});
  return Exit::Success;
}

} // namespace irscope::cli
