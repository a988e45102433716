#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

namespace irscope::input {

/// A pass with its options, or an op name with the passes that run on it.
struct PipelineEntry {
  std::string name;
  std::string options; ///< Without the braces.
  bool nests = false;
  std::vector<PipelineEntry> inner;
};
using Pipeline = std::vector<PipelineEntry>;

/// Reads the structure of a pipeline; only MLIR knows its passes. Null if brackets do not match.
std::optional<Pipeline> parsePipeline(std::string_view text);
std::string spell(const PipelineEntry &entry);
std::string spell(const Pipeline &pipeline);

/// The first pass of this name at any depth, or null.
PipelineEntry *findPass(Pipeline &pipeline, std::string_view name);
/// Each as it is spelled, as in "key=value".
std::vector<std::string> optionsOf(const PipelineEntry &pass);
/// The value of an option; "true" for one without a value.
std::optional<std::string> optionOf(const PipelineEntry &pass, std::string_view key);
/// The items of an option that is a list, without their quotes.
std::vector<std::string> listOptionOf(const PipelineEntry &pass, std::string_view key);
/// Sets an option, or removes it.
void setOption(PipelineEntry &pass, std::string_view key, std::optional<std::string_view> value);

struct Preset {
  std::string_view name; ///< For `--preset`.
  std::string_view title;
  std::string_view pipeline;
};
/// The first is the default.
std::span<const Preset> presets();

} // namespace irscope::input
