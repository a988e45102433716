#include "repair/Remedies.h"

#include "support/Strings.h"
#include "support/Text.h"

namespace irscope::repair {
namespace {

using End = PassesTrial::End;

// What a change costs. A chain of direct ones stays cheaper than a single guess.
constexpr double kPermission = 0;
constexpr double kDirect = 0.2;
constexpr double kOtherPlace = 0.7;
constexpr double kOption = 0.5;
constexpr double kOtherSetting = 0.6;
constexpr double kMove = 0.5;
constexpr double kMoveByOne = 0.05;
constexpr double kSameDialect = 0.4;
constexpr double kNewDialect = 0.15;
constexpr double kBystander = 0.02;
constexpr double kBlanket = 0.4;
constexpr double kKin = 0.8;
constexpr double kDetour = 2;
constexpr double kNeighbour = 1.5;
constexpr double kCasts = 2.5;
constexpr double kGuess = 3;
constexpr double kOmission = 5;

std::string_view dialectOf(std::string_view name) { return name.substr(0, name.find('.')); }

/// Words in the names of passes that belong to another kind of compiler.
constexpr std::array<std::string_view, 19> kTargets = {
    "emitc", "spirv",  "gpu",   "nvvm",  "rocdl", "xevm",     "arm-", "x86",     "amx", "async",
    "acc-",  "openmp", "spars", "shard", "mpi",   "shape-to", "pdl",  "-to-std", "llvm"};

/// Whether the pass is for a target of which the run shows no sign.
bool isForOtherTarget(std::string_view pass, const Plan &plan, const PassesTrial &trial) {
  return std::ranges::any_of(kTargets, [&](std::string_view word) {
    if (!contains(pass, word) || contains(plan.pipeline(), word))
      return false;
    const std::string_view stem = word.substr(0, word.find('-', 1));
    return std::ranges::none_of(trial.history.back(),
                                [&](auto &each) { return contains(dialectOf(each.first), stem); });
  });
}

bool isNamedFor(std::string_view pass, std::string_view op) {
  return contains(pass, op == kUnrealizedCast ? "unrealized" : dialectOf(op));
}

/// The first of `names` of which the pass leaves fewer ops; empty if there is none.
std::string firstThinned(const PassEffect &effect, const PassSurvey &survey,
                         const std::vector<std::string> &names) {
  for (const std::string &name : names)
    if (countOf(effect.after, name) < countOf(survey.before, name))
      return name;
  return {};
}

/// How many dialects the pass brings in that the run does not have anyway.
size_t countNewDialects(const PassEffect &effect, const PassesTrial &trial) {
  std::set<std::string_view> dialects;
  for (const auto &[name, count] : effect.after)
    dialects.insert(dialectOf(name));
  for (const OpCounts &counts : trial.history)
    for (const auto &[name, count] : counts)
      dialects.erase(dialectOf(name));
  return dialects.size();
}

/// For what a pass does besides removing `removed`.
double costOfEffect(const PassEffect &effect, const PassSurvey &survey, std::string_view removed,
                    const PassesTrial &trial) {
  double cost = (effect.isPipeline ? kDetour : 0) +
                kNewDialect * static_cast<double>(countNewDialects(effect, trial));
  if (!isNamedFor(effect.name, removed))
    cost += effect.name == "canonicalize" ? kBlanket / 2 : kBlanket;
  for (const auto &[name, count] : effect.after)
    if (countOf(survey.before, name) == 0 && dialectOf(name) == dialectOf(removed))
      cost += kSameDialect;
  for (const auto &[name, count] : survey.before)
    if (countOf(effect.after, name) == 0 && dialectOf(name) != dialectOf(removed))
      cost += kBystander;
  return cost;
}

/// Dozens of passes fold and erase ops on their way. Of those that leave the same ops, this keeps
/// the one that is meant for it.
std::vector<const PassEffect *> distinctEffects(const PassSurvey &survey, const Plan &plan,
                                                const PassesTrial &trial,
                                                const std::vector<std::string> &offenders) {
  const auto fitOf = [&](const PassEffect &effect) {
    return std::tuple(
        effect.name == "canonicalize", effect.options.empty(), !effect.isPipeline,
        std::ranges::any_of(offenders, [&](auto &op) { return isNamedFor(effect.name, op); }),
        std::ranges::any_of(plan.passes,
                            [&](auto &each) { return each.listed.pass.name == effect.name; }),
        -std::ssize(effect.name));
  };
  std::vector<const PassEffect *> distinct;
  for (const PassEffect &effect : survey.effects) {
    if (effect.options.empty() && isForOtherTarget(effect.name, plan, trial))
      continue;
    const auto alike = std::ranges::find(distinct, effect.after, &PassEffect::after);
    if (alike == distinct.end() || effect.after == survey.before)
      distinct.push_back(&effect);
    else if (fitOf(effect) > fitOf(**alike))
      *alike = &effect;
  }
  return distinct;
}

/// The best place for a new pass, and then the other.
std::array<size_t, 2> placesFor(const Plan &plan, const PassesTrial &trial,
                                const PlannedPass &added) {
  const std::string &name = added.removes;
  size_t early = trial.reached;
  while (early > 0 && (name.empty() || countOf(trial.history[early - 1], name) > 0))
    --early;
  size_t late = trial.reached;
  if (trial.end != End::Finished || name == kUnrealizedCast)
    return {late, name == kUnrealizedCast ? late : early};
  if (late > 0 && plan.passes[late - 1].listed.pass.name == "reconcile-unrealized-casts")
    --late;
  // What a lowering makes still needs the conversions that the pipeline has, unless it is final.
  early = std::min(early, late);
  return added.listed.pass.name.ends_with("-to-llvm") ? std::array{late, early}
                                                      : std::array{early, late};
}

/// `options` has one more than the pass had.
Plan withOptions(Plan plan, size_t index, const std::string &options) {
  input::PipelineEntry &pass = plan.passes[index].listed.pass;
  const std::vector<std::string> former = input::optionsOf(pass);
  pass.options = options;
  for (const std::string &option : input::optionsOf(pass))
    if (!std::ranges::count(former, option))
      plan.otherChanges.push_back({explain::PassChange::Kind::Set, pass.name, option});
  plan.cost += kDirect;
  return plan;
}

void addPasses(const Plan &plan, const PassesTrial &trial, const Specimen &specimen,
               const PassSurvey &survey, std::vector<Plan> &plans) {
  const bool isAboutCasts = trial.end == End::Finished;
  std::vector<std::string> keepers = specimen.offenders;
  // A pass is named for the op that keeps a cast, rather than for the cast.
  if (std::erase(keepers, kUnrealizedCast))
    keepers.emplace_back(kUnrealizedCast);
  for (const PassEffect *distinct : distinctEffects(survey, plan, trial, keepers)) {
    const PassEffect &effect = *distinct;
    PlannedPass added{{{}, {effect.name}}, true};
    if (!effect.anchor.empty())
      added.listed.anchors = {effect.anchor};
    added.addsCasts =
        countOf(effect.after, kUnrealizedCast) > countOf(survey.before, kUnrealizedCast);
    added.removes = firstThinned(effect, survey, keepers);
    double cost = kDirect;
    const bool isDirect = !added.removes.empty();
    // A pass may turn the op into simpler ones of the same name.
    const auto kin =
        std::ranges::find_if(keepers, [&](auto &op) { return isNamedFor(effect.name, op); });
    if (!isDirect && isAboutCasts) {
      if (kin == keepers.end() || !isLowering(effect.name))
        continue;
      added.removes = *kin;
      cost = kKin;
    } else if (!isDirect) {
      added.removes = firstThinned(effect, survey, specimen.neighbours);
      cost = added.removes.empty() ? kGuess : kNeighbour;
      // A guess that leads to another dialect only hides the op from the failing pass.
      if (added.removes.empty() && (added.addsCasts || countNewDialects(effect, trial) > 0))
        continue;
    }
    const auto own = std::ranges::find(
        plan.passes, effect.name, [](const PlannedPass &each) { return each.listed.pass.name; });
    if (own != plan.passes.end() && !effect.options.empty()) {
      if (isDirect)
        plans.push_back(withOptions(plan, own - plan.passes.begin(), effect.options));
      continue;
    }
    if (own != plan.passes.end())
      added.listed = own->listed;
    else
      cost += costOfEffect(effect, survey, added.removes, trial);
    if (added.addsCasts && !isAboutCasts && countOf(trial.history.back(), kUnrealizedCast) == 0)
      cost += kCasts;
    const auto places = placesFor(plan, trial, added);
    for (const bool isBest : {true, false}) {
      if (!isBest && places[0] == places[1])
        break;
      Plan &next = plans.emplace_back(plan);
      next.passes.insert(next.passes.begin() + places[isBest ? 0 : 1], added);
      next.cost += cost + (isBest ? 0 : kOtherPlace);
      next.isDirect &= isDirect && (isAboutCasts || !added.addsCasts);
    }
  }
}

void addChangesToFailingPass(const Plan &plan, const PassesTrial &trial,
                             std::span<const input::Setting> settings, std::vector<Plan> &plans) {
  const input::ListedPass &failing = plan.passes[trial.reached].listed;
  const std::string &name = failing.pass.name;
  using enum explain::PassChange::Kind;
  const auto change = [&](explain::PassChange what, double cost) -> Plan & {
    Plan &next = plans.emplace_back(plan);
    next.otherChanges.push_back(std::move(what));
    next.cost += cost;
    return next;
  };
  for (const input::Setting &setting : settings)
    if (setting.pass == name && input::optionOf(failing.pass, setting.key) != setting.value) {
      const bool permits = setting.key.starts_with("allow-") && setting.value == "true";
      Plan &next = change({Set, name, setting.text()}, permits ? kPermission : kOtherSetting);
      input::setOption(next.passes[trial.reached].listed.pass, setting.key, setting.value);
      next.isDirect &= permits;
    }
  if (trial.end == End::Failed)
    return;
  // The pass is at fault, so the remedy may be to keep it from what it does.
  const std::vector<std::string> options = input::optionsOf(failing.pass);
  for (size_t index = 0; index < options.size(); ++index) {
    Plan &next = change({DropOption, name, options[index]}, kOption);
    next.passes[trial.reached].listed = input::withoutOption(failing, index);
    next.isDirect = false;
  }
  if (!isLowering(name) && !contains(name, "buffer") && plan.passes.size() > 1) {
    Plan &next = change({LeaveOut, name}, kOmission);
    next.passes.erase(next.passes.begin() + trial.reached);
    next.isDirect = false;
  }
}

/// An earlier pass may have made what the failing one cannot take.
void addReorderings(const Plan &plan, const PassesTrial &trial, std::vector<Plan> &plans) {
  const size_t failing = trial.reached;
  for (size_t earlier = 0; earlier < failing; ++earlier) {
    if (plan.passes[earlier].isNew || trial.history[earlier] == trial.history[earlier + 1])
      continue;
    for (Plan next : {plan.moved(failing, earlier), plan.moved(earlier, failing)}) {
      next.cost += kMove + kMoveByOne * static_cast<double>(failing - earlier);
      next.isDirect = false;
      plans.push_back(std::move(next));
    }
  }
}

} // namespace

std::vector<Plan> remediesFor(const Plan &plan, const PassesTrial &trial, const Specimen &specimen,
                              const PassSurvey &survey, std::span<const input::Setting> settings) {
  std::vector<Plan> plans;
  addPasses(plan, trial, specimen, survey, plans);
  if (trial.reached < plan.passes.size()) {
    addChangesToFailingPass(plan, trial, settings, plans);
    addReorderings(plan, trial, plans);
  }
  return plans;
}

} // namespace irscope::repair
