#pragma once

#include <mlir/IR/DialectRegistry.h>

namespace irscope::host {

/// Makes this program irscope's worker, for the dialects of `registry` and the passes that are
/// registered. It reads one request from standard input, replies on standard output, and ends the
/// process. It returns an exit code only to a person who started it with `count` arguments or on a
/// terminal.
int serve(int count, char **words, mlir::DialectRegistry &registry);

} // namespace irscope::host
