#pragma once

#include "input/Pipelines.h"

namespace irscope::input {

/// One pass of a pipeline, with the ops that it is nested in below the module.
struct ListedPass {
  std::vector<std::string> anchors;
  PipelineEntry pass;
};
/// A pipeline as a flat list, in which any pass can be added, moved or left out.
using PassList = std::vector<ListedPass>;

/// Of a whole pipeline, as in "builtin.module(…)". Null for other text.
std::optional<PassList> listPasses(std::string_view pipeline);
/// A whole pipeline, in which neighbours share their nesting.
std::string spell(const PassList &passes);
/// The same pass without the option at `index` of optionsOf.
ListedPass withoutOption(ListedPass listed, size_t index);

} // namespace irscope::input
