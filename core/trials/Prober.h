#pragma once

#include "trace/Probes.h"
#include "trace/Trials.h"

#include <memory>

namespace irscope::trials {

/// Tries passes on one input, each time in a child. `passes` are whole pipelines of one pass each.
class Prober {
public:
  /// Throws Refused.
  Prober(const Origin &origin, const std::string &input);
  ~Prober();
  Prober(const Prober &) = delete;
  Prober &operator=(const Prober &) = delete;

  PassesTrial run(const std::vector<std::string> &passes);
  Specimen specimenOf(const std::vector<std::string> &passes, const PassesTrial &trial);
  /// Runs each registered pass on the specimen, with its default options, but those in `skipped`.
  PassSurvey survey(const Specimen &specimen, std::span<const std::string_view> skipped);

private:
  struct Impl;
  std::unique_ptr<Impl> impl_;
};

} // namespace irscope::trials
