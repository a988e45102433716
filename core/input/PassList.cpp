#include "input/PassList.h"

#include "support/Text.h"

namespace irscope::input {
namespace {

void append(const Pipeline &pipeline, std::vector<std::string> &anchors, PassList &passes) {
  for (const PipelineEntry &entry : pipeline) {
    if (!entry.nests) {
      passes.push_back({anchors, entry});
      continue;
    }
    anchors.push_back(entry.name);
    append(entry.inner, anchors, passes);
    anchors.pop_back();
  }
}

} // namespace

std::optional<PassList> listPasses(std::string_view pipeline) {
  const std::optional<Pipeline> whole = parsePipeline(pipeline);
  if (!whole || whole->size() != 1 || !whole->front().nests)
    return std::nullopt;
  PassList passes;
  std::vector<std::string> anchors;
  append(whole->front().inner, anchors, passes);
  return passes;
}

std::string spell(const PassList &passes) {
  PipelineEntry whole{.name = "builtin.module", .nests = true};
  for (const ListedPass &listed : passes) {
    Pipeline *level = &whole.inner;
    for (const std::string &anchor : listed.anchors) {
      if (level->empty() || !level->back().nests || level->back().name != anchor)
        level->push_back({.name = anchor, .nests = true});
      level = &level->back().inner;
    }
    level->push_back(listed.pass);
  }
  return spell(whole);
}

ListedPass withoutOption(ListedPass listed, size_t index) {
  std::vector<std::string> options = optionsOf(listed.pass);
  options.erase(options.begin() + static_cast<ptrdiff_t>(index));
  listed.pass.options = joined(options, " ");
  return listed;
}

} // namespace irscope::input
