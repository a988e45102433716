#pragma once

#include "support/Support.h"

// Small traces, recorded by the test's own process.

namespace irscope::test {

inline constexpr auto kBufferize = "one-shot-bufferize{bufferize-function-boundaries}";

/// With no pipeline, the trace holds only the input. It ends the tests if the pipeline fails.
Recording recorded(const QByteArray &text, const QString &pipeline = "builtin.module()");
inline Recording recordedCase(const QString &name, const QString &pipeline = "builtin.module()") {
  return recorded(contentsOf(casePath(name)), pipeline);
}
QString preset(const char *name);
inline Snapshot lastOf(const Trace &trace) { return {trace, trace.stepCount()}; }

} // namespace irscope::test
