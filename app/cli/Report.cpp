#include "explain/exports/Report.h"

#include "analysis/passes/FailureSite.h"
#include "analysis/stepping/Overrides.h"
#include "cli/Json.h"
#include "cli/Sessions.h"
#include "explain/bufferization/Boundaries.h"
#include "explain/bufferization/Decisions.h"
#include "explain/bufferization/Groups.h"
#include "explain/bufferization/Hoists.h"
#include "explain/bufferization/Ledger.h"
#include "explain/bufferization/Materializations.h"
#include "explain/bufferization/Remedies.h"
#include "explain/findings/Findings.h"
#include "explain/passes/Failure.h"
#include "explain/passes/IdlePasses.h"
#include "explain/passes/Schedules.h"
#include "explain/stepping/Overrides.h"
#include "support/Text.h"

namespace irscope::cli {
namespace {

struct ReportOptions : QueryOptions {
  void declare(CLI::App &command) override {
    QueryOptions::declare(command);
    command.add_flag("--markdown", markdown, "Print Markdown, for a bug tracker")
        ->excludes("--json");
    command.add_flag("--all", listsAll, "List every inserted op and decision, however many")
        ->excludes("--markdown");
  }

  bool markdown = false;
  bool listsAll = false;
};

using namespace analysis;
using namespace explain;

/// Makes the lists of the report's JSON.
class Lists {
public:
  explicit Lists(const Recording &recording)
      : recording_(recording), trace_(recording.trace), ir_(trace_, trace_.stepCount()),
        ledger_(ledgerOf(trace_)) {}

  [[nodiscard]] Json totals() const { return jsonOf(totalsOf(ir_)); }

  [[nodiscard]] Json groups() const {
    Json all = Json::array();
    for (const Group &group : groupsOf(trace_, ledger_)) {
      Json ops = Json::array();
      for (const Group::Member &member : group.members)
        ops.push_back(member.entry.op);
      Json roots = Json::array();
      for (const Root &root : group.roots)
        roots.push_back(
            {{"op", exists(root.op) ? Json(root.op) : Json()},
             {"value", exists(root.value) ? Json(trace_.valueName(root.value)) : Json()},
             {"line", trace_.op(root.op).line}});
      const std::optional<Advice> advice = adviceFor(trace_, group);
      all.push_back(
          {{"cause", nameOf(group.cause)},
           {"explanation",
            concat(titleOf(trace_, group).text(), ". ", sentenceFor(trace_, group).text())},
           {"ops", ops},
           {"copies", group.copies},
           {"allocations", group.allocations},
           {"bytes", orNull(group.cost().exact())},
           {"size", textOf(group.cost())},
           {"allocated_bytes", orNull(group.allocated.exact())},
           {"kind", nameOf(group.kind)},
           {"roots", roots},
           {"fix",
            advice ? Json(concat(advice->title.text(), ". ", advice->detail.text())) : Json()}});
    }
    return all;
  }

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
                     {"explanation", sentenceFor(trace_, entry.reason).text()},
                     {"bytes", orNull(entry.bytes.exact())},
                     {"size", entry.bytes.asBytes()},
                     {"runs", entry.runs.asCount()},
                     {"values", operandsOf(trace_, entry).text()},
                     {"decided", entry.reason.step},
                     {"removed", erased == kNever ? Json() : Json(erased)},
                     {"lowered", erased != kNever && entry.survives}});
    }
    return all;
  }

  [[nodiscard]] Json hoisting() const {
    Json all = Json::array();
    for (const HoistRow &row : trace_.rows<HoistRow>())
      all.push_back({{"op", row.op},
                     {"function", functionOf(row.op)},
                     {"pass", trace_.text(trace_.pass(row.pass).name)},
                     {"moved", row.moved != 0},
                     {"cause", nameOf(row.stop)},
                     {"explanation", sentenceFor(trace_, row).text()},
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
    for (const DecisionRow &row : trace_.rows<DecisionRow>())
      all.push_back({{"step", row.step},
                     {"op", row.op},
                     {"function", functionOf(row.op)},
                     {"operand", row.operand},
                     {"value", trace_.valueName(row.value)},
                     {"in_place", row.inPlace()},
                     {"cause", nameOf(row.placement)},
                     {"explanation", sentenceFor(trace_, row).text()}});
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
                       {"explanation", sentenceFor(trace_, fold).text()}});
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
                     {"explanation", sentenceFor(trace_, each).text()}});
    }
    return all;
  }

  [[nodiscard]] Json loops() const {
    Json all = Json::array();
    for (const LoopRow &row : trace_.rows<LoopRow>())
      all.push_back(
          {{"step", row.step},
           {"op", trace_.step(row.step).subject},
           {"dimension", row.dimension},
           {"loop", row.loop},
           {"induction", trace_.valueName(row.induction)},
           {"index",
            exists(row.indexReplacement) ? Json(trace_.valueName(row.indexReplacement)) : Json()},
           {"explanation", sentenceFor(trace_, row).text()}});
    return all;
  }

  [[nodiscard]] Json diagnostics(bool arePrinted) const {
    Json all = Json::array();
    for (const DiagnosticRow &row : trace_.rows<DiagnosticRow>())
      if (arePrinted == (row.isPrinted != 0))
        all.push_back({{"step", row.step},
                       {"line", row.line},
                       {"column", row.column},
                       {"explanation", sentenceFor(trace_, row).text()}});
    return all;
  }

  [[nodiscard]] Json overrides() const {
    Json all = Json::array();
    for (const Override &each : recording_.origin.overrides) {
      const OverrideRow *use = useOf(trace_, all.size());
      all.push_back({{"kind", nameOfKind(each)},
                     {"pass", each.site.pass},
                     {"name", each.site.name},
                     {"step", use ? Json(use->step) : Json()},
                     {"explanation", sentenceForOverride(recording_, all.size()).text()}});
    }
    return all;
  }

  [[nodiscard]] Json guilty() const {
    const std::optional<FailureSite> site = failureSiteOf(recording_);
    if (!site)
      return {};
    const auto textOrNull = [](std::string_view text) {
      return text.empty() ? Json() : Json(text);
    };
    return {{"step", orNull(site->step)},
            {"op", exists(site->op) ? Json(site->op) : Json()},
            {"op_name", textOrNull(site->opName)},
            {"pass", textOrNull(site->pass)},
            {"name", textOrNull(site->step ? trace_.text(trace_.step(*site->step).name) : "")}};
  }

  [[nodiscard]] Json idlePasses() const {
    Json all = Json::array();
    for (const IdlePass &each : idlePassesOf(recording_))
      all.push_back(
          {{"pass", each.name}, {"step", each.step}, {"explanation", each.explanation.text()}});
    return all;
  }

  [[nodiscard]] Json transforms() const {
    Json all = Json::array();
    for (const TransformRow &row : trace_.rows<TransformRow>()) {
      if (row.status == TransformStatus::Running)
        continue;
      Json handles = Json::array();
      for (const Handle &handle : handlesOf(trace_, row)) {
        Json ops = Json::array();
        for (const HandleRow &each : handle.payload)
          if (exists(each.op))
            ops.push_back(each.op);
        handles.push_back({{"name", nameOf(trace_, handle).text},
                           {"is_result", handle.isResult},
                           {"count", handle.count},
                           {"ops", ops}});
      }
      all.push_back({{"step", row.step},
                     {"name", trace_.text(row.name)},
                     {"line", row.line},
                     {"failed", row.status != TransformStatus::Succeeded},
                     {"silenced", isSilenced(trace_, row)},
                     {"handles", handles},
                     {"explanation", sentenceFor(trace_, row).text()}});
    }
    return all;
  }

  [[nodiscard]] Json fallbacks() const {
    Json all = Json::array();
    for (const FallbackRow &row : trace_.rows<FallbackRow>())
      all.push_back({{"step", row.step}, {"explanation", sentenceFor(trace_, row).text()}});
    return all;
  }

private:
  [[nodiscard]] std::string_view functionOf(OpId op) const { return ir_.symbol(ir_.function(op)); }

  const Recording &recording_;
  const Trace &trace_;
  Snapshot ir_;
  std::vector<Entry> ledger_;
};

Exit report(const ReportOptions &options) {
  const Recording recording = load(options.file, options);
  if (options.markdown || !options.json) {
    printLine(options.markdown ? markdownReport(recording)
                               : textReport(recording, options.listsAll));
    return Exit::Success;
  }
  const Lists lists(recording);
  const Outcome outcome = recording.ending();
  const Headline failure = failureOf(recording);
  const std::string message =
      failure.title.empty() ? "" : concat(failure.title.text(), ": ", failure.detail.text());
  printJson({{"status", nameOf(outcome.status)},
             {"message", message},
             {"groups", lists.groups()},
             {"inserted", lists.inserted()},
             {"hoisting", lists.hoisting()},
             {"findings", lists.findings()},
             {"totals", lists.totals()},
             {"decisions", lists.decisions()},
             {"materializations", lists.materializations()},
             {"functions", lists.functions()},
             {"loops", lists.loops()},
             {"idle_passes", lists.idlePasses()},
             {"transforms", lists.transforms()},
             {"diagnostics", lists.diagnostics(false)},
             {"printed", lists.diagnostics(true)},
             {"overrides", lists.overrides()},
             {"guilty", lists.guilty()},
             {"stack", outcome.stack},
             {"pipeline", recording.origin.pipeline},
             {"mlir", recording.origin.mlirVersion},
             {"fallbacks", lists.fallbacks()}});
  return Exit::Success;
}

} // namespace

Command reportCommand(CLI::App &program) {
  return commandOf(
      *program.add_subcommand("report", "Explain the root causes of the copies, and the findings"),
      report);
}

} // namespace irscope::cli
