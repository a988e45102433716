#include "explain/TestCases.h"

#include "analysis/Census.h"
#include "input/Pipelines.h"
#include "input/Strings.h"
#include "trace/Changes.h"
#include "trace/Lines.h"
#include "trace/Printer.h"
#include "trace/Text.h"

#include <set>

namespace irscope::explain {
namespace {

std::string replaced(std::string_view text,
                     std::initializer_list<std::pair<char, const char *>> table) {
  std::string result;
  for (const char c : text) {
    const auto *entry = std::ranges::find(table, c, &std::pair<char, const char *>::first);
    result += entry == table.end() ? std::string(1, c) : entry->second;
  }
  return result;
}

/// The top-level op around `function`, and those that it names, directly or not.
std::vector<OpId> unitsFor(const Snapshot &ir, OpId function) {
  std::vector<OpId> all = ir.ops(ir.entry(OpId::Root, 0));
  std::vector<OpId> open;
  for (const OpId op : all)
    if (op == function || ir.encloses(op, function))
      open.push_back(op);
  std::set<OpId> needed(open.begin(), open.end());
  while (!open.empty()) {
    const std::string text = printOps(ir, {open.back()});
    open.pop_back();
    for (const OpId op : all)
      if (const std::string_view symbol = ir.symbol(op);
          !symbol.empty() &&
          (input::contains(text, concat('@', symbol)) ||
           input::contains(text, concat("@\"", symbol))) &&
          needed.insert(op).second)
        open.push_back(op);
  }
  std::erase_if(all, [&](OpId op) { return !needed.contains(op); });
  return all;
}

/// Whether the step is of this run of a pass, or of a pipeline that it ran.
bool isPartOf(const Trace &trace, StepIndex step, PassId pass) {
  PassId own = trace.step(step).pass;
  while (own > pass && trace.pass(own).outer < own)
    own = trace.pass(own).outer;
  return own == pass;
}

class CheckWriter : public LineVisitor {
public:
  explicit CheckWriter(const Snapshot &ir) : ir_(ir) {}

  void line(const Line &line) override {
    // The order of constants and globals varies from run to run.
    if (line.part || exists(line.label) || ir_.is(line.op, FormFlag::Constant) ||
        ir_.is(line.op, FormFlag::Global))
      return;
    for (const Span &span : spansOf(ir_, line, 1))
      if (span.kind == SpanKind::OpName)
        text += concat("// CHECK: ", std::string(size_t{2} * line.depth, ' '), span.text, '\n');
  }

  std::string text;

private:
  const Snapshot &ir_;
};

/// FileCheck's flags against more copies and allocations, in any dialect or as this run has them.
std::string refusalsOfMore(const Trace &trace) {
  std::set<std::string> names;
  for (const auto kind : {analysis::EntryKind::Copy, analysis::EntryKind::Alloc})
    names.insert(concat('.', nameOf(kind)));
  for (const analysis::Site &site : analysis::sitesOf(trace))
    if (const FormRow &form = trace.form(trace.bestForm(site.op));
        site.kind != analysis::EntryKind::Cast && !form.has(FormFlag::Call))
      names.emplace(trace.text(form.name));
  std::string flags;
  for (const std::string_view name : names)
    flags += concat(" --implicit-check-not=", shellWord(name));
  return flags;
}

} // namespace

std::string shellWord(std::string_view text, bool isForLit) {
  return concat(
      '\'',
      replaced(text, {{'\'', "'\"'\"'"}, {'\n', " "}, {'\r', " "}, {'%', isForLit ? "%%" : "%"}}),
      '\'');
}

std::string flagsOf(const Origin &origin) {
  return origin.allowUnregisteredDialects ? " --allow-unregistered-dialect" : "";
}

std::string pipelineOf(const Recording &recording, const Snapshot &ir, const PassRow &pass) {
  const Trace &trace = recording.trace;
  std::string text(trace.text(pass.text));
  auto whole = input::parsePipeline(recording.origin.pipeline).value_or(input::Pipeline());
  if (input::PipelineEntry *entry = input::findPass(whole, trace.text(pass.name))) {
    const std::string spelled = input::spell(*entry);
    entry->name.clear();
    // A named pipeline may run the same pass with other options.
    if (!input::findPass(whole, trace.text(pass.name)) &&
        std::ranges::all_of(trace.passes(), [&](PassId each) {
          return trace.pass(each).name != pass.name || trace.pass(each).text == pass.text;
        }))
      text = spelled;
  }
  text = concat(trace.opName(pass.anchor), '(', text, ')');
  for (const OpId outer : ir.ancestors(pass.anchor))
    text = concat(trace.opName(outer), '(', text, ')');
  return text;
}

std::optional<std::string> litTestOf(const Recording &recording, StepIndex step) {
  const Trace &trace = recording.trace;
  if (recording.isLog() || recording.origin.inputKind == InputKind::Log || trace.stepCount() == 0)
    return std::nullopt;
  step = std::max<StepIndex>(step, 1);
  const PassId pass = trace.step(step).pass;
  StepIndex first = step;
  StepIndex last = step;
  while (first > 1 && isPartOf(trace, first - 1, pass))
    --first;
  while (last < trace.stepCount() && isPartOf(trace, last + 1, pass))
    ++last;
  const Snapshot before(trace, first - 1);
  const Snapshot after(trace, last);

  // A transform script may reach for anything, and a nested module alone would be the outermost.
  const OpId function = trace.step(step).function;
  const bool isWhole = !before.contains(function) || before.parent(function) != OpId::Root ||
                       trace.pass(pass).role == PassRole::Schedule;
  const std::vector<OpId> units = isWhole ? std::vector{OpId::Root} : unitsFor(before, function);
  const std::string command =
      concat("mlir-opt %s", flagsOf(recording.origin),
             " --pass-pipeline=", shellWord(pipelineOf(recording, before, trace.pass(pass))));

  const bool failsHere = recording.outcome && recording.outcome->status == Status::Failed &&
                         last == trace.stepCount() &&
                         recording.outcome->pass == passName(trace, step);
  if (failsHere) {
    const std::string &message = recording.outcome->message;
    return concat("// RUN: ! ", command,
                  " > %t 2>&1\n// RUN: FileCheck %s < %t\n\n// CHECK{LITERAL}: ",
                  message.substr(0, message.find('\n')), "\n\n", printOps(before, {OpId::Root}));
  }
  // The pass also runs on the anchor's siblings, but at other steps.
  const OpId anchor = trace.pass(pass).anchor;
  const bool hasSiblings = isWhole && anchor != OpId::Root;
  CheckWriter checks(after);
  for (const OpId unit : hasSiblings ? std::vector{anchor} : units)
    if (after.contains(unit))
      visitLines(after, unit, 0, checks);
  return concat("// RUN: ", command, " | FileCheck %s", hasSiblings ? "" : refusalsOfMore(trace),
                "\n\n", checks.text.empty() ? "// CHECK: module\n" : checks.text, '\n',
                printOps(before, units));
}

std::string reproducerOf(const Recording &recording) {
  const Origin &origin = recording.origin;
  const std::string pipeline =
      replaced(origin.pipeline, {{'"', "\\22"}, {'\\', "\\\\"}, {'\n', " "}, {'\r', " "}});
  return concat("// RUN: mlir-opt %s --run-reproducer", flagsOf(origin), '\n',
                printIr(Snapshot(recording.trace, 0)),
                "\n{-#\n  external_resources: {\n    mlir_reproducer: {\n      pipeline: \"",
                pipeline,
                "\",\n      disable_threading: true,\n      verify_each: true\n    }\n  }\n#-}\n");
}

} // namespace irscope::explain
