#include "repair/UsualRemedies.h"

#include "support/Text.h"

namespace irscope::repair {

namespace {

using input::Lowering;

// All but the last are cheaper than what a survey finds.
constexpr double kUsual = 0.1;
constexpr double kLessLikely = 0.03;
constexpr double kIntoOrder = 0.22;
constexpr double kAnyPlace = 0.25;
constexpr size_t kMostKinds = 2;
constexpr size_t kMostLowerings = 3;

/// The kinds of op that should be gone where the trial ended, those of the earliest stage first.
std::vector<std::string> overdueKinds(const Plan &plan, const PassesTrial &trial) {
  const bool hasFailed = trial.reached < plan.passes.size();
  const Lowering *failing =
      hasFailed ? input::loweringBy(plan.passes[trial.reached].listed.pass.name) : nullptr;
  std::map<std::pair<bool, size_t>, std::string> byStage;
  for (const std::string &kind : std::views::keys(trial.history.back())) {
    const std::vector<const Lowering *> lowerings = input::loweringsOf(kind);
    if (!lowerings.empty() && (hasFailed ? failing && lowerings[0]->stage() < failing->stage() &&
                                               lowerings[0]->name() != failing->name()
                                         : trial.untranslatable.has_value()))
      byStage.emplace(std::pair(hasFailed && kind.substr(0, kind.find(' ')) != trial.opName,
                                lowerings[0]->stage()),
                      kind);
  }
  const auto kinds = std::views::values(byStage);
  return {kinds.begin(), std::next(kinds.begin(), std::min(kMostKinds, byStage.size()))};
}

/// The places that have such ops, from the last back. Unless `isLast`, the place after the last
/// pass that made them comes first.
std::vector<size_t> placesWith(const std::string &kind, const Plan &plan, const PassesTrial &trial,
                               bool isLast = false) {
  std::vector<size_t> places;
  size_t best = 0;
  for (size_t place = 0; place <= trial.reached; ++place) {
    const size_t count = countOf(trial.history[place], kind);
    if (count > 0 && (place == 0 || count > countOf(trial.history[place - 1], kind)))
      best = place;
    if (count > 0 && (place == 0 || trial.history[place] != trial.history[place - 1]))
      places.push_back(place);
  }
  if (places.empty() || kind == kUnrealizedCast)
    return places.empty() ? places : std::vector{trial.reached};
  if (places.back() > best &&
      plan.passes[places.back() - 1].listed.pass.name == "reconcile-unrealized-casts")
    places.pop_back();
  std::ranges::reverse(places);
  if (!isLast) {
    std::erase(places, best);
    places.insert(places.begin(), best);
  }
  return places;
}

void addLowering(const Plan &plan, const PassesTrial &trial, const std::string &kind,
                 const Lowering &lowering, double cost, std::vector<Plan> &plans) {
  PlannedPass added{.listed = lowering.pass(), .isNew = true, .removes = kind};
  if (lowering.isTransform())
    added.transform = &lowering;
  for (const PlannedPass &own : plan.passes)
    if (!added.transform && own.listed.pass.name == lowering.name() &&
        !own.listed.pass.options.empty())
      added.listed = own.listed;
  // Most transform ops take only the form on tensors.
  std::vector<size_t> places;
  if (lowering.isTransform())
    places = placesWith(concat(kind, input::kOnTensors), plan, trial);
  // The last place is best before a failing pass, and for a conversion to LLVM, which is final.
  if (places.empty())
    places =
        placesWith(kind, plan, trial,
                   lowering.name().ends_with("-to-llvm") || trial.reached < plan.passes.size());
  for (size_t rank = 0; rank < places.size(); ++rank) {
    Plan &next = plans.emplace_back(plan);
    next.passes.insert(next.passes.begin() + places[rank], added);
    next.cost += cost + (rank < 2 ? kUsual : kAnyPlace) + kLessLikely * static_cast<double>(rank);
  }
}

void addMovesIntoOrder(const Plan &plan, const PassesTrial &trial, std::vector<Plan> &plans) {
  const auto loweringAt = [&](size_t index) {
    return input::loweringBy(plan.passes[index].listed.pass.name);
  };
  for (size_t from = 0; from <= trial.reached && from < plan.passes.size(); ++from) {
    const Lowering *moved = loweringAt(from);
    if (!moved || plan.passes[from].isNew ||
        (from < trial.reached && trial.history[from] == trial.history[from + 1]))
      continue;
    size_t to = plan.passes.size() - 1;
    while (to > from && (!loweringAt(to) || loweringAt(to)->stage() >= moved->stage()))
      --to;
    if (to == from)
      continue;
    Plan &next = plans.emplace_back(plan.moved(from, to));
    next.cost += kIntoOrder;
    next.isDirect = false;
  }
}

} // namespace

std::vector<Plan> usualRemediesFor(const Plan &plan, const PassesTrial &trial) {
  std::vector<Plan> plans;
  double cost = 0;
  for (const std::string &kind : overdueKinds(plan, trial)) {
    const std::vector<const Lowering *> lowerings = input::loweringsOf(kind);
    for (size_t rank = 0; rank < std::min(lowerings.size(), kMostLowerings); ++rank)
      addLowering(plan, trial, kind, *lowerings[rank],
                  cost + 1.5 * kLessLikely * static_cast<double>(rank), plans);
    cost += 2 * kLessLikely;
  }
  addMovesIntoOrder(plan, trial, plans);
  return plans;
}

} // namespace irscope::repair
