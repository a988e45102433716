#pragma once

#include "trace/Recording.h"

#include <functional>
#include <memory>

namespace irscope::record {

/// Makes a recording of a log of IR dumps, with a step for each. A dump that MLIR cannot parse
/// stays lines of text, with a diagnostic that says why.
class LogImport {
public:
  /// Loads the plugins and completes `log`, which must outlive it. Throws Refused.
  explicit LogImport(Origin &log);
  ~LogImport();
  LogImport(const LogImport &) = delete;
  LogImport &operator=(const LogImport &) = delete;

  /// `sink` gets the rows of an empty input, and then each step's.
  Outcome record(std::function<void(Batch &)> sink);

private:
  struct Impl;
  std::unique_ptr<Impl> impl_;
};

} // namespace irscope::record
