#pragma once

#include "explain/suggestions/Gain.h"
#include "input/Pipelines.h"
#include "suggest/Score.h"

namespace irscope::suggest {

/// A change to a pipeline that experts try.
struct Tweak {
  explain::TweakKind kind;
  bool (*isWorthTrying)(const Score &);
  /// Returns false if the pipeline has no place for it, or has it already.
  bool (*apply)(input::Pipeline &passes);
};
std::span<const Tweak> tweaks();
/// The pipeline with the tweaks, or null if one does not apply.
std::optional<std::string> tweaked(std::string_view pipeline,
                                   const std::vector<const Tweak *> &chosen);
/// Whether its pass is slow on a large program, and seldom removes a copy.
bool isExpensive(const Tweak &tweak);
/// The tweak without which the change from `before` to `after` cannot show its worth, or null.
const Tweak *followUpOf(const Score &before, const Score &after, bool isEdited);

struct SplitPipeline {
  std::string first;
  std::string rest;
};
/// `rest` is a last pass that lowers to loops, which makes most steps and changes no score. It is
/// empty if there is none.
SplitPipeline splitBeforeLowering(const std::string &pipeline);

} // namespace irscope::suggest
