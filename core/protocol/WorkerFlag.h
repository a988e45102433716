#pragma once

namespace irscope::protocol {

/// The first argument of a worker. A second names a file with a request to record, for a debugger.
inline constexpr const char *kWorkerFlag = "--irscope-worker";

} // namespace irscope::protocol
