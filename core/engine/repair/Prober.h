#pragma once

#include "driver/HeldSchedules.h"
#include "reduce/TrialModule.h"
#include "repair/Probes.h"

namespace irscope::repair {

/// Tries passes on one input, each time in a child. `passes` are whole pipelines of one pass each.
class Prober {
public:
  /// Throws protocol::Refused.
  Prober(const Origin &origin, const mlir::DialectRegistry &dialects);

  PassesTrial run(const std::vector<std::string> &passes);
  Specimen specimenOf(const std::vector<std::string> &passes, const PassesTrial &trial);
  /// Runs each registered pass on the specimen, with its default options, and each of `variants`.
  PassSurvey survey(const Specimen &specimen, const input::Pipeline &variants);

  /// Whether a result has to translate to LLVM IR.
  const bool aimsAtLlvm;

private:
  const Origin &origin_;
  const mlir::DialectRegistry &dialects_;
  std::vector<ScheduleFile> files_;
  record::HeldSchedules schedules_;
  reduce::TrialModule input_;
};

} // namespace irscope::repair
