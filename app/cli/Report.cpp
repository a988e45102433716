#include "query/Report.h"

#include "cli/Commands.h"
#include "cli/Json.h"
#include "query/Calls.h"
#include "query/Decisions.h"
#include "query/Failure.h"
#include "query/Findings.h"
#include "query/Hoists.h"
#include "query/Ledger.h"
#include "query/Materializations.h"
#include "trace/Text.h"

namespace irscope::cli {
namespace {

using namespace query;

/// Makes the report's lists. Every item has an `explanation`, which is all that the text form
/// needs.
class Lists {
public:
  explicit Lists(const Recording &recording)
      : recording_(recording), trace_(recording.trace), ir_(trace_, trace_.stepCount()) {}

  [[nodiscard]] const std::vector<Entry> &ledger() const { return ledger_; }

  [[nodiscard]] Json inserted() const {
    Json all = Json::array();
    for (const Entry &entry : ledger_) {
      const StepIndex erased = trace_.erasedAt(entry.op);
      all.push_back({{"op", entry.op},
                     {"name", trace_.opName(entry.op)},
                     {"function", ir_.symbol(entry.function)},
                     {"step", trace_.bornAt(entry.op)},
                     {"survives", erased == kNever},
                     {"cause", nameOf(entry.reason.cause)},
                     {"explanation", explain(trace_, entry.reason).text()},
                     {"bytes", orNull(entry.bytes.exact())},
                     {"size", entry.bytes.asBytes()},
                     {"runs", entry.runs.asCount()},
                     {"values", operandsOf(trace_, entry).text()},
                     {"decided", entry.reason.step},
                     {"removed", erased == kNever ? Json() : Json(erased)},
                     {"lowered", erased != kNever && entry.isPaidFor}});
    }
    return all;
  }

  [[nodiscard]] Json hoisting() const {
    Json all = Json::array();
    for (const HoistRow &row : trace_.all(&Batch::hoists))
      all.push_back({{"op", row.op},
                     {"function", functionOf(row.op)},
                     {"pass", trace_.text(trace_.pass(row.pass).name)},
                     {"moved", row.moved != 0},
                     {"cause", nameOf(row.stop)},
                     {"explanation", explain(trace_, row).text()},
                     {"step", row.step},
                     {"passed", crossedBy(trace_, row)}});
    return all;
  }

  [[nodiscard]] Json findings() const {
    Json all = Json::array();
    for (const Finding &each : findingsOf(recording_))
      all.push_back({{"kind", each.kind},
                     {"function", ir_.symbol(each.function)},
                     {"op", each.op},
                     {"step", each.step},
                     {"explanation", each.explanation.text()}});
    return all;
  }

  [[nodiscard]] Json decisions() const {
    Json all = Json::array();
    for (const DecisionRow &row : trace_.all(&Batch::decisions))
      all.push_back({{"step", row.step},
                     {"op", row.op},
                     {"function", functionOf(row.op)},
                     {"operand", row.operand},
                     {"value", trace_.valueName(row.value)},
                     {"in_place", row.inPlace()},
                     {"cause", nameOf(row.placement)},
                     {"explanation", explain(trace_, row).text()}});
    return all;
  }

  [[nodiscard]] Json materializations() const {
    Json all = Json::array();
    for (StepIndex step = 1; step <= trace_.stepCount(); ++step)
      if (trace_.step(step).kind == StepKind::Materialization) {
        const Materialization fold = materializationAt(trace_, step);
        all.push_back({{"step", step},
                       {"op", fold.op},
                       {"function", functionOf(fold.op)},
                       {"outcome", nameOf(fold.outcome)},
                       {"explanation", explain(trace_, fold).text()}});
      }
    return all;
  }

  [[nodiscard]] Json functions() const {
    Json all = Json::array();
    for (const Boundary &each : boundariesOf(trace_)) {
      Json equivalent = Json::array();
      for (const Boundary::Pair &pair : each.equivalent)
        equivalent.push_back({{"result", pair.result}, {"argument", pair.argument}});
      all.push_back({{"function", ir_.symbol(each.function)},
                     {"assumed", each.isAssumed},
                     {"reads", each.reads},
                     {"writes", each.writes},
                     {"equivalent", equivalent},
                     {"new", each.fresh},
                     {"explanation", explain(trace_, each).text()}});
    }
    return all;
  }

  [[nodiscard]] Json loops() const {
    Json all = Json::array();
    for (const LoopRow &row : trace_.all(&Batch::loops))
      all.push_back(
          {{"step", row.step},
           {"op", trace_.step(row.step).subject},
           {"dimension", row.dimension},
           {"loop", row.loop},
           {"induction", trace_.valueName(row.induction)},
           {"index",
            exists(row.indexReplacement) ? Json(trace_.valueName(row.indexReplacement)) : Json()},
           {"explanation", explain(trace_, row).text()}});
    return all;
  }

  [[nodiscard]] Json diagnostics() const {
    Json all = Json::array();
    for (const DiagnosticRow &row : trace_.all(&Batch::diagnostics))
      all.push_back({{"step", row.step},
                     {"line", row.line},
                     {"column", row.column},
                     {"explanation", explain(trace_, row).text()}});
    return all;
  }

private:
  [[nodiscard]] std::string_view functionOf(OpId op) const { return ir_.symbol(ir_.function(op)); }

  const Recording &recording_;
  const Trace &trace_;
  Snapshot ir_;
  std::vector<Entry> ledger_ = ledgerOf(trace_);
};

std::string field(const Json &item, const char *key) {
  return item[key].is_string() ? item[key].get<std::string>() : dumped(item[key]);
}

void printSection(std::string_view title, const Json &items,
                  const std::function<std::string(const Json &)> &heading) {
  if (!items.empty())
    printLine(concat('\n', title));
  for (const Json &item : items) {
    const std::string first = heading(item);
    printLine(concat("  ", first, first.empty() ? "" : "\n    ", field(item, "explanation")));
  }
}

void printText(const Lists &lists) {
  const auto plain = [](const Json &) { return std::string(); };
  const auto where = [](const Json &item) {
    return concat("op ", field(item, "op"), " in @", field(item, "function"), ", step ",
                  field(item, "step"));
  };
  printSection("Diagnostics", lists.diagnostics(), plain);
  printSection("Findings", lists.findings(),
               [&](const Json &item) { return concat(field(item, "kind"), ": ", where(item)); });
  printSection("Inserted", lists.inserted(), [&](const Json &item) {
    return concat(field(item, "name"), ' ', field(item, "values"), ": ", field(item, "cause"), ", ",
                  field(item, "size"),
                  item["runs"] == "1" ? "" : concat(", runs ", field(item, "runs"), " times"), " (",
                  where(item),
                  item["survives"] ? ""
                                   : concat(item["lowered"] ? ", lowered" : ", removed",
                                            " at step ", field(item, "removed")),
                  ')');
  });
  printSection("Hoisting", lists.hoisting(), [&](const Json &item) {
    return concat(field(item, "pass"), ": ", field(item, "cause"), " (", where(item), ')');
  });
  printSection("Materializations", lists.materializations(),
               [&](const Json &item) { return concat(field(item, "outcome"), ": ", where(item)); });
  printSection("Functions", lists.functions(), plain);
}

} // namespace

Exit report(const Arguments &arguments) {
  const Recording recording = load(arguments.file, arguments);
  if (arguments.markdown) {
    printLine(markdownReport(recording));
    return Exit::Success;
  }
  const Lists lists(recording);
  const Outcome outcome = recording.ending();
  const Headline failure = failureOf(recording);
  const std::string message =
      failure.title.empty() ? "" : concat(failure.title.text(), ": ", failure.detail.text());
  if (!arguments.json) {
    printLine(concat(message, message.empty() ? "" : "\n", outcome.stack,
                     counted(recording.trace.stepCount(), "step"), ". ",
                     totalsText(recording, lists.ledger())));
    printText(lists);
    return Exit::Success;
  }
  const Snapshot last(recording.trace, recording.trace.stepCount());
  printJson({{"status", nameOf(outcome.status)},
             {"message", message},
             {"inserted", lists.inserted()},
             {"hoisting", lists.hoisting()},
             {"findings", lists.findings()},
             {"totals", recording.isLog() ? Json() : jsonOf(totalsOf(last))},
             {"decisions", lists.decisions()},
             {"materializations", lists.materializations()},
             {"functions", lists.functions()},
             {"loops", lists.loops()},
             {"diagnostics", lists.diagnostics()},
             {"stack", outcome.stack},
             {"pipeline", recording.origin.pipeline},
             {"mlir", recording.origin.mlirVersion}});
  return Exit::Success;
}

} // namespace irscope::cli
