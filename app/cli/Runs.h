#pragma once

// What the commands that run IR have in common.

#include "cli/Commands.h"
#include "cli/Json.h"
#include "jobs/EvaluateJob.h"

namespace irscope::cli {

/// What the options ask for, with a time limit for when they give none.
EvaluationRequest evaluationRequestFor(const Arguments &arguments, double seconds);
/// Has `-o` write the session with these results added.
void saveResults(const Arguments &arguments, const Session &session, Evaluation results);

Json jsonOf(const RunResult &run);
Json jsonOf(const std::vector<Fault> &faults);

/// Shows progress on a terminal, and clears it away.
class ProgressLine {
public:
  ProgressLine();
  ~ProgressLine();
  ProgressLine(const ProgressLine &) = delete;
  ProgressLine &operator=(const ProgressLine &) = delete;

  void show(std::string_view text) const;
  [[nodiscard]] jobs::EvaluateControl control() const;

private:
  bool isOnTerminal_;
};

} // namespace irscope::cli
