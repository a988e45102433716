#pragma once

#include "explain/Sentence.h"
#include "session/Recording.h"

namespace irscope::explain {

/// An entry of the pipeline that changed nothing.
struct IdlePass {
  std::string name;
  /// As in a PassRow. One that never ran has that of the next that did.
  uint32_t position = 0;
  StepIndex step = 0; ///< The last before it.
  bool hasRun = true;
  /// The op that the cause is about, or else one that it ran on.
  OpId op{};
  bool hasCause = false;
  Sentence explanation;
};

/// In the order of the pipeline. None before the run has ended.
std::vector<IdlePass> idlePassesOf(const Recording &recording);

} // namespace irscope::explain
