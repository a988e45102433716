#include "jobs/Suggest.h"

#include "input/SourceText.h"
#include "jobs/Files.h"
#include "jobs/ReducerJob.h"
#include "jobs/SuggestionCheck.h"
#include "jobs/Trials.h"
#include "trace/Text.h"
#include "tuning/Repair.h"

#include <variant>

namespace irscope::jobs {
namespace {

using tuning::EditKind;
using tuning::Tweak;
using Move = std::variant<const EditKind *, const Tweak *>;

/// How many errors may hide behind each other.
constexpr size_t kMostRepairs = 5;
/// An edit leaves the places that touch another for its next round.
constexpr size_t kMostRounds = 6;
constexpr size_t kMostSearches = 4;
constexpr double kShareOfRepairs = 0.4;

bool isBetter(const Trial *a, const Trial *b) {
  const auto rank = [](const Trial *trial) {
    return std::tuple(
        tuning::rankOf(trial->score), trial->change.size(), trial->change.edits.size(),
        trial->change.repair.empty() ? SIZE_MAX : trial->id, std::string_view(trial->pipeline));
  };
  return rank(a) < rank(b);
}

/// Those that a clean-up would leave.
size_t realCopiesOf(const Trial &trial) {
  return trial.score.totals.copies -
         std::min<size_t>(trial.score.selfCopies, trial.score.totals.copies);
}

class Search {
public:
  Search(const Recording &recording, std::string_view session, const Request &request,
         const SuggestOptions &options)
      : recording_(recording), own_({.origin = {.dialectPlugins = request.origin.dialectPlugins,
                                                .passPlugins = request.origin.passPlugins},
                                     .limits = request.limits}),
        session_(session), plugins_(request.origin.dialectPlugins), options_(options),
        trials_(recording, request, options) {
    if (options.edits)
      for (const EditKind &kind : tuning::editKinds())
        moves_.emplace_back(&kind);
    for (const Tweak &tweak : tuning::tweaks())
      moves_.emplace_back(&tweak);
  }

  Suggestions run() {
    // Checks cost more than runs, so they come last. If one fails the best result, the search is
    // made again without it, from the runs that are known.
    for (size_t search = 0; search < kMostSearches; ++search) {
      Trial *best = tuning::failed(base_.score) ? repair() : &base_;
      // Around a bug in MLIR, a pass that happens to avoid it is the last resort.
      const bool isBug = recording_.ending().failsToVerify || base_.score.status == Status::Crashed;
      if (search == 0 && !(isBug && best) && tuning::mayBeRepaired(recording_))
        findMissingPasses();
      if (best != &base_)
        best = listed_.empty() ? nullptr : listed_.front();
      if (best)
        best = improve(*best);
      check();
      if (!best || !isRuledOut(*best) || trials_.mustStop())
        break;
    }
    Suggestions all = results();
    all.note = noteOnEdits();
    if (std::ranges::none_of(
            listed_, [](const Trial *trial) { return tuning::leftoversOf(trial->score) == 0; }))
      all.obstacle = obstacle_;
    return all;
  }

private:
  /// Lists the changes that make a failed run compile, and returns the best.
  Trial *repair() {
    Trial *current = &base_;
    for (size_t depth = 0; current && listed_.empty() && depth < kMostRepairs; ++depth) {
      Trial *further = nullptr;
      for (const Move &move : moves_) {
        Trial *trial = extend(*current, move);
        if (helps(base_, trial))
          list(*trial);
        // Another error may be one that the first was hiding.
        else if (trial && !further && trial->score.status == Status::Failed &&
                 trial->score.message != current->score.message)
          further = trial;
      }
      current = further;
    }
    return listed_.empty() ? nullptr : listed_.front();
  }

  /// Lists the pipelines that work once passes are added or moved.
  void findMissingPasses() {
    std::vector<Repair> repairs;
    const auto take = [&](const TrialReport &news) {
      repairRuns_ = news.trials;
      obstacle_ = news.obstacle;
      std::ranges::copy(news.repairs, std::back_inserter(repairs));
      if (options_.onProgress && !news.activity.empty())
        options_.onProgress(concat("Run ", trials_.count() + repairRuns_ + 1, ": ", news.activity));
    };
    try {
      wereRepairsCutShort_ =
          trials_.mustStop() ||
          !repairPipeline(recording_, own_,
                          {take, trials_.secondsLeft() * kShareOfRepairs, options_.stop});
    } catch (const UserError &error) {
      obstacle_ = concat("Other passes were not tried: ", error.what());
    }
    for (const Repair &each : repairs)
      if (Trial *trial = trials_.run({each.pipeline, base_.change.input, each.change}, each.change);
          trial && !tuning::failed(trial->score) &&
          trial->score.unsafeFindings <= base_.score.unsafeFindings)
        list(*trial);
  }

  /// Tries each move alone, and then adds one after the other to the best, the most helpful first.
  Trial *improve(Trial &start) {
    std::multimap<const Trial *, Move, decltype(&isBetter)> order(isBetter);
    for (const Move &move : moves_) {
      const auto *const *tweak = std::get_if<const Tweak *>(&move);
      const bool waits = trials_.isLarge() && tweak && tuning::isDear(**tweak);
      Trial *trial = waits ? nullptr : extend(start, move);
      const bool isHelpful = helps(start, trial);
      order.emplace(isHelpful ? trial : &start, move);
      if (isHelpful && &start == &base_ && isWorthListing(*trial))
        list(*trial);
    }
    Trial *best = &start;
    for (Trial *former = nullptr; best != former && !(former && trials_.isLarge());) {
      former = best;
      for (const Move &move : std::views::values(order))
        if (Trial *trial = extend(*best, move); helps(*best, trial))
          best = trial;
    }
    if (best != &base_)
      list(*best);
    return best;
  }

  Trial *extend(Trial &from, const Move &move) {
    Trial *trial = std::visit([&](const auto *each) { return make(from, *each); }, move);
    for (size_t round = 0; trial && round < kMostRounds; ++round) {
      const Tweak *tweak = tuning::followUpOf(from.score, trial->score, !from.change.edits.empty());
      Trial *next = tweak ? make(*trial, *tweak) : nullptr;
      if (!next || tuning::failed(next->score) ||
          std::pair(realCopiesOf(*next), next->score.selfCopies) >=
              std::pair(realCopiesOf(*trial), trial->score.selfCopies))
        break;
      trial = next;
    }
    return trial;
  }

  Trial *make(const Trial &from, const Tweak &tweak) {
    if (!tweak.isWorthTrying(from.score) || std::ranges::count(from.change.tweaks, &tweak))
      return nullptr;
    return trials_.run(from.change.with(tweak), tweak.what);
  }

  Trial *make(Trial &from, const EditKind &kind) {
    Trial *best = nullptr;
    Trial *trial = &from;
    for (size_t round = 0; round < kMostRounds && !tuning::failed(trial->score); ++round) {
      const tuning::Edit &edit = trials_.editsOf(*trial)[&kind - tuning::editKinds().data()];
      if (edit.splices.empty())
        break;
      trial = trials_.run(trial->change.with(kind, edit), tuning::describe(kind, edit.subjects));
      if (!trial || tuning::failed(trial->score) ||
          (best && realCopiesOf(*trial) >= realCopiesOf(*best)))
        break;
      best = trial;
    }
    return best;
  }

  [[nodiscard]] bool helps(const Trial &from, const Trial *trial) const {
    return trial && tuning::helps(from.score, trial->score) &&
           tuning::helps(base_.score, trial->score) && !isRuledOut(*trial);
  }

  /// Each one listed costs a check, so a large program gets only those that remove copies.
  [[nodiscard]] bool isWorthListing(const Trial &trial) const {
    return !trials_.isLarge() || listed_.empty() ||
           trial.score.totals.copies < base_.score.totals.copies;
  }

  [[nodiscard]] bool isRuledOut(const Trial &trial) const {
    return std::ranges::any_of(
        dropped_, [&](const Trial *each) { return trial.change.includes(each->change); });
  }

  void list(Trial &trial) {
    if (std::ranges::count(listed_, &trial))
      return;
    listed_.insert(std::ranges::upper_bound(listed_, &trial, isBetter), &trial);
    publish();
  }

  void check() {
    std::vector<Trial *> open;
    std::vector<CheckCandidate> candidates;
    for (Trial *trial : listed_)
      if (!trial->check) {
        open.push_back(trial);
        candidates.push_back({trial->session, trial->lastToCheck});
      }
    const auto announce = [&](size_t index) {
      if (options_.onProgress && index < open.size())
        options_.onProgress(concat("Check ", index + 1, " of ", open.size()));
    };
    announce(0);
    checkChanges(session_, candidates,
                 {.seconds = trials_.secondsLeft(), .dialectPlugins = plugins_}, options_.stop,
                 [&](size_t index, CheckResult result) {
                   judge(*open[index], std::move(result));
                   announce(index + 1);
                 });
  }

  void judge(Trial &trial, CheckResult result) {
    const bool isSame = result.verdict == CheckVerdict::Same;
    wereChecksCutShort_ |= !isSame && trials_.mustStop();
    if (isSame && trial.isShortened)
      result.explanation += " The last pass, which lowers it to loops, was not checked.";
    const bool isInDoubt = trial.change.needsCheck() &&
                           (result.verdict == CheckVerdict::Unknown || result.provesLittle);
    if (isInDoubt)
      result.explanation =
          "It suits only some programs, and could not be checked. " + result.explanation;
    if (result.verdict == CheckVerdict::Differs || isInDoubt) {
      std::erase(listed_, &trial);
      dropped_.push_back(&trial);
    }
    tuning::addObserved(result.sideEffects, trial.contract);
    trial.check = std::move(result);
    publish();
  }

  [[nodiscard]] Suggestion suggestionOf(const Trial &trial) const {
    Suggestion suggestion{.id = trial.id,
                          .pipeline = trial.pipeline,
                          .gain = tuning::explainGain(base_.score, trial.score, trial.change),
                          .score = trial.score,
                          .parts = trial.change.size(),
                          .removed = tuning::removedBy(base_.score, trial.score),
                          .isChecking = !trial.check,
                          .check = trial.check.value_or(CheckResult()),
                          .sideEffects = tuning::changesOf(base_.contract, trial.contract, true)};
    suggestion.check.sideEffects = tuning::changesOf(base_.contract, trial.contract, false);
    if (!trial.change.edits.empty()) {
      suggestion.input = trial.change.input->text();
      suggestion.diff = trial.change.input->diffFrom(base_.change.input->text());
    }
    return suggestion;
  }

  [[nodiscard]] Suggestions results() const {
    Suggestions all{.runs = trials_.count() + repairRuns_,
                    .isComplete =
                        !trials_.wereCutShort() && !wereChecksCutShort_ && !wereRepairsCutShort_};
    for (const Trial *trial : listed_)
      all.found.push_back(suggestionOf(*trial));
    for (const Trial *trial : dropped_)
      if (std::ranges::none_of(dropped_, [&](const Trial *part) {
            return part->change.size() < trial->change.size() &&
                   trial->change.includes(part->change);
          }))
        all.rejected.push_back(
            {tuning::explainGain(base_.score, trial->score, trial->change).change,
             trial->check->explanation});
    return all;
  }

  void publish() const {
    if (options_.onFound)
      options_.onFound(results());
  }

  std::string noteOnEdits() {
    if (tuning::failed(base_.score) || base_.score.totals.copies == 0)
      return {};
    if (input::isBytecode(base_.change.input->text()))
      return options_.edits ? "The input is bytecode, which has no text to edit. For edits, record "
                              "what `irscope show SESSION --step 0` prints."
                            : "";
    std::vector<std::string> ideas;
    for (size_t kind = 0; !options_.edits && kind < tuning::editKinds().size(); ++kind)
      if (const tuning::Edit &edit = trials_.editsOf(base_)[kind]; !edit.splices.empty())
        ideas.push_back(tuning::describe(tuning::editKinds()[kind], edit.subjects));
    return ideas.empty() ? "" : concat("Not tried without --edits: ", joined(ideas, "; "), '.');
  }

  const Recording &recording_;
  Request own_;
  std::string_view session_;
  std::vector<std::string> plugins_;
  const SuggestOptions &options_;
  Trials trials_;
  Trial &base_ = trials_.base();
  std::vector<Move> moves_;
  std::vector<Trial *> listed_; ///< Best first.
  std::vector<Trial *> dropped_;
  bool wereChecksCutShort_ = false;
  bool wereRepairsCutShort_ = false;
  size_t repairRuns_ = 0;
  std::string obstacle_;
};

} // namespace

Suggestions suggest(const Recording &recording, std::string_view session, const Request &own,
                    const SuggestOptions &options) {
  if (recording.isLog())
    throw UserError("this session is a log of dumps, and has no pipeline to change");
  if (!recording.hasMlirInput())
    throw UserError("this session's input is not MLIR, so irscope cannot run passes on it");
  return Search(recording, session, requestLike(recording.origin, own), options).run();
}

} // namespace irscope::jobs
