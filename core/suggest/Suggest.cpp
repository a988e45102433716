#include "suggest/Suggest.h"

#include "analysis/passes/Repairability.h"
#include "client/Files.h"
#include "explain/bufferization/Contract.h"
#include "explain/passes/Failure.h"
#include "explain/suggestions/Search.h"
#include "input/SourceText.h"
#include "suggest/Candidates.h"
#include "suggest/SuggestionCheck.h"
#include "support/Text.h"

#include "client/Experiments.h"
#include "explain/passes/IdlePasses.h"
#include <variant>

namespace irscope::suggest {
namespace {

using Move = std::variant<const EditKind *, const Tweak *, const Adjustment *>;

/// How many errors may hide behind each other.
constexpr size_t kMostRepairs = 5;
/// An edit leaves the places that touch another for its next round.
constexpr size_t kMostRounds = 6;
constexpr size_t kMostSearches = 4;
constexpr double kShareOfRepairs = 0.4;

bool isBetter(const Candidate *a, const Candidate *b) {
  const auto rank = [](const Candidate *candidate) {
    return std::tuple(rankOf(candidate->score), candidate->change.size(),
                      candidate->change.edits.size(),
                      candidate->change.repair.empty() ? SIZE_MAX : candidate->id,
                      std::string_view(candidate->pipeline));
  };
  return rank(a) < rank(b);
}

/// Those that a clean-up would leave.
size_t realCopiesOf(const Candidate &candidate) {
  return candidate.score.totals.copies -
         std::min<size_t>(candidate.score.selfCopies, candidate.score.totals.copies);
}

class Search {
public:
  Search(const Recording &recording, std::string_view session, const client::WorkerOptions &worker,
         const SuggestOptions &options)
      : recording_(recording), worker_(worker), session_(session), options_(options),
        candidates_(recording, worker, options) {
    if (options.edits)
      for (const EditKind &kind : editKinds())
        moves_.emplace_back(&kind);
    for (const Tweak &tweak : tweaks())
      moves_.emplace_back(&tweak);
    adjustments_ = adjustmentsFor(recording, [this](std::string_view pass) {
      std::vector<input::Setting> own = settings();
      std::erase_if(own, [&](const input::Setting &each) { return each.pass != pass; });
      return own;
    });
    for (const Adjustment &adjustment : adjustments_)
      moves_.emplace_back(&adjustment);
  }

  Suggestions run() {
    // Checks cost more than runs, so they come last. If one fails the best result, the search is
    // made again without it, from the runs that are known.
    for (size_t search = 0; search < kMostSearches; ++search) {
      Candidate *best = failed(base_.score) ? repair() : &base_;
      // Around a bug in MLIR, a pass that happens to avoid it is the last resort.
      const bool isBug = recording_.ending().failsToVerify || base_.score.status == Status::Crashed;
      if (search == 0 && !(isBug && best) && analysis::mayBeRepaired(recording_))
        findMissingPasses();
      if (search == 0 && !failed(base_.score))
        wakeSchedules();
      if (best != &base_ ||
          (base_.score.aimsAtLlvm && leftoversOf(base_.score) > 0 && !listed_.empty()))
        best = listed_.empty() ? nullptr : listed_.front();
      if (best)
        best = improve(*best);
      check();
      if (!best || !isRuledOut(*best) || candidates_.mustStop())
        break;
    }
    candidates_.requireSameAsRecorded();
    Suggestions all = results();
    all.note = noteOnEdits();
    if (const std::string more = explain::schedulesNotListed(unlisted_); !more.empty())
      all.note += concat(all.note.empty() ? "" : " ", more);
    if (std::ranges::none_of(
            listed_, [](const Candidate *candidate) { return leftoversOf(candidate->score) == 0; }))
      all.obstacle = obstacle_;
    return all;
  }

private:
  const std::vector<input::Setting> &settings() {
    if (!settings_)
      settings_ = client::otherSettingsOf(recording_, worker_, options_.stop);
    return *settings_;
  }

  /// Lists the pipelines in which a schedule that changed nothing does its work.
  void wakeSchedules() {
    const Trace &trace = recording_.trace;
    if (trace.rows<TransformRow>().empty())
      return;
    const std::vector<explain::IdlePass> idle = explain::idlePassesOf(recording_);
    for (const analysis::PassRun &run : analysis::passRunsOf(trace)) {
      const PassRow &pass = trace.pass(run.id);
      if (pass.role != PassRole::Schedule ||
          std::ranges::count(idle, pass.position, &explain::IdlePass::position) == 0)
        continue;
      const std::string_view name = trace.text(pass.name);
      const auto enabler =
          client::experimentOn(recording_, run, OpId::None, worker_, options_.stop);
      const auto first = enabler
                             ? input::listPasses(concat("builtin.module(", enabler->firstPass, ')'))
                             : std::nullopt;
      input::PassList passes = input::listPasses(base_.pipeline).value_or(input::PassList());
      if (first && !first->empty() && insertBeside(passes, name, first->front(), false))
        tryRepair({input::spell(passes),
                   base_.change.input,
                   concat("run ", first->front().pass.name, " before ", name),
                   {},
                   true});
      return;
    }
  }

  void tryRepair(const Change &change) {
    if (Candidate *candidate = candidates_.run(change, change.repair);
        candidate && !failed(candidate->score) &&
        candidate->score.unsafeFindings <= base_.score.unsafeFindings)
      list(*candidate);
  }

  /// Lists the changes that make a failed run compile, and returns the best.
  Candidate *repair() {
    Candidate *current = &base_;
    for (size_t depth = 0; current && listed_.empty() && depth < kMostRepairs; ++depth) {
      Candidate *further = nullptr;
      for (const Move &move : moves_) {
        Candidate *candidate = extend(*current, move);
        if (helps(base_, candidate))
          list(*candidate);
        // Another error may be one that the first was hiding.
        else if (candidate && !further && candidate->score.status == Status::Failed &&
                 candidate->score.message != current->score.message)
          further = candidate;
      }
      current = further;
    }
    return listed_.empty() ? nullptr : listed_.front();
  }

  /// Lists the pipelines that work once passes are added or moved.
  void findMissingPasses() {
    std::vector<protocol::RepairedPipeline> repairs;
    const protocol::Send take = protocol::receiverOf(
        [&](const protocol::RepairedPipeline &repair) { repairs.push_back(repair); },
        [&](const protocol::NoRepair &none) { obstacle_ = none.obstacle; },
        [&](const protocol::Progress &progress) {
          repairRuns_ = progress.trials;
          if (options_.onProgress)
            options_.onProgress(
                explain::searchRun(candidates_.count() + repairRuns_, progress.activity));
        });
    wereRepairsCutShort_ = candidates_.mustStop();
    if (wereRepairsCutShort_)
      return;
    client::WorkerOptions limited = worker_;
    limited.limits.seconds = candidates_.secondsLeft() * kShareOfRepairs;
    const protocol::Finished end = client::callWorker(
        {limited, protocol::Repair{recording_.origin, recording_.ending().opName, settings()}},
        {.onReply = take, .stop = options_.stop});
    wereRepairsCutShort_ = end.outcome.status == Status::Limit;
    if (end.error || end.outcome.status == Status::Crashed)
      obstacle_ = explain::repairsNotTried(explain::whyAborted(end));
    for (const protocol::RepairedPipeline &each : repairs)
      tryRepair({each.pipeline, base_.change.input, each.change, each.schedule});
  }

  /// Tries each move alone, and then adds one after the other to the best, the most helpful first.
  Candidate *improve(Candidate &start) {
    std::multimap<const Candidate *, Move, decltype(&isBetter)> order(isBetter);
    for (const Move &move : moves_) {
      const auto *const *tweak = std::get_if<const Tweak *>(&move);
      const bool waits = candidates_.isLarge() && tweak && isExpensive(**tweak);
      Candidate *candidate = waits ? nullptr : extend(start, move);
      const bool isHelpful = helps(start, candidate);
      order.emplace(isHelpful ? candidate : &start, move);
      if (isHelpful && &start == &base_ && isWorthListing(*candidate))
        list(*candidate);
    }
    Candidate *best = &start;
    for (Candidate *former = nullptr; best != former && !(former && candidates_.isLarge());) {
      former = best;
      for (const Move &move : std::views::values(order))
        if (Candidate *candidate = extend(*best, move); helps(*best, candidate))
          best = candidate;
    }
    if (best != &base_)
      list(*best);
    return best;
  }

  Candidate *extend(Candidate &from, const Move &move) {
    Candidate *candidate = std::visit([&](const auto *each) { return make(from, *each); }, move);
    for (size_t round = 0; candidate && round < kMostRounds; ++round) {
      const Tweak *tweak = followUpOf(from.score, candidate->score, !from.change.edits.empty());
      Candidate *next = tweak ? make(*candidate, *tweak) : nullptr;
      if (!next || failed(next->score) ||
          std::pair(realCopiesOf(*next), next->score.selfCopies) >=
              std::pair(realCopiesOf(*candidate), candidate->score.selfCopies))
        break;
      candidate = next;
    }
    return candidate;
  }

  Candidate *make(const Candidate &from, const Tweak &tweak) {
    if (!tweak.isWorthTrying(from.score) || std::ranges::count(from.change.tweaks, &tweak))
      return nullptr;
    return candidates_.run(from.change.with(tweak), explain::describe(tweak.kind));
  }

  Candidate *make(const Candidate &from, const Adjustment &adjustment) {
    if (std::ranges::count(from.change.adjustments, &adjustment) ||
        (!adjustment.schedule.empty() && !from.change.schedule.empty()))
      return nullptr;
    Candidate *candidate = candidates_.run(from.change.with(adjustment), adjustment.change);
    if (options_.schedules || adjustment.schedule.empty())
      return candidate;
    if (&from == &base_ && helps(from, candidate))
      list(*candidate);
    return nullptr;
  }

  Candidate *make(Candidate &from, const EditKind &kind) {
    Candidate *best = nullptr;
    Candidate *candidate = &from;
    for (size_t round = 0; round < kMostRounds && !failed(candidate->score); ++round) {
      const Edit &edit = candidates_.editsOf(*candidate)[&kind - editKinds().data()];
      if (edit.splices.empty())
        break;
      candidate = candidates_.run(candidate->change.with(kind, edit),
                                  explain::describe(kind.name, edit.subjects));
      if (!candidate || failed(candidate->score) ||
          (best && realCopiesOf(*candidate) >= realCopiesOf(*best)))
        break;
      best = candidate;
    }
    return best;
  }

  [[nodiscard]] bool helps(const Candidate &from, const Candidate *candidate) const {
    return candidate && suggest::helps(from.score, candidate->score) &&
           suggest::helps(base_.score, candidate->score) && !isRuledOut(*candidate);
  }

  /// Each one listed costs a check, so a large program gets only those that remove copies.
  [[nodiscard]] bool isWorthListing(const Candidate &candidate) const {
    return !candidates_.isLarge() || listed_.empty() ||
           candidate.score.totals.copies < base_.score.totals.copies;
  }

  [[nodiscard]] bool isRuledOut(const Candidate &candidate) const {
    return std::ranges::any_of(
        dropped_, [&](const Candidate *each) { return candidate.change.includes(each->change); });
  }

  void list(Candidate &candidate) {
    if (std::ranges::count(listed_, &candidate))
      return;
    if (!options_.schedules && !candidate.change.schedule.empty()) {
      if (std::string change = explainGain(base_.score, candidate.score, candidate.change).change;
          std::ranges::count(unlisted_, change) == 0)
        unlisted_.push_back(std::move(change));
      return;
    }
    listed_.insert(std::ranges::upper_bound(listed_, &candidate, isBetter), &candidate);
    publish();
  }

  void check() {
    std::vector<Candidate *> open;
    std::vector<SessionToCheck> sessions;
    for (Candidate *candidate : listed_)
      if (!candidate->check) {
        open.push_back(candidate);
        sessions.push_back({candidate->session, candidate->lastToCheck});
      }
    const auto announce = [&](size_t index) {
      if (options_.onProgress && index < open.size())
        options_.onProgress(explain::searchCheck(index + 1, open.size()));
    };
    announce(0);
    checkChanges(session_, sessions, {.seconds = candidates_.secondsLeft()}, worker_, options_.stop,
                 [&](size_t index, CheckResult result) {
                   judge(*open[index], std::move(result));
                   announce(index + 1);
                 });
  }

  void judge(Candidate &candidate, CheckResult result) {
    const bool isSame = result.verdict == CheckVerdict::Same;
    wereChecksCutShort_ |= !isSame && candidates_.mustStop();
    if (isSame && candidate.isShortened)
      result.explanation = explain::withLastPassUnchecked(result.explanation);
    const bool isInDoubt = candidate.change.needsCheck() &&
                           (result.verdict == CheckVerdict::Unknown || result.provesLittle);
    if (isInDoubt)
      result.explanation = explain::asUnconfirmedEdit(result.explanation);
    if (result.verdict == CheckVerdict::Differs || isInDoubt) {
      std::erase(listed_, &candidate);
      dropped_.push_back(&candidate);
    }
    analysis::addObserved(result.overwritten, candidate.contract);
    candidate.check = std::move(result);
    publish();
  }

  [[nodiscard]] Suggestion suggestionOf(const Candidate &candidate) const {
    const auto changes = analysis::changesOf(base_.contract, candidate.contract);
    Suggestion suggestion{.id = candidate.id,
                          .pipeline = candidate.pipeline,
                          .schedule = candidate.change.schedule,
                          .gain = explainGain(base_.score, candidate.score, candidate.change),
                          .score = candidate.score,
                          .parts = candidate.change.size(),
                          .removed = removedBy(base_.score, candidate.score),
                          .isChecking = !candidate.check,
                          .check = candidate.check.value_or(CheckResult()),
                          .sideEffects = explain::describe(changes, true)};
    suggestion.check.sideEffects = explain::describe(changes, false);
    if (const std::string &condition = suggestion.check.condition; !condition.empty()) {
      suggestion.check.sideEffects.push_back(explain::asSideEffect(condition));
      suggestion.sideEffects.push_back(suggestion.check.sideEffects.back());
    }
    if (!candidate.change.edits.empty()) {
      suggestion.input = candidate.change.input->text();
      suggestion.diff = candidate.change.input->diffFrom(base_.change.input->text());
    }
    return suggestion;
  }

  [[nodiscard]] Suggestions results() const {
    Suggestions all{.runs = candidates_.count() + repairRuns_,
                    .isComplete = !candidates_.wereCutShort() && !wereChecksCutShort_ &&
                                  !wereRepairsCutShort_};
    for (const Candidate *candidate : listed_)
      all.found.push_back(suggestionOf(*candidate));
    for (const Candidate *candidate : dropped_)
      if (std::ranges::none_of(dropped_, [&](const Candidate *part) {
            return part->change.size() < candidate->change.size() &&
                   candidate->change.includes(part->change);
          }))
        all.rejected.push_back(
            {explainGain(base_.score, candidate->score, candidate->change).change,
             candidate->check->explanation});
    return all;
  }

  void publish() const {
    if (options_.onFound)
      options_.onFound(results());
  }

  std::string noteOnEdits() {
    if (failed(base_.score) || base_.score.totals.copies == 0)
      return {};
    if (input::isBytecode(base_.change.input->text()))
      return std::string(options_.edits ? explain::kBytecodeHasNoText : "");
    std::vector<std::string> ideas;
    for (size_t kind = 0; !options_.edits && kind < editKinds().size(); ++kind)
      if (const Edit &edit = candidates_.editsOf(base_)[kind]; !edit.splices.empty())
        ideas.push_back(explain::describe(editKinds()[kind].name, edit.subjects));
    return explain::editsNotTried(ideas);
  }

  const Recording &recording_;
  const client::WorkerOptions &worker_;
  std::string_view session_;

  const SuggestOptions &options_;
  Candidates candidates_;
  Candidate &base_ = candidates_.base();
  std::optional<std::vector<input::Setting>> settings_;
  std::vector<Adjustment> adjustments_;
  std::vector<Move> moves_;
  std::vector<std::string> unlisted_;
  std::vector<Candidate *> listed_; ///< Best first.
  std::vector<Candidate *> dropped_;
  bool wereChecksCutShort_ = false;
  bool wereRepairsCutShort_ = false;
  size_t repairRuns_ = 0;
  std::string obstacle_;
};

} // namespace

Suggestions suggest(const Recording &recording, std::string_view session,
                    const client::WorkerOptions &worker, const SuggestOptions &options) {
  if (recording.origin.inputKind == InputKind::Log)
    throw client::UserError("this session is a log of dumps, and has no pipeline to change");
  if (!recording.hasMlirInput())
    throw client::UserError("this session's input is not MLIR, so irscope cannot run passes on it");
  return Search(recording, session, worker, options).run();
}

} // namespace irscope::suggest
