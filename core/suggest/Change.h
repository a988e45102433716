#pragma once

#include "explain/suggestions/Gain.h"
#include "suggest/Adjustments.h"
#include "suggest/Tweaks.h"
#include "suggest/edits/Edits.h"

namespace irscope::suggest {

/// All in which a candidate departs from the user's.
struct Change {
  /// What the tweaks apply to. If it is not the user's, `repair` says how it differs.
  std::string pipeline;
  std::shared_ptr<const EditedText> input;
  std::string repair;
  /// The text of the file at protocol::kSuggestedSchedule, if the pipeline names that.
  std::string schedule;
  bool wakesSchedule = false;
  std::vector<const Adjustment *> adjustments;
  std::vector<const Tweak *> tweaks;
  /// With the names of the values that each was about.
  std::map<const EditKind *, std::vector<std::string>> edits;

  [[nodiscard]] size_t size() const {
    return adjustments.size() + tweaks.size() + edits.size() + (repair.empty() ? 0 : 1);
  }
  [[nodiscard]] bool includes(const Change &other) const;
  [[nodiscard]] bool needsCheck() const;
  /// Null if a part of the change does not apply.
  [[nodiscard]] std::optional<std::string> wholePipeline() const;
  [[nodiscard]] Change with(const Tweak &tweak) const;
  [[nodiscard]] Change with(const Adjustment &adjustment) const;
  [[nodiscard]] Change with(const EditKind &kind, const Edit &edit) const;
};

explain::Gain explainGain(const Score &base, const Score &tried, const Change &change);

} // namespace irscope::suggest
