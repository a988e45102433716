#include "repair/Repair.h"

#include "repair/Prober.h"
#include "repair/Remedies.h"
#include "support/Strings.h"
#include "support/Text.h"

#include <utility>

namespace irscope::repair {
namespace {

using End = PassesTrial::End;

constexpr size_t kMostTrials = 200;
constexpr size_t kMostSurveys = 16;
constexpr size_t kMostRepairs = 3;
/// Once a repair is found, only those that cost little more are still looked for.
constexpr double kNearlyAsCheap = 0.1;

/// These write files or start programs, hide ops instead of lowering them, or run the user's
/// script.
constexpr std::array<std::string_view, 7> kNeverTried = {
    "snapshot-op-locations", "gpu-module-to-binary",       "gpu-lower-to-nvvm-pipeline",
    "transform-interpreter", "gpu-lower-to-xevm-pipeline", "symbol-privatize",
    "strip-debuginfo"};

std::vector<std::string> passesOf(const Plan &plan) {
  std::vector<std::string> passes;
  passes.reserve(plan.passes.size());
  for (const PlannedPass &each : plan.passes)
    passes.push_back(input::spell(input::PassList{each.listed}));
  return passes;
}

/// The op of which the pass at `index` left none, if it made others. One that only cleans up has
/// none.
std::string loweredBy(const PassesTrial &trial, size_t index) {
  const OpCounts &before = trial.history[index];
  const OpCounts &after = trial.history[index + 1];
  if (std::ranges::any_of(after,
                          [&](auto &each) { return each.second > countOf(before, each.first); }))
    for (const auto &[name, count] : before)
      if (!after.contains(name))
        return name;
  return {};
}

class Search {
public:
  Search(Prober &prober, const protocol::Send &send) : prober_(prober), send_(send) {}

  void run(const Plan &given, std::string_view opInHand) {
    PassesTrial first = attempt(given);
    wantsNoCasts_ =
        first.end == End::Finished || contains(given.pipeline(), "reconcile-unrealized-casts");
    if (first.end == End::Killed)
      return;
    if (works(given, first)) {
      moveEarlyLowerings(given, first);
      return;
    }
    if (first.end == End::Crashed)
      first.opName = opInHand;
    expand(given, first);
    while (!open_.empty() && trials_ < kMostTrials && found_.size() < kMostRepairs &&
           open_.begin()->first <= highestCost_) {
      auto [plan, former] = std::move(open_.extract(open_.begin()).mapped());
      if (!tried_.insert(plan.pipeline()).second)
        continue;
      const PassesTrial trial = attempt(plan);
      if (works(plan, trial))
        accept(std::move(plan));
      else if (std::optional<Plan> earlier = workingEarlier(plan, trial))
        accept(std::move(*earlier));
      else if (trial.end != End::Killed &&
               (trial.end == End::Finished || troubleOf(trial) != former) &&
               (trial.reached == plan.passes.size() || !plan.passes[trial.reached].isNew))
        expand(plan, trial);
    }
    if (found_.empty())
      send_(protocol::NoRepair{obstacle_});
  }

private:
  static std::string troubleOf(const PassesTrial &trial) {
    return concat(trial.lastPass.substr(0, trial.lastPass.find('{')), trial.message,
                  trial.end == End::Crashed ? "" : trial.opName);
  }

  PassesTrial attempt(const Plan &plan) {
    send_(protocol::Progress{plan.describe(), kNever, ++trials_});
    return prober_.run(passesOf(plan));
  }

  /// Casts that a partial lowering leaves anyway do not count against the repair of an error.
  [[nodiscard]] bool works(const Plan &plan, const PassesTrial &trial) const {
    if (trial.end != End::Finished)
      return false;
    // To move a pass to where it does nothing would be to leave it out.
    for (size_t index = 0; index < plan.passes.size(); ++index)
      if (plan.passes[index].isMoved && trial.history[index] == trial.history[index + 1])
        return false;
    return countOf(trial.history.back(), kUnrealizedCast) == 0 ||
           (!wantsNoCasts_ && std::ranges::none_of(plan.passes, &PlannedPass::addsCasts));
  }

  /// A lowering that runs before its ops are there, or are ready for it, leaves them with no error.
  void moveEarlyLowerings(const Plan &given, const PassesTrial &first) {
    for (size_t from = 0; from + 1 < given.passes.size(); ++from) {
      if (!isLowering(given.passes[from].listed.pass.name) || !loweredBy(first, from).empty())
        continue;
      const auto tryAt = [&](size_t to) -> std::optional<Plan> {
        Plan plan = given.moved(from, to);
        const PassesTrial trial = attempt(plan);
        if (!works(plan, trial))
          return std::nullopt;
        plan.passes[to].removes = loweredBy(trial, to);
        return countOf(first.history.back(), plan.passes[to].removes) >
                       countOf(trial.history.back(), plan.passes[to].removes)
                   ? std::optional(plan)
                   : std::nullopt;
      };
      // The earliest place lets the other passes work on what it makes.
      const size_t last = given.passes.size() - 1;
      std::optional<Plan> best = tryAt(last);
      for (size_t to = from + 1; best && to < last; ++to)
        if (std::optional<Plan> earlier = tryAt(to)) {
          best = std::move(earlier);
          break;
        }
      if (best)
        accept(std::move(*best));
    }
  }

  void expand(const Plan &plan, const PassesTrial &trial) {
    if (!expanded_.emplace(troubleOf(trial), trial.history.back()).second)
      return;
    Specimen specimen = prober_.specimenOf(passesOf(plan), trial);
    // Of the two sides of a cast, one is converted already.
    if (trial.end == End::Finished)
      std::erase_if(specimen.offenders, [](const std::string &name) {
        return name.starts_with("llvm.") || name.starts_with("spirv.") ||
               name.starts_with("emitc.");
      });
    std::vector<std::string> key = specimen.offenders;
    std::ranges::sort(key);
    if (!surveys_.contains(key)) {
      if (surveys_.size() == kMostSurveys)
        return;
      send_(protocol::Progress{explain::surveyOf(key), kNever, trials_});
      surveys_[key] = prober_.survey(specimen, kNeverTried);
    }
    const PassSurvey &survey = surveys_[key];
    const size_t depth =
        std::ranges::count_if(plan.passes, &PlannedPass::isNew) + plan.otherChanges.size();
    if (plan.isDirect && (obstacle_.empty() || depth > obstacleDepth_) &&
        obstacles_.insert(troubleOf(trial)).second) {
      obstacle_ = explain::describe(obstacleOf(plan, trial, specimen, survey));
      obstacleDepth_ = depth;
    }
    for (Plan &next : remediesFor(plan, trial, specimen, survey)) {
      const double cost = next.cost;
      open_.emplace(cost, std::pair(std::move(next), troubleOf(trial)));
    }
  }

  /// Further up, a single new lowering may find the passes that finish its work.
  std::optional<Plan> workingEarlier(Plan plan, const PassesTrial &trial) {
    auto added = std::ranges::find(plan.passes, true, &PlannedPass::isNew);
    const bool gotPast = trial.end == End::Finished ||
                         std::cmp_greater(trial.reached, added - plan.passes.begin() + 1);
    if (!gotPast || !plan.isDirect ||
        std::ranges::count_if(plan.passes, &PlannedPass::isNew) != 1 ||
        !isLowering(added->listed.pass.name) || added->listed.pass.name.ends_with("-to-llvm"))
      return std::nullopt;
    for (; added != plan.passes.begin() && trials_ < kMostTrials; --added) {
      std::iter_swap(added, added - 1);
      if (works(plan, attempt(plan)))
        return plan;
    }
    return std::nullopt;
  }

  /// Drops the new passes that turn out not to be needed, and those that a new one stands for.
  void accept(Plan plan) {
    highestCost_ = std::min(highestCost_, plan.cost + kNearlyAsCheap);
    const auto worksWithout = [&](size_t index) {
      Plan fewer = plan;
      fewer.passes.erase(fewer.passes.begin() + index);
      if (!works(fewer, attempt(fewer)))
        return false;
      plan = std::move(fewer);
      return true;
    };
    const auto isNew = &PlannedPass::isNew;
    for (size_t index = plan.passes.size(); index-- > 0;)
      if (plan.passes[index].isNew && !plan.passes[index].isMoved &&
          std::ranges::count_if(plan.passes, isNew) + plan.otherChanges.size() > 1)
        worksWithout(index);
    for (size_t index = plan.passes.size(); index-- > 0;) {
      const std::string name = plan.passes[index].listed.pass.name;
      const auto standsForIt = [&](const PlannedPass &each) {
        return each.isNew && !each.isMoved && each.listed.pass.name == name;
      };
      // A clean-up is worth running twice.
      if (!plan.passes[index].isNew && name != "canonicalize" && name != "cse" &&
          std::ranges::any_of(plan.passes, standsForIt) && worksWithout(index))
        std::ranges::find_if(plan.passes, standsForIt)->isMoved = true;
    }
    std::set<explain::PassChange> changes(plan.otherChanges.begin(), plan.otherChanges.end());
    for (const PlannedPass &each : plan.passes)
      if (each.isNew)
        changes.insert({.pass = each.listed.pass.name});
    if (std::ranges::none_of(found_,
                             [&](auto &other) { return std::ranges::includes(changes, other); })) {
      found_.push_back(std::move(changes));
      send_(protocol::RepairedPipeline{plan.pipeline(), plan.describe()});
    }
  }

  static explain::RepairObstacle obstacleOf(const Plan &plan, const PassesTrial &trial,
                                            const Specimen &specimen, const PassSurvey &survey) {
    explain::RepairObstacle obstacle{
        plan.describe(),
        trial.end,
        plan.passes[std::min(trial.reached, plan.passes.size() - 1)].listed.pass.name,
        trial.message,
        specimen.offenders,
        survey.passesTried};
    std::erase(obstacle.offenders, kUnrealizedCast);
    for (const PassEffect &effect : survey.effects)
      if (std::ranges::any_of(obstacle.offenders, [&](auto &name) {
            return survey.before.contains(name) && !effect.after.contains(name);
          }))
        obstacle.removers.push_back(effect.name);
    return obstacle;
  }

  Prober &prober_;
  const protocol::Send &send_;
  bool wantsNoCasts_ = false;
  /// By cost, each with the trouble that it is to end.
  std::multimap<double, std::pair<Plan, std::string>> open_;
  std::set<std::string> tried_;
  std::set<std::pair<std::string, OpCounts>> expanded_;
  std::map<std::vector<std::string>, PassSurvey> surveys_;
  std::vector<std::set<explain::PassChange>> found_;
  double highestCost_ = std::numeric_limits<double>::infinity();
  uint32_t trials_ = 0;
  /// The furthest that direct changes have led.
  std::string obstacle_;
  size_t obstacleDepth_ = 0;
  std::set<std::string> obstacles_;
};

} // namespace

void repair(const protocol::Repair &task, const mlir::DialectRegistry &dialects,
            const protocol::Send &send) {
  Plan given;
  for (const input::ListedPass &listed :
       input::listPasses(task.origin.pipeline).value_or(input::PassList()))
    given.passes.push_back({listed});
  Prober prober(task.origin, dialects);
  if (!given.passes.empty())
    Search(prober, send).run(given, task.crashedOn);
}

} // namespace irscope::repair
