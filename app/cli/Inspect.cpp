// The commands that list what is in a session.

#include "analysis/bufferization/Aliases.h"
#include "analysis/bufferization/Buffers.h"
#include "analysis/provenance/Ancestry.h"
#include "analysis/provenance/Lineage.h"
#include "analysis/provenance/Locations.h"
#include "cli/Json.h"
#include "cli/Sessions.h"
#include "explain/bufferization/Aliases.h"
#include "explain/memory/Life.h"
#include "explain/passes/Failure.h"
#include "explain/provenance/History.h"
#include "support/Text.h"
#include "trace/Changes.h"
#include "trace/Lines.h"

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

Exit steps(const QueryOptions &options) {
  const Recording recording = load(options.file, options);
  const Trace &trace = recording.trace;
  for (StepIndex step = 1; step <= trace.stepCount(); ++step) {
    const StepRow &row = trace.step(step);
    const std::string summary = explain::titleOf(trace, step).text();
    const std::string_view function = functionName(trace, step);
    if (!options.json) {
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
  if (options.json)
    std::cout << (trace.stepCount() ? "\n]\n" : "[]\n");
  else if (const explain::Headline failure = explain::failureOf(recording); !failure.title.empty())
    printLine(concat(failure.title.text(), ". ", failure.detail.text()));
  return Exit::Success;
}

Exit aliases(const StepQueryOptions &options) {
  const Recording recording = load(options.file, options);
  const Trace &trace = recording.trace;
  const Snapshot ir(trace, checkedStep(trace, options.step));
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
    if (options.json)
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
  if (options.json)
    printJson(all);
  else
    printLine(explain::kAliasLegend);
  return Exit::Success;
}

Exit why(const OpQueryOptions &options) {
  const Recording recording = load(options.file, options);
  const Trace &trace = recording.trace;
  const OpId op = opNamed(trace, options.op);
  const OpId first = analysis::lineage(trace, op).front();
  const OpRow &origin = trace.op(first);
  const OpRow &source = origin.line ? origin : trace.op(op);
  const std::string explanation = explain::whyIsItHere(trace, op).text();
  if (!options.json) {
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
    if (!options.json)
      printLine(concat("  step ", padded(concat(event.step), 7), "op ",
                       padded(concat(raw(event.op)), 7), text));
  }
  Json sources = Json::array();
  for (const OpId each : analysis::ancestryOf(trace, op).sources)
    sources.push_back({{"op", each}, {"name", trace.opName(each)}, {"line", trace.op(each).line}});
  Json life = Json::array();
  for (const explain::LifeLine &line : lifeLinesOf(trace, op, options.op)) {
    const std::string text =
        concat(line.text.text(), line.detail.empty() ? "." : ". ", line.detail.text());
    if (!options.json)
      printLine(concat(life.empty() ? "Its buffer:\n  " : "  ", padded(line.tag, 10), text));
    life.push_back(
        {{"event", line.tag}, {"op", exists(line.op) ? Json(line.op) : Json()}, {"summary", text}});
  }
  if (options.json)
    printJson(
        {{"op", op},
         {"source", {{"line", source.line}, {"column", source.column}}},
         {"location", exists(origin.location) ? Json(analysis::locationOf(trace, first)) : Json()},
         {"explanation", explanation},
         {"history", history},
         {"sources", sources},
         {"buffer", life}});
  return Exit::Success;
}

} // namespace

Command stepsCommand(CLI::App &program) {
  return commandOf(*program.add_subcommand("steps", "List the steps"), steps);
}

Command aliasesCommand(CLI::App &program) {
  return commandOf(*program.add_subcommand("aliases", "List the alias sets at a step"), aliases);
}

Command whyCommand(CLI::App &program) {
  return commandOf(
      *program.add_subcommand(
          "why", "Tell an op's history, back to its source lines, and the life of its buffer"),
      why);
}

} // namespace irscope::cli
