#pragma once

#include "client/Worker.h"

#include <stop_token>

namespace irscope::client {

/// Whether it is of the worker, or of irscope's part of another tool.
bool isOwnFrame(const StackFrame &frame);

/// With names, files and lines, as far as the modules have them. Empty if the worker fails. Blocks.
std::vector<StackFrame> symbolized(std::vector<StackFrame> frames, const std::stop_token &stop);

/// Runs the pipeline again, and takes the stack of the change at `step`, or of the call that made
/// `newOp` in it. Blocks. Throws UserError.
StepStack stackOf(const Recording &recording, StepIndex step, OpId newOp,
                  const WorkerOptions &worker, const std::stop_token &stop = {});

/// A debugger's command line, and the bytes of the file that its worker reads.
struct DebuggerCall {
  std::vector<std::string> words;
  std::string request;
};

/// `debugger` is gdb or lldb, maybe with a version. It stops where the rewrite of `step` begins,
/// and then follows `arguments`. Blocks. Throws UserError.
DebuggerCall debuggerCallFor(const Recording &recording, StepIndex step, WorkerOptions worker,
                             const std::string &debugger, const std::vector<std::string> &arguments,
                             const std::string &requestPath);

} // namespace irscope::client
