#include "analysis/stepping/Breakpoints.h"
#include "support/InProcess.h"

using namespace irscope;
using namespace irscope::analysis;
using namespace irscope::test;

class BreakpointsTest : public QObject {
  Q_OBJECT

private slots:
  void breakpointsStopWhereTheirEventIs() {
    const Trace trace = recorded(contentsOf(examplePath()), preset("default")).trace;
    const auto hits = [&](const Breakpoint &breakpoint) {
      return hitsOf(trace, ledgerOf(trace), breakpoint);
    };
    const auto id = [&](const char *name) { return raw(valueNamed(trace, name)); };
    using Steps = std::vector<StepIndex>;
    const StepIndex copied = firstStep(trace, StepKind::Bufferize, "bufferization.alloc_tensor");
    QCOMPARE(hits({BreakOn::OpName, "memref.copy"}), Steps{copied});
    QCOMPARE(hits({BreakOn::Pass, "buffer-loop-hoisting"}),
             Steps{firstStep(trace, StepKind::Hoist)});
    QCOMPARE(hits({BreakOn::Cause, "conflict"}),
             (Steps{firstStep(trace, StepKind::Analysis, "tensor.insert"), copied}));
    QCOMPARE(hits({BreakOn::Alias, "", id("%tmp"), id("%e")}),
             Steps{firstStep(trace, StepKind::Analysis, "linalg.exp") + 1});
    QCOMPARE(hits({BreakOn::Alias, "", id("%t"), id("%new")}), Steps{});
    QCOMPARE(hits({BreakOn::ValueChange, "", id("%t")}),
             Steps{firstStep(trace, StepKind::Bufferize, "func.func")});
    QCOMPARE(hits({BreakOn::Line, "", 5}).front(),
             firstStep(trace, StepKind::Analysis, "tensor.insert"));
  }
};

IRSCOPE_TEST(BreakpointsTest)
#include "BreakpointsTest.moc"
