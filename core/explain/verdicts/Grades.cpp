#include "explain/verdicts/Grades.h"

#include "explain/passes/Failure.h"
#include "support/Text.h"
#include "trace/Snapshot.h"

namespace irscope::explain {
namespace {

/// "@f with %t = [1, 2], %i = 0"
std::string describeCall(const RunResult &run, const Trace &reference) {
  constexpr size_t kMostShown = 16;
  const Snapshot ir(reference, 0);
  std::vector<std::string> arguments;
  for (const OpId function : ir.functions())
    for (uint32_t index = 0; ir.symbol(function) == run.entry && index < run.arguments.size();
         ++index) {
      const Contents &value = run.arguments[index];
      const std::string whole = value.count <= kMostShown ? nestedList(value) : "";
      arguments.push_back(concat(reference.valueName(ir.argument(ir.entry(function, 0), index)),
                                 " = ", whole.empty() ? toText(value) : whole));
    }
  return concat('@', run.entry, arguments.empty() ? "" : " with ", joined(arguments, ", "));
}

} // namespace

std::string nestedList(const Contents &contents) {
  if (contents.first.empty() || contents.first.size() != contents.count)
    return {};
  std::vector<std::string> items;
  for (const Number &number : contents.first) {
    if (number.kind == Number::Kind::Undefined || number.kind == Number::Kind::Complex)
      return {};
    items.push_back(toText(number));
  }
  for (const auto size : std::views::reverse(contents.shape)) {
    std::vector<std::string> rows;
    for (std::span rest(items); !rest.empty(); rest = rest.subspan(size))
      rows.push_back(concat('[', joined(rest.first(size), ", "), ']'));
    items = std::move(rows);
  }
  return items.front();
}

std::string unreadableAnswer(const protocol::WorkerError &error) {
  for (const protocol::WorkerError::Diagnostic &each : error.diagnostics)
    if (each.severity == Severity::Error && each.line)
      return concat("MLIR cannot read line ", each.line, ": ", each.message);
  return error.kind == protocol::WorkerError::Kind::Pipeline ? error.firstLine() : error.text();
}

std::string answerThatFails(const Recording &answer) {
  return "It does not compile. " + failureOf(answer).detail.text();
}

std::string wrongAnswer(const CheckResult &check, const Trace &reference) {
  if (!check.before)
    return check.explanation;
  std::string text = concat("It goes wrong in ", describeCall(*check.before, reference), '.');
  if (const std::optional<Discrepancy> &wrong = check.discrepancy)
    text += concat(" There, ", wrong->where, " should be ", wrong->before, " but is ", wrong->after,
                   '.');
  return check.faults.empty() ? text : concat(text, ' ', check.faults.front().explanation);
}

std::string uncomparedAnswer(const CheckResult &check) {
  return "Its results could not be compared. " +
         (check.obstacle.empty() ? check.explanation : check.obstacle);
}

std::string answerThatCompiles(bool wasCompared, const std::optional<std::string> &objection) {
  if (objection)
    return concat(wasCompared ? "The results are right, but " : "It compiles, but ", *objection,
                  '.');
  return wasCompared ? "It gave the right results on all arguments that were tried."
                     : "This exercise does not check what the program computes.";
}

} // namespace irscope::explain
