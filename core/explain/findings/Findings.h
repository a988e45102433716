#pragma once

#include "explain/Sentence.h"
#include "session/Recording.h"

namespace irscope::explain {

/// Something in the result that is wrong or wasteful.
struct Finding {
  std::string_view kind; ///< As the command line's JSON spells it.
  OpId function{};
  OpId op{};
  StepIndex step = 0;
  Sentence explanation;
  /// The program may now do something else than it did.
  bool isUnsafe = false;
  /// It is to be seen in the last step, and not in its own.
  bool isAboutResult = false;
};

/// In the order of their steps. Those about the final IR need a run that reached it.
std::vector<Finding> findingsOf(const Recording &recording);

/// Whether some function has more unsafe findings of one kind in `after` than in `before`.
bool addsUnsafeFinding(const Recording &before, const Recording &after);

} // namespace irscope::explain
