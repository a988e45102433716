#pragma once

#include "session/Recording.h"

namespace irscope::analysis {

/// The ops of one kind that keep the result of a pipeline to the LLVM dialect from translating.
struct LeftoverOps {
  std::string kind; ///< As input::kindOfOp names it.
  OpId first{};
  size_t count = 0;

  [[nodiscard]] bool isSchedule() const { return kind.starts_with("transform."); }
};
/// Without the casts, and what is inside a linalg op or a schedule. Empty for a run that aims
/// elsewhere, or did not finish.
std::vector<LeftoverOps> leftoverOpsOf(const Recording &recording);

} // namespace irscope::analysis
