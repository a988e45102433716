#pragma once

#include "analysis/memory/Life.h"
#include "explain/Sentence.h"

namespace irscope::explain {

struct LifeLine {
  /// "alloc", "argument", "get", "read", "write", "copy", "use", "return", "free", "kept",
  /// "tensors" or "conflict".
  std::string_view tag;
  Sentence text;
  Sentence detail;
  OpId op{};
  /// One that has the op, and what the sentences name.
  StepIndex step = 0;
};

/// The tensors that lived in the buffer, each access in order, and then the conflicts.
std::vector<LifeLine> linesOf(const Trace &trace, const analysis::Life &life);

} // namespace irscope::explain
