#pragma once

// What the commands that run IR have in common.

#include "cli/Json.h"
#include "cli/Sessions.h"
#include "client/Evaluate.h"

namespace irscope::cli {

struct EvaluationOptions : QueryOptions {
  void declare(CLI::App &command) override;
  void addOrdinaryArguments(CLI::App &command);
  /// Lets `-o` save the session with the results.
  void addOutput(CLI::App &command);

  [[nodiscard]] EvaluationRequest request() const;
  void saveResults(const Session &session, Evaluation results) const;

  EvaluationRequest evaluation;
  std::string savedSession;
};

Json conditionOf(const CheckResult &check);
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
  [[nodiscard]] client::EvaluateControl control(const client::WorkerOptions &worker) const;

private:
  bool isOnTerminal_;
};

} // namespace irscope::cli
