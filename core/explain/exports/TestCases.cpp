#include "explain/exports/TestCases.h"

#include "analysis/memory/AllocationSites.h"
#include "input/Pipelines.h"
#include "input/Scanner.h"
#include "input/ScheduleFiles.h"
#include "support/Hex.h"
#include "support/Strings.h"
#include "support/Text.h"
#include "trace/Changes.h"
#include "trace/Lines.h"
#include "trace/Printer.h"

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

/// The words that lit and FileCheck act on wherever they stand, if a colon follows.
constexpr std::array<std::string_view, 8> kDirectives{
    "CHECK", "COM", "RUN", "XFAIL", "REQUIRES", "UNSUPPORTED", "DEFINE", "ALLOW_RETRIES"};

/// Whether the colon at `at` would end a directive, such as `RUN:` or `CHECK-COUNT-2:`.
bool endsDirective(std::string_view text, size_t at) {
  constexpr size_t kLongest = 32;
  size_t start = at;
  while (start > 0 && at - start < kLongest &&
         (std::isalnum(static_cast<unsigned char>(text[start - 1])) ||
          contains("_-{},", text.substr(start - 1, 1))))
    --start;
  return std::ranges::any_of(kDirectives, [&](std::string_view word) {
    return contains(text.substr(start, at - start), word);
  });
}

/// As MLIR prints a reference to it.
std::array<std::string, 2> spellingsOf(std::string_view symbol) {
  std::string quoted = "@\"";
  for (const char c : symbol)
    if (c == '\\')
      quoted += "\\\\";
    else if (c == '"' || c < ' ' || c > '~')
      appendHex(quoted += '\\', {&c, 1});
    else
      quoted += c;
  return {concat('@', symbol), quoted + '"'};
}

/// The start of `text` that can stand after CHECK{LITERAL} and holds no directive.
std::string_view literalPattern(std::string_view text) {
  text = text.substr(0, text.find_first_of("\r\n"));
  for (size_t at = 0; (at = text.find(':', at + 1)) != std::string_view::npos;)
    if (endsDirective(text, at))
      return text.substr(0, at);
  return text;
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
          std::ranges::any_of(spellingsOf(symbol),
                              [&](const std::string &each) { return contains(text, each); }) &&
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

/// A FileCheck pattern for the start of an op's line, up to its name. No string or symbol matches
/// it.
constexpr std::string_view kBeforeName = R"(^ *(%[^ ]+,? )*(= )?"?)";

class CheckWriter : public LineVisitor {
public:
  explicit CheckWriter(const Snapshot &ir) : ir_(ir) {}

  void line(const Line &line) override {
    // The order of constants and globals varies from run to run.
    const bool isChecked = !line.part && !exists(line.label) &&
                           !ir_.is(line.op, FormFlag::Constant) &&
                           !ir_.is(line.op, FormFlag::Global);
    for (const Span &span : spansOf(ir_, line))
      if (span.kind != SpanKind::OpName)
        otherText_ += span.text;
      else if (isChecked)
        ops_.emplace_back(line.depth, span.text);
  }

  [[nodiscard]] std::string checks() const {
    std::string text = ops_.empty() ? "// CHECK: module\n" : "";
    std::map<std::string_view, bool> isAmbiguous;
    for (const auto &[depth, name] : ops_) {
      const std::string indent(size_t{2} * depth, ' ');
      const auto [known, isNew] = isAmbiguous.try_emplace(name);
      if (isNew)
        known->second = contains(name, ".") && contains(otherText_, name);
      if (contains(name, "{{") || contains(name, "[[") || contains(name, ":"))
        text += concat("// CHECK{LITERAL}: ", indent, literalPattern(name), '\n');
      else
        text += concat("// CHECK: ", indent, known->second ? concat("{{", kBeforeName, "}}") : "",
                       name, '\n');
    }
    return text;
  }

private:
  const Snapshot &ir_;
  std::vector<std::pair<uint32_t, std::string>> ops_;
  std::string otherText_;
};

/// FileCheck's flag against more copies and allocations, in any dialect or as this run has them.
std::string refusalOfMore(const Trace &trace) {
  std::set<std::string> names{R"([a-z_]+\.(copy|alloc))"};
  for (const analysis::Site &site : analysis::sitesOf(trace)) {
    const FormRow &form = trace.form(trace.bestForm(site.op));
    const std::string_view name = trace.text(form.name);
    if (site.kind != analysis::EntryKind::Cast && !form.has(FormFlag::Call) &&
        !contains(name, ".copy") && !contains(name, ".alloc") &&
        input::endOfName(name, 0) == name.size())
      names.insert(replaced(name, {{'.', "\\."}, {'$', "\\$"}}));
  }
  return concat(" --implicit-check-not=",
                shellWord(concat("{{", kBeforeName, '(', joined(names, "|"), ")}}")));
}

/// A test of a schedule that came from other files holds those too, and has `split-file` unpack
/// them.
struct TestFiles {
  explicit TestFiles(std::span<const ScheduleFile> schedules) {
    std::vector<std::string> names;
    for (const ScheduleFile &file : schedules) {
      const std::string name = concat("schedule-", names.size() + 1, ".mlir");
      names.push_back("%t.dir/" + name);
      parts += concat("\n//--- ", name, '\n', withoutDirectives(file.text));
    }
    paths = joined(names, ",");
  }

  [[nodiscard]] std::string_view input() const {
    return parts.empty() ? "%s" : "%t.dir/input.mlir";
  }

  [[nodiscard]] std::string test(std::string_view comments, std::string_view ir) const {
    if (parts.empty())
      return concat(comments, '\n', withoutDirectives(ir));
    return concat("// RUN: split-file %s %t.dir\n", comments, "\n//--- input.mlir\n",
                  withoutDirectives(ir), parts);
  }

  /// As one word of a RUN line. If there are files, the pipeline loads these first, and no others.
  [[nodiscard]] std::string pipelineWord(const std::string &pipeline) const {
    std::optional<input::Pipeline> whole = input::parsePipeline(pipeline);
    if (parts.empty() || !whole || whole->size() != 1)
      return shellWord(pipeline);
    input::Pipeline &passes = whole->front().inner;
    std::erase_if(
        passes, [](const input::PipelineEntry &each) { return each.name == input::kPreloadPass; });
    return concat(shellWord(concat(whole->front().name, '(', input::kPreloadPass, '{',
                                   input::kPreloadOption, '=')),
                  paths, shellWord(concat(passes.empty() ? "}" : "},", input::spell(passes), ')')));
  }

  std::string parts;
  std::string paths;
};

} // namespace

std::string shellWord(std::string_view text, bool isForLit) {
  return concat(
      '\'',
      replaced(text, {{'\'', "'\"'\"'"}, {'\n', " "}, {'\r', " "}, {'%', isForLit ? "%%" : "%"}}),
      '\'');
}

std::string withoutDirectives(std::string_view ir) {
  std::string text;
  size_t copied = 0;
  const auto defuse = [&](size_t from, size_t to, std::string_view colon) {
    for (size_t at = from; at < to; ++at)
      if (ir[at] == ':' && endsDirective(ir, at)) {
        text.append(ir.substr(copied, at - copied)).append(colon);
        copied = at + 1;
      }
  };
  input::findInCode(ir, 0, [&](size_t at) {
    if (ir[at] == '"')
      defuse(at, input::endOfString(ir, at), "\\3A");
    else
      defuse(at, ir.substr(at, 2) == "//" ? std::min(ir.find('\n', at), ir.size()) : at + 1, " :");
    return false;
  });
  return text.append(ir.substr(copied));
}

std::string toolOf(const Origin &origin, bool isForLit) {
  // lit finds a tool only by its bare name.
  const bool isPlain = std::ranges::all_of(origin.optTool, [](unsigned char c) {
    return std::isalnum(c) || c == '-' || c == '_' || c == '.';
  });
  return origin.optTool.empty() ? "mlir-opt"
         : isPlain              ? origin.optTool
                                : shellWord(origin.optTool, isForLit);
}

std::string flagsOf(const Origin &origin, bool isForLit) {
  std::string flags = origin.allowUnregisteredDialects ? " --allow-unregistered-dialect" : "";
  flags += origin.verifiesEach ? "" : " --verify-each=false";
  for (const std::string &path : origin.dialectPlugins)
    flags += concat(" --load-dialect-plugin=", shellWord(path, isForLit));
  for (const std::string &path : origin.passPlugins)
    flags += concat(" --load-pass-plugin=", shellWord(path, isForLit));
  return flags;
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
  if (recording.origin.inputKind == InputKind::Log || trace.stepCount() == 0)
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
  const TestFiles files(trace.pass(pass).role == PassRole::Schedule
                            ? recording.origin.schedules
                            : std::span<const ScheduleFile>());
  const std::string command = concat(
      toolOf(recording.origin), ' ', files.input(), flagsOf(recording.origin),
      " --pass-pipeline=", files.pipelineWord(pipelineOf(recording, before, trace.pass(pass))));

  const bool failsHere = recording.outcome && recording.outcome->status == Status::Failed &&
                         last == trace.stepCount() &&
                         recording.outcome->pass == passName(trace, step);
  if (failsHere) {
    const Outcome &outcome = *recording.outcome;
    const std::string check =
        outcome.hasDiagnostic
            ? concat(" > %t 2>&1\n// RUN: FileCheck %s < %t\n\n// CHECK{LITERAL}: ",
                     literalPattern(outcome.message))
            : "";
    return files.test(concat("// RUN: ! ", command, check, '\n'), printOps(before, {OpId::Root}));
  }
  // The pass also runs on the anchor's siblings, but at other steps.
  const OpId anchor = trace.pass(pass).anchor;
  const bool hasSiblings = isWhole && anchor != OpId::Root;
  CheckWriter checks(after);
  for (const OpId unit : hasSiblings ? std::vector{anchor} : units)
    if (after.contains(unit))
      visitLines(after, unit, 0, checks);
  return files.test(concat("// RUN: ", command, " | FileCheck %s",
                           hasSiblings ? "" : refusalOfMore(trace), "\n\n", checks.checks()),
                    printOps(before, units));
}

std::string reproducerOf(const Recording &recording) {
  const Origin &origin = recording.origin;
  const std::string pipeline =
      replaced(origin.pipeline, {{'"', "\\22"}, {'\\', "\\\\"}, {'\n', " "}, {'\r', " "}});
  return concat("// RUN: ", toolOf(origin), " %s --run-reproducer", flagsOf(origin), '\n',
                withoutDirectives(printIr(Snapshot(recording.trace, 0))),
                "\n{-#\n  external_resources: {\n    mlir_reproducer: {\n      pipeline: ",
                withoutDirectives(concat('"', pipeline, '"')),
                ",\n      disable_threading: true,\n      verify_each: ",
                origin.verifiesEach ? "true" : "false", "\n    }\n  }\n#-}\n");
}

} // namespace irscope::explain
