#include "explain/passes/Repairs.h"

#include "support/Text.h"

#include <algorithm>
#include <ranges>

namespace irscope::explain {

std::string describeSetting(std::string_view pass, std::string_view option) {
  const std::string_view key = option.substr(0, option.find('='));
  return key == option || option.ends_with("=true") ? concat("turn on ", key, " of ", pass)
         : option.ends_with("=false")               ? concat("turn off ", key, " of ", pass)
                                                    : concat("give ", pass, " the option ", option);
}

std::string describeRepair(const std::vector<AddedPass> &added,
                           const std::vector<PassChange> &changes) {
  std::vector<std::string> parts;
  std::vector<std::string> removed;
  const auto joinsPrevious = [&](size_t index) {
    return index < added.size() && added[index].follows &&
           added[index - 1].isMoved == added[index].isMoved;
  };
  for (size_t index = 0; index < added.size(); ++index) {
    const AddedPass &pass = added[index];
    if (!pass.removes.empty() && !std::ranges::count(removed, pass.removes))
      removed.push_back(pass.removes);
    if (joinsPrevious(index))
      parts.back() += concat(", ", pass.name);
    else
      parts.push_back(concat(pass.isMoved ? "move " : "run ", pass.name));
    if (pass.nextPass.empty())
      parts.back() += pass.isMoved ? " to the end" : " at the end";
    else if (!joinsPrevious(index + 1))
      parts.back() += concat(" before ", pass.nextPass);
  }
  if (!removed.empty())
    parts.back() += concat(", to remove ", joined(removed, ", "));
  using enum PassChange::Kind;
  for (const auto &[kind, pass, option] : changes)
    parts.push_back(kind == LeaveOut ? concat("leave out ", pass)
                    : kind == Set    ? describeSetting(pass, option)
                                     : concat("drop the option ", option, " of ", pass));
  return joined(parts, ", and ");
}

std::string describe(const RepairObstacle &obstacle) {
  constexpr size_t kMostRemovers = 4;
  const auto &[changes, end, pass, diagnostic, offenders, tried, removers, aimsAtLlvm] = obstacle;
  const std::string ops = joined(offenders, ", ");
  std::string text = changes.empty() ? "" : concat("If you ", changes, ", then ");
  if (aimsAtLlvm)
    text += concat("the result does not translate to LLVM IR: ",
                   diagnostic.empty() ? "it still has " + ops : diagnostic, '.');
  else if (end == TrialEnd::Finished)
    text += concat("casts stay", ops.empty() ? "" : " next to ", ops, '.');
  else
    text += concat(changes.empty() ? "the pass " : "", pass,
                   end == TrialEnd::Crashed   ? " crashes"
                   : end == TrialEnd::Invalid ? " leaves IR that does not verify"
                                              : " fails",
                   ops.empty() ? "" : " at ", ops, diagnostic.empty() ? "" : ": ", diagnostic, '.');
  if (end == TrialEnd::Crashed || end == TrialEnd::Invalid)
    text += " That is a bug in the pass, unless MLIR should have refused the input.";
  if (tried == 0)
    text += " Other passes could not be tried on that IR.";
  else if (offenders.empty())
    text += concat(" None of the ", tried, " registered passes was found to help.");
  else if (removers.empty())
    text += concat(" None of the ", tried, " registered passes removes every ", ops,
                   " there with its default options, and no other change to the pipeline that was "
                   "tried works.");
  else
    text += concat(" Of the ", tried, " registered passes, some remove it (",
                   joined(removers | std::views::take(kMostRemovers), ", "),
                   "), but no pipeline with them was found to work.");
  return capitalized(text);
}

std::string surveyOf(const std::vector<std::string> &ops) {
  return concat("each registered pass on ", ops.empty() ? "the IR" : joined(ops, ", "));
}

} // namespace irscope::explain
