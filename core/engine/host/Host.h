#pragma once

#include <mlir/IR/DialectRegistry.h>

namespace irscope::host {

/// Whether irscope has started this program to be its worker.
bool isWorkerCall(int count, char **words);

/// Makes this program irscope's worker, for the dialects of `registry` and the passes that are
/// registered. It reads one request from standard input, replies on standard output, and ends the
/// process. It returns an exit code only to a person who started it, or to a debugger.
int serve(int count, char **words, mlir::DialectRegistry &registry);

} // namespace irscope::host
