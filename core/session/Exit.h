#pragma once

#include <cstdint>

namespace irscope::session {

/// The exit codes of the recorder, and of the command line.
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

} // namespace irscope::session
