#include "explain/passes/WhyNot.h"

#include "analysis/passes/Conversions.h"
#include "explain/bufferization/Hoists.h"
#include "explain/passes/IdlePasses.h"
#include "explain/passes/Repairs.h"
#include "explain/passes/Schedules.h"
#include "explain/stepping/Headline.h"
#include "support/Sorting.h"
#include "trace/Changes.h"
#include "trace/Obstacles.h"

namespace irscope::explain {
namespace {

using analysis::Encounter;

/// Keeps the links that mean the same in `trace` as they did in `asked`.
Sentence relinked(const Sentence &sentence, const Trace &asked, const Trace &trace) {
  Sentence result;
  for (Sentence::Piece piece : sentence.pieces()) {
    const auto *op = std::get_if<OpId>(&piece.target);
    const auto *value = std::get_if<ValueId>(&piece.target);
    if ((op && !analysis::isSameOp(trace, asked, *op)) ||
        (value && (raw(*value) > trace.valueCount() || trace.valueName(*value) != piece.text)))
      piece.target = {};
    result << std::move(piece);
  }
  return result;
}

bool isPointedAt(const Trace &trace, const TransformRow &transform, OpId op) {
  return std::ranges::any_of(analysis::handlesOf(trace, transform), [&](const auto &handle) {
    return std::ranges::any_of(handle.payload, [&](const HandleRow &row) {
      return row.op == op || (exists(row.op) && trace.op(row.op).original == op);
    });
  });
}

/// The reasons that every session holds.
std::vector<Attempt> recordedAttempts(const Trace &trace, const Encounter &encounter) {
  const auto &[run, op] = encounter;
  std::vector<Attempt> attempts;
  for (const HoistRow &row : trace.rows<HoistRow>(run.start, run.end + 1))
    if (row.pass == run.id && row.op == op)
      attempts.push_back(
          {std::string(trace.text(trace.pass(run.id).name)), sentenceFor(trace, row),
           row.stop == HoistStop::Unknown ? Attempt::Source::Unknown : Attempt::Source::Derived});
  for (const TransformRow &row : trace.rows<TransformRow>(run.start + 1, run.end))
    if (row.status == TransformStatus::FailedSilenceably && isPointedAt(trace, row, op))
      attempts.push_back({std::string(trace.text(row.name)), Sentence(trace.text(row.message)),
                          Attempt::Source::Mlir});
  return attempts;
}

Sentence whyItNeverMet(const Recording &recording, OpId op, std::string_view pass) {
  for (const IdlePass &idle : idlePassesOf(recording))
    if (idle.name == pass && !idle.hasRun)
      return idle.explanation;
  const Trace &trace = recording.trace;
  Sentence sentence(pass);
  sentence << " never met " << Namer(trace)(op) << ": ";
  const std::vector<analysis::PassRun> runs = analysis::passRunsOf(trace);
  const auto first = std::ranges::find(runs, pass, [&](const analysis::PassRun &run) {
    return trace.text(trace.pass(run.id).name);
  });
  if (const StepIndex erased = trace.erasedAt(op); first != runs.end() && erased <= first->start)
    return sentence << passName(trace, erased) << " had erased it at " << Namer::step(erased)
                    << ".";
  return sentence << "when it ran, the op was not there, or not in an op that it ran on.";
}

/// Empty if the pass did not touch the op.
Sentence whatItDid(const Trace &trace, const std::vector<Encounter> &encounters,
                   std::string_view pass) {
  for (const Encounter &encounter : encounters) {
    const std::optional<StepIndex> step = analysis::rewriteOf(trace, encounter);
    if (!step)
      continue;
    Sentence sentence(pass);
    sentence << " did rewrite " << Namer(trace)(encounter.op) << ", at " << Namer::step(*step)
             << " (" << titleOf(trace, *step) << ").";
    for (const ConversionRow &row : trace.rows<ConversionRow>(*step, encounter.run.end))
      if (row.start < *step && analysis::wasRolledBack(trace, row)) {
        sentence << " That was rolled back, since the conversion failed";
        if (exists(row.illegal))
          sentence << " on " << Namer(trace)(row.illegal);
        sentence << ".";
      }
    return sentence;
  }
  return {};
}

/// Whether a conversion replaced the op, so that only its end kept it in the IR.
bool wasSuperseded(const Trace &trace, const Encounter &encounter) {
  return std::ranges::count(trace.rows<SupersededRow>(encounter.run.start + 1, encounter.run.end),
                            encounter.op, &SupersededRow::op) > 0;
}

/// After a rewrite, these only mean that it left nothing to do.
bool saysThatItIsDone(const AttemptRow &row) {
  using enum Obstacle;
  constexpr std::array kDone = {NoNeighbour,         NoOtherLoop,      NoEmptyTensor,
                                EmptyIsUnused,       NotInLoop,        FolderDeclined,
                                FolderNeedsConstant, FolderNeedsSplat, NoTensor};
  return std::ranges::count(kDone, row.obstacle) > 0;
}

/// The op of a schedule that made the last of these attempts, or else the pass.
std::string whoLeft(const Trace &asked, const std::vector<AttemptRow> &rows) {
  const TransformRow *transform =
      rows.empty() ? nullptr : analysis::transformAt(asked, rows.back().step + 1);
  return transform ? placeOf(asked, *transform).text : "The pass";
}

/// A folder that declines is seldom news, unless nothing else was tried or it nearly applies.
Sentence folderIn(const std::vector<Attempt> &attempts) {
  using enum Obstacle;
  for (const Attempt &each : attempts | std::views::drop(1))
    if (each.obstacle == FolderNeedsSplat ||
        ((each.obstacle == FolderDeclined || each.obstacle == FolderNeedsConstant) &&
         attempts.front().obstacle == NoPattern))
      return Sentence(" ") << each.reason;
  return {};
}

bool needsExperiment(const Attempt &likeliest) {
  using enum Obstacle;
  constexpr std::array kOpen = {NoPattern,   Refused,        Legal,
                                ThroughView, FolderDeclined, FolderNeedsConstant};
  return likeliest.source != Attempt::Source::Derived ||
         std::ranges::count(kOpen, likeliest.obstacle) > 0;
}

Sentence likelyReason(const std::vector<Attempt> &attempts) {
  if (attempts.front().source == Attempt::Source::Derived)
    return attempts.front().reason;
  const auto stated = std::ranges::count(attempts, Attempt::Source::Mlir, &Attempt::source);
  const auto silent = std::ranges::count(attempts, Attempt::Source::Unknown, &Attempt::source);
  if (stated == 0)
    return Sentence("The reason is unknown: ")
           << (silent == 1 ? Sentence(attempts.front().pattern) << " gives none."
                           : Sentence("none of the ") << silent << " patterns tried gives one.");
  if (stated + silent == 1)
    return sentenceFor(attempts.front());
  return Sentence() << stated + silent << " patterns were tried, and " << stated
                    << (stated == 1 ? " gives" : " give") << " a reason. "
                    << sentenceFor(attempts.front());
}

} // namespace

std::vector<std::string> passNamesOf(const Recording &recording) {
  const Trace &trace = recording.trace;
  std::vector<std::pair<uint32_t, std::string>> placed;
  for (IdlePass &idle : idlePassesOf(recording))
    placed.emplace_back(idle.position, std::move(idle.name));
  for (const PassId id : trace.passes())
    placed.emplace_back(trace.pass(id).position, trace.text(trace.pass(id).name));
  sortStably(placed, [](const auto &each) { return each.first; });
  std::vector<std::string> names;
  for (auto &[position, name] : placed)
    if (std::ranges::find(names, name) == names.end())
      names.push_back(std::move(name));
  return names;
}

WhyNot whyNot(const Recording &recording, OpId op, std::string_view pass,
              const std::vector<Encounter> &encounters, const Trace &asked) {
  const Trace &trace = recording.trace;
  if (encounters.empty())
    return {whyItNeverMet(recording, op, pass), {}, trace.bornAt(op)};

  const Encounter &last = encounters.back();
  const Sentence rewrite = whatItDid(trace, encounters, pass);
  std::vector<AttemptRow> rows;
  if (!wasSuperseded(trace, last))
    rows = analysis::attemptsOn(trace, encounters, asked);
  if (!rewrite.empty())
    std::erase_if(rows, saysThatItIsDone);
  WhyNot answer{{}, attemptsOf(asked, rows), last.run.end};
  for (Attempt &attempt : answer.attempts)
    attempt.reason = relinked(attempt.reason, asked, trace);
  const std::vector<Attempt> recorded = recordedAttempts(trace, last);
  answer.attempts.insert(std::ranges::find_if(answer.attempts,
                                              [](const Attempt &each) {
                                                return each.source != Attempt::Source::Derived;
                                              }),
                         recorded.begin(), recorded.end());

  const bool isKnown =
      !answer.attempts.empty() && answer.attempts.front().source != Attempt::Source::Unknown;
  if (rewrite.empty() && answer.attempts.empty())
    answer.attempts.push_back(
        {std::string(pass), Sentence("The reason is unknown: no pattern was seen to be tried, "
                                     "and the pass gives none.")});
  if (rewrite.empty())
    answer.explanation << pass << " left " << Namer(trace)(last.op) << ". "
                       << likelyReason(answer.attempts) << folderIn(answer.attempts);
  else if (!isKnown)
    answer.explanation = rewrite;
  else if (Snapshot(trace, last.run.end).contains(last.op))
    answer.explanation << likelyReason(answer.attempts) << " " << rewrite;
  else
    answer.explanation << rewrite << " " << whoLeft(asked, rows) << " then left what that made. "
                       << likelyReason(answer.attempts);
  answer.needsExperiment = rewrite.empty() && needsExperiment(answer.attempts.front());
  return answer;
}

void addEnabler(const protocol::Enabler &enabler, std::string_view pass, WhyNot &answer) {
  Sentence found("It is rewritten if you ");
  if (enabler.setting)
    found << describeSetting(pass, enabler.setting->text());
  else
    found << "run " << literal(enabler.firstPass) << " just before " << pass;
  found << "; that was tried.";
  const bool wasUnknown = answer.attempts.front().source == Attempt::Source::Unknown;
  if (wasUnknown)
    answer.explanation = Sentence(pass) << " gives no reason for leaving it.";
  answer.explanation << " " << found;
  answer.attempts.insert(wasUnknown ? answer.attempts.begin() : answer.attempts.end(),
                         {"experiment", found, Attempt::Source::Derived});
}

} // namespace irscope::explain
