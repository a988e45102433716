#include "suggest/Score.h"

#include "analysis/bufferization/Decisions.h"
#include "analysis/bufferization/Ledger.h"
#include "analysis/findings/LeftoverOps.h"
#include "analysis/findings/SelfCopies.h"
#include "explain/findings/Findings.h"
#include "input/Lowerings.h"
#include "support/Text.h"

namespace irscope::suggest {
namespace {

using namespace analysis;

std::string signatureOf(const Snapshot &ir, OpId function) {
  std::string text;
  for (const TokenRow &token : ir.trace().rowsOf<TokenRow>(ir.version(function).form))
    if (token.kind == TokenKind::Type)
      text += concat(ir.trace().text(ir.trace().type(TypeId{token.number}).text), ',');
  return text;
}

/// By names, which an edit keeps, and not by lines.
size_t keyOf(const Snapshot &last, const Entry &entry, OpId inputOp) {
  const Trace &trace = last.trace();
  ValueId named = trace.result(inputOp, 0);
  if (!exists(named) && exists(inputOp))
    named = trace.version(inputOp, 0).operand(0);
  return std::hash<std::string>()(concat(last.symbol(entry.function), entry.copies() ? '=' : '+',
                                         exists(named) ? trace.valueName(named) : ""));
}

} // namespace

Score scoreOf(const Recording &recording) {
  const Trace &trace = recording.trace;
  const Snapshot last(trace, trace.stepCount());
  const Outcome outcome = recording.ending();
  Score score{outcome.status, outcome.message, totalsOf(last)};
  for (const explain::Finding &finding : explain::findingsOf(recording)) {
    score.findings.insert(finding.kind);
    score.unsafeFindings += finding.isUnsafe ? 1 : 0;
  }
  score.aimsAtLlvm = input::aimsAtLlvm(recording.origin.pipeline);
  score.leftoverOps = std::ranges::count(leftoverOpsOf(recording), false, &LeftoverOps::isSchedule);
  score.selfCopies = selfCopiesOf(last).size();
  // Of the ops at one position, the first is the outermost.
  std::map<std::pair<uint32_t, uint32_t>, OpId> inputOps;
  for (const OpId op : trace.opsBornAt(0))
    inputOps.emplace(std::pair(trace.op(op).line, trace.op(op).column), op);
  for (const Entry &entry : ledgerOf(trace))
    if (entry.survives && entry.kind != EntryKind::Cast) {
      const OpRow &origin = trace.op(entry.reason.origin);
      score.costs.emplace(keyOf(last, entry, inputOps[{origin.line, origin.column}]), entry.op);
      score.clues.emplace(nameOf(entry.reason.cause));
      if (const DecisionRow *decision = decisionAt(trace, entry.reason.step);
          decision && decision->skipsFunctions)
        score.clues.emplace(kBoundaries);
    }
  Snapshot(trace, 0).walk(OpId::Root, [&](OpId op) {
    const std::string_view name = trace.opName(op);
    score.clues.emplace(name);
    score.clues.emplace(name.substr(0, name.find('.')));
    return true;
  });
  for (const OpId function : last.functions())
    score.signatures.emplace(last.symbol(function), signatureOf(last, function));
  return score;
}

size_t leaksOf(const Score &score) {
  return score.findings.count("leak") + score.findings.count("no-deallocation");
}

size_t leftoversOf(const Score &score) {
  return score.leftoverOps + score.findings.count("leftover-materialization") +
         score.findings.count("leftover-cast");
}

std::array<uint64_t, 6> rankOf(const Score &score) {
  return {failed(score),  leftoversOf(score),         score.totals.copies, score.totals.allocations,
          leaksOf(score), score.totals.peak.nominal()};
}

bool helps(const Score &base, const Score &tried) {
  if (failed(tried) || tried.unsafeFindings > base.unsafeFindings)
    return false;
  if (failed(base))
    return !tried.aimsAtLlvm || leftoversOf(tried) == 0;
  // A clone counts as a copy and an allocation, so trading one for the other gains nothing.
  const Totals &was = base.totals;
  const Totals &now = tried.totals;
  if (now.copies > was.copies || now.allocations > was.allocations ||
      leftoversOf(tried) > leftoversOf(base))
    return false;
  return now.copies < was.copies || now.allocations < was.allocations ||
         leaksOf(tried) < leaksOf(base) || now.peak.nominal() < was.peak.nominal() ||
         tried.findings.count("stack-growth") < base.findings.count("stack-growth");
}

std::vector<OpId> removedBy(const Score &base, const Score &tried) {
  std::vector<std::pair<const size_t, OpId>> gone;
  std::ranges::set_difference(base.costs, tried.costs, std::back_inserter(gone),
                              [](const auto &a, const auto &b) { return a.first < b.first; });
  std::vector<OpId> ops(gone.size());
  std::ranges::copy(std::views::values(gone), ops.begin());
  std::ranges::sort(ops);
  return ops;
}

} // namespace irscope::suggest
