#include "repair/Plan.h"

#include "input/ScheduleFiles.h"
#include "protocol/Messages.h"
#include "support/Text.h"

namespace irscope::repair {

namespace {

input::ListedPass preloading(std::string_view path) {
  return {{}, {std::string(input::kPreloadPass), concat(input::kPreloadOption, '=', path)}};
}

} // namespace

Plan Plan::moved(size_t from, size_t to) const {
  Plan next = *this;
  next.passes.erase(next.passes.begin() + from);
  next.passes.insert(next.passes.begin() + to, {passes[from].listed, true, true});
  return next;
}

std::string Plan::pipeline() const {
  input::PassList list;
  bool isLoaded = false;
  for (const PlannedPass &each : passes) {
    if (each.transform && !std::exchange(isLoaded, true))
      list.push_back(preloading(protocol::kSuggestedSchedule));
    list.push_back(each.listed);
  }
  return input::spell(list);
}

std::string Plan::schedule() const {
  std::vector<const input::Lowering *> transforms;
  for (const PlannedPass &each : passes)
    if (each.transform)
      transforms.push_back(each.transform);
  return transforms.empty() ? "" : input::scheduleOf(transforms);
}

std::vector<std::string> Plan::eachPass() const {
  std::vector<std::string> texts;
  texts.reserve(passes.size());
  for (const PlannedPass &each : passes)
    texts.push_back(input::spell(
        each.transform ? input::PassList{preloading(each.transform->name()), each.listed}
                       : input::PassList{each.listed}));
  return texts;
}

std::string Plan::describe() const {
  std::vector<explain::AddedPass> added;
  for (size_t index = 0; index < passes.size(); ++index)
    if (const PlannedPass &each = passes[index]; each.isNew)
      added.push_back(
          {each.transform ? "a schedule with " + each.transform->name() : each.listed.pass.name,
           each.isMoved, index > 0 && passes[index - 1].isNew,
           index + 1 < passes.size() ? passes[index + 1].listed.pass.name : "", each.removes});
  return explain::describeRepair(added, otherChanges);
}

} // namespace irscope::repair
