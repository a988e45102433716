#include "suggest/Tweaks.h"

#include "support/Strings.h"
#include "support/Text.h"

namespace irscope::suggest {
namespace {

using explain::TweakKind;
using input::Pipeline;

constexpr std::string_view kBufferize = "one-shot-bufferize";
/// Deallocation alone frees at the end of a block.
constexpr std::string_view kFreeEarly = "func.func(optimize-allocation-liveness)";

bool shows(const Score &score, std::initializer_list<std::string_view> clues) {
  return std::ranges::any_of(clues, [&](auto clue) { return score.clues.contains(clue); });
}

bool setOption(Pipeline &passes, std::string_view key, std::string_view value) {
  input::PipelineEntry *pass = input::findPass(passes, kBufferize);
  if (!pass || input::optionOf(*pass, key))
    return false;
  input::setOption(*pass, key, value);
  return true;
}

Pipeline::iterator bufferizingEntry(Pipeline &passes) {
  return std::ranges::find_if(passes, [](input::PipelineEntry &entry) {
    return entry.name == kBufferize || input::findPass(entry.inner, kBufferize);
  });
}

bool insert(Pipeline &passes, Pipeline::iterator at, std::string_view text) {
  const Pipeline added = input::parsePipeline(text).value_or(Pipeline());
  passes.insert(at, added.begin(), added.end());
  return true;
}

/// `lowers` puts them at the very start, so that other tweaks see their result.
bool addBefore(Pipeline &passes, std::string_view text, bool lowers = false) {
  const auto at = bufferizingEntry(passes);
  if (at == passes.end() ||
      input::spell(Pipeline(passes.begin(), at)).find(text) != std::string::npos)
    return false;
  return insert(passes, lowers ? passes.begin() : at, text);
}

bool eliminateEmptyTensors(Pipeline &passes) {
  return addBefore(passes, "eliminate-empty-tensors");
}

bool fuseElementwiseOps(Pipeline &passes) {
  return addBefore(passes, "linalg-fuse-elementwise-ops");
}

bool addCleanUp(Pipeline &passes) {
  auto at = bufferizingEntry(passes);
  at = at == passes.end() ? passes.begin() : at + 1;
  return insert(passes, at, "canonicalize,cse,canonicalize");
}

bool addDeallocation(Pipeline &passes) {
  if (contains(input::spell(passes), "buffer-deallocation"))
    return false;
  const auto lowering = std::ranges::find_if(passes, [](const input::PipelineEntry &entry) {
    const std::string text = input::spell(entry);
    return contains(text, "-to-cf") || contains(text, "-to-llvm");
  });
  return insert(passes, lowering, concat("buffer-deallocation-pipeline,", kFreeEarly));
}

bool addEarlyFreeing(Pipeline &passes) {
  const auto at =
      std::ranges::find(passes, "buffer-deallocation-pipeline", &input::PipelineEntry::name);
  return at != passes.end() && !input::findPass(passes, "optimize-allocation-liveness") &&
         insert(passes, at + 1, kFreeEarly);
}

bool hoistBeforePromoting(Pipeline &passes) {
  const auto at =
      std::ranges::find(passes, "promote-buffers-to-stack", &input::PipelineEntry::name);
  if (at != passes.end())
    return insert(passes, at, "buffer-loop-hoisting");
  for (input::PipelineEntry &entry : passes)
    if (hoistBeforePromoting(entry.inner))
      return true;
  return false;
}

bool isContended(const Score &score) {
  return failed(score) || shows(score, {"conflict", "not-writable", "parallel-region"});
}

bool bufferizeFunctions(Pipeline &passes) {
  input::PipelineEntry *pass = input::findPass(passes, kBufferize);
  if (pass)
    input::setOption(*pass, kBoundaries, "true");
  return pass != nullptr;
}

constexpr std::array<Tweak, 16> kTweaks = {{
    {TweakKind::BufferizeFunctions, [](const Score &score) { return shows(score, {kBoundaries}); },
     bufferizeFunctions},
    {TweakKind::ReturnAllocsFromLoops, failed,
     [](Pipeline &p) { return setOption(p, "allow-return-allocs-from-loops", "true"); }},
    {TweakKind::ElementwiseToLinalg, failed,
     [](Pipeline &p) { return addBefore(p, "convert-elementwise-to-linalg", true); }},
    {TweakKind::TosaToLinalg,
     [](const Score &score) { return failed(score) && shows(score, {"tosa"}); },
     [](Pipeline &p) {
       return addBefore(
           p, "func.func(tosa-to-linalg-named,tosa-to-linalg,tosa-to-tensor,tosa-to-arith)", true);
     }},
    {TweakKind::TopDown, isContended,
     [](Pipeline &p) { return setOption(p, "analysis-heuristic", "top-down"); }},
    {TweakKind::FromTerminators, isContended,
     [](Pipeline &p) { return setOption(p, "analysis-heuristic", "bottom-up-from-terminators"); }},
    {TweakKind::FuseElementwise,
     [](const Score &score) {
       return score.totals.allocations && shows(score, {"linalg.generic"});
     },
     fuseElementwiseOps},
    {TweakKind::CseFirst, [](const Score &score) { return score.totals.allocations > 1; },
     [](Pipeline &p) { return addBefore(p, "cse"); }},
    {TweakKind::EliminateEmptyTensors,
     [](const Score &score) { return failed(score) || shows(score, {"tensor.empty"}); },
     eliminateEmptyTensors},
    {TweakKind::IdentityLayouts,
     [](const Score &score) {
       return failed(score) || shows(score, {"call-boundary", "layout-mismatch"});
     },
     [](Pipeline &p) {
       return setOption(p, "function-boundary-type-conversion", "identity-layout-map");
     }},
    {TweakKind::DynamicLayouts, [](const Score &score) { return shows(score, {"call-boundary"}); },
     [](Pipeline &p) {
       return setOption(p, "function-boundary-type-conversion", "fully-dynamic-layout-map");
     }},
    {TweakKind::CleanUp,
     [](const Score &score) { return !failed(score) && score.totals.copies > 0; }, addCleanUp},
    {TweakKind::AllowUnknownOps,
     [](const Score &score) { return contains(score.message, "not bufferized"); },
     [](Pipeline &p) { return setOption(p, "allow-unknown-ops", "true"); }},
    {TweakKind::HoistBeforePromoting,
     [](const Score &score) { return score.findings.contains("stack-growth"); },
     hoistBeforePromoting},
    {TweakKind::Deallocate, [](const Score &score) { return leaksOf(score) > 0; }, addDeallocation},
    {TweakKind::FreeEarly, [](const Score &score) { return score.totals.allocations > 1; },
     addEarlyFreeing},
}};

const Tweak &tweakThat(bool (*applies)(Pipeline &)) {
  return *std::ranges::find(kTweaks, applies, &Tweak::apply);
}

bool lowersToLoops(const input::PipelineEntry &entry) {
  return entry.name.starts_with("convert-linalg-to-") && entry.name.ends_with("loops");
}

} // namespace

std::span<const Tweak> tweaks() { return kTweaks; }

std::optional<std::string> tweaked(std::string_view pipeline,
                                   const std::vector<const Tweak *> &chosen) {
  std::optional<Pipeline> whole = input::parsePipeline(pipeline);
  if (!whole || whole->size() != 1 || !whole->front().nests)
    return std::nullopt;
  for (const Tweak &tweak : kTweaks)
    if (std::ranges::count(chosen, &tweak) && !tweak.apply(whole->front().inner))
      return std::nullopt;
  return input::spell(*whole);
}

bool isExpensive(const Tweak &tweak) {
  return tweak.apply == fuseElementwiseOps || tweak.apply == addDeallocation;
}

const Tweak *followUpOf(const Score &before, const Score &after, bool isEdited) {
  if (after.selfCopies > before.selfCopies)
    return &tweakThat(addCleanUp);
  // Fusion gives each op an empty destination, in place of the slice that an edit gave it.
  if (isEdited && after.totals.copies > before.totals.copies)
    return &tweakThat(eliminateEmptyTensors);
  return nullptr;
}

SplitPipeline splitBeforeLowering(const std::string &pipeline) {
  std::optional<Pipeline> whole = input::parsePipeline(pipeline);
  // The lowering erases dead allocations too, so it leaves the counts alone only after a clean-up.
  if (!whole || whole->size() != 1 || whole->front().inner.empty() ||
      pipeline.find("canonicalize", pipeline.rfind(kBufferize)) == std::string::npos)
    return {pipeline};
  Pipeline rest = *whole;
  Pipeline *kept = &whole->front().inner;
  Pipeline *moved = &rest.front().inner;
  while (true) {
    moved->erase(moved->begin(), moved->end() - 1);
    if (kept->back().inner.empty())
      break;
    kept = &kept->back().inner;
    moved = &moved->back().inner;
  }
  if (!lowersToLoops(kept->back()))
    return {pipeline};
  kept->pop_back();
  return {input::spell(*whole), input::spell(rest)};
}

} // namespace irscope::suggest
