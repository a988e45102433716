#pragma once

#include "analysis/Totals.h"
#include "input/Pipelines.h"
#include "trace/Recording.h"

#include <array>
#include <set>

namespace irscope::tuning {

/// What a run came to, as far as it matters for choosing and judging changes to its pipeline.
struct Score {
  Status status = Status::Ok;
  std::string message;
  analysis::Totals totals;
  std::multiset<std::string_view> findings;
  size_t unsafeFindings = 0;
  /// The causes of the copies and allocations that survive, and the names of the input's ops.
  std::set<std::string, std::less<>> signs;
  /// Of the functions, in order, at the last step.
  std::vector<std::string> signatures;
};
Score scoreOf(const Recording &recording);

/// A change to a pipeline that experts try.
struct Tweak {
  std::string_view what;
  std::string_view price;
  bool (*isWorthTrying)(const Score &);
  /// Returns false if the pipeline has no place for it, or has it already.
  bool (*apply)(input::Pipeline &passes);
};
std::span<const Tweak> tweaks();
/// The pipeline with the tweaks, or null if one does not apply.
std::optional<std::string> tweaked(std::string_view pipeline,
                                   const std::vector<const Tweak *> &chosen);

/// Whether `tried` is better than `base` and no less safe.
bool helps(const Score &base, const Score &tried);
/// Lower is better.
std::array<uint64_t, 6> rankOf(const Score &score);

struct Gain {
  std::string change;
  std::string effect; ///< What it measurably did, and its price.

  [[nodiscard]] std::string text() const { return change + ": " + effect; }
};
Gain explainGain(const Score &base, const Score &tried, const std::vector<const Tweak *> &chosen);

} // namespace irscope::tuning
