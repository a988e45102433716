#include "repair/Repair.h"

#include "repair/Prober.h"
#include "repair/Remedies.h"
#include "repair/UsualRemedies.h"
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

/// A survey costs as much as dozens of trials, so the usual remedies come first.
constexpr double kSurvey = 0.3;
/// Of two plans, the one that builds on a run with fewer kinds of op left comes first.
constexpr double kPerLeftover = 0.02;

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
  Search(Prober &prober, std::span<const input::Setting> settings, const protocol::Send &send)
      : prober_(prober), settings_(settings), send_(send) {}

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
      auto [plan, former, unsurveyed] = std::move(open_.extract(open_.begin()).mapped());
      if (unsurveyed) {
        survey(plan, *unsurveyed);
        continue;
      }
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
  struct Pending {
    Plan plan;
    std::string trouble; ///< That the plan is to end.
    /// Set if the plan was tried, and it is the survey of that trial that waits.
    std::optional<PassesTrial> unsurveyed;
  };

  static std::string troubleOf(const PassesTrial &trial) {
    return concat(trial.lastPass.substr(0, trial.lastPass.find('{')), trial.message,
                  trial.end == End::Crashed ? "" : trial.opName);
  }

  PassesTrial attempt(const Plan &plan) {
    send_(protocol::Progress{plan.describe(), kNever, ++trials_});
    return prober_.run(plan.eachPass());
  }

  /// Casts that a partial lowering leaves anyway do not count against the repair of an error.
  [[nodiscard]] bool works(const Plan &plan, const PassesTrial &trial) const {
    if (trial.end != End::Finished || trial.untranslatable)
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
    const std::vector<Plan> usual = usualRemediesFor(plan, trial);
    const auto leftovers =
        trial.untranslatable && plan.cost > 0
            ? std::ranges::count_if(std::views::keys(trial.history.back()), isLeftover)
            : 0;
    for (const Plan &next : usual)
      open_.emplace(next.cost + kPerLeftover * static_cast<double>(leftovers),
                    Pending{next, troubleOf(trial)});
    if (usual.empty())
      survey(plan, trial);
    else
      open_.emplace(plan.cost + kSurvey, Pending{plan, {}, trial});
  }

  /// The passes of the plan, each with one other setting.
  [[nodiscard]] input::Pipeline variantsIn(const Plan &plan) const {
    input::Pipeline variants;
    for (const input::Setting &setting : settings_)
      if (const auto own = std::ranges::find(plan.passes, setting.pass,
                                             [](auto &each) { return each.listed.pass.name; });
          own != plan.passes.end() && isLowering(setting.pass))
        input::setOption(variants.emplace_back(own->listed.pass), setting.key, setting.value);
    return variants;
  }

  void survey(const Plan &plan, const PassesTrial &trial) {
    Specimen specimen = prober_.specimenOf(plan.eachPass(), trial);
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
      surveys_[key] = prober_.survey(specimen, variantsIn(plan));
    }
    const PassSurvey &survey = surveys_[key];
    const size_t depth =
        std::ranges::count_if(plan.passes, &PlannedPass::isNew) + plan.otherChanges.size();
    if (plan.isDirect && (obstacle_.empty() || depth > obstacleDepth_) &&
        obstacles_.insert(troubleOf(trial)).second) {
      obstacle_ = explain::describe(obstacleOf(plan, trial, specimen, survey));
      obstacleDepth_ = depth;
    }
    for (Plan &next : remediesFor(plan, trial, specimen, survey, settings_)) {
      const double cost = next.cost;
      open_.emplace(cost, Pending{std::move(next), troubleOf(trial)});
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
          name != "transform-interpreter" && std::ranges::any_of(plan.passes, standsForIt) &&
          worksWithout(index))
        std::ranges::find_if(plan.passes, standsForIt)->isMoved = true;
    }
    std::set<explain::PassChange> changes(plan.otherChanges.begin(), plan.otherChanges.end());
    for (const PlannedPass &each : plan.passes)
      if (each.isNew)
        changes.insert({.pass = each.listed.pass.name});
    if (std::ranges::none_of(found_,
                             [&](auto &other) { return std::ranges::includes(changes, other); })) {
      found_.push_back(std::move(changes));
      send_(protocol::RepairedPipeline{plan.pipeline(), plan.describe(), plan.schedule()});
    }
  }

  static explain::RepairObstacle obstacleOf(const Plan &plan, const PassesTrial &trial,
                                            const Specimen &specimen, const PassSurvey &survey) {
    explain::RepairObstacle obstacle{
        plan.describe(),
        trial.end,
        plan.passes[std::min(trial.reached, plan.passes.size() - 1)].listed.pass.name,
        trial.untranslatable.value_or(trial.message),
        specimen.offenders,
        survey.passesTried};
    obstacle.aimsAtLlvm = trial.untranslatable.has_value();
    std::erase(obstacle.offenders, kUnrealizedCast);
    for (const PassEffect &effect : survey.effects)
      if (std::ranges::any_of(obstacle.offenders, [&](auto &name) {
            return survey.before.contains(name) && !effect.after.contains(name);
          }))
        obstacle.removers.push_back(effect.name);
    return obstacle;
  }

  Prober &prober_;
  std::span<const input::Setting> settings_;
  const protocol::Send &send_;
  bool wantsNoCasts_ = false;
  std::multimap<double, Pending> open_; ///< By cost.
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
    Search(prober, task.settings, send).run(given, task.crashedOn);
}

} // namespace irscope::repair
