#pragma once

#include <cstdint>

namespace irscope::cli {

/// The exit codes, which docs/command-line.md promises.
enum class Exit : uint8_t {
  Success,
  PipelineFailed,
  BadInput,
  Aborted,
  AuditFailed,
  Regression,
  Wrong,
  Undecided,
};

} // namespace irscope::cli
