#pragma once

#include "analysis/passes/Attempts.h"
#include "explain/passes/Obstacles.h"
#include "protocol/Messages.h"
#include "session/Recording.h"

namespace irscope::explain {

/// Why a pass left an op.
struct WhyNot {
  Sentence explanation;
  /// The likely reason first.
  std::vector<Attempt> attempts;
  /// Where the ops that it names can be seen.
  StepIndex step = 0;
  /// No reason says what would make the pass rewrite the op.
  bool needsExperiment = false;
};

/// The passes of a run, each once and in the order of the pipeline, also those that never ran.
std::vector<std::string> passNamesOf(const Recording &recording);

/// `asked` is a second recording, made with the question for these encounters, or else the trace of
/// the first. All links lead into `recording`.
WhyNot whyNot(const Recording &recording, OpId op, std::string_view pass,
              const std::vector<analysis::Encounter> &encounters, const Trace &asked);

/// Adds what an experiment has found to make `pass` rewrite the op.
void addEnabler(const protocol::Enabler &enabler, std::string_view pass, WhyNot &answer);

} // namespace irscope::explain
