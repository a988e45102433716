#pragma once

#include "protocol/Messages.h"

// Ends the worker in good order when MLIR crashes, a limit is passed or the user cancels. It does
// so from a thread of its own, since MLIR's may be anywhere.

namespace irscope::host::watchdog {

/// `finish` must end the process.
void start(const protocol::Limits &limits, std::function<void(protocol::Finished)> finish);

/// Has `save` called first, to write out the work so far and to complete the outcome. What it
/// refers to must last until `disarm`.
void beforeFinish(std::function<void(Outcome &)> save);

/// Ends the task with the status `limit`.
[[noreturn]] void reportLimit(const char *message);

/// Leaves ending the process to the caller. Does not return if the watchdog is already doing so.
void disarm();

} // namespace irscope::host::watchdog
