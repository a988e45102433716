#include "analysis/passes/Conversions.h"
#include "support/InProcess.h"

using namespace irscope;
using namespace irscope::analysis;
using namespace irscope::test;

class ConversionsTest : public QObject {
  Q_OBJECT

private slots:
  void anOpIsSupersededFromItsPatternToTheEndOfTheConversion() {
    const Trace trace =
        recordedCase("why-not/cast-left-by-scf", "convert-arith-to-llvm,convert-scf-to-cf").trace;
    const OpId sum = trace.value(valueNamed(trace, "%next")).op;
    const StepIndex erased = trace.erasedAt(sum);
    StepIndex replaced = 1;
    while (replaced < erased && trace.step(replaced).subject != sum)
      ++replaced;
    QVERIFY(replaced < erased);
    QCOMPARE(trace.text(trace.step(erased).name), kReplacedOp);
    for (StepIndex step = 0; step <= trace.stepCount(); ++step) {
      const Snapshot ir(trace, step);
      QCOMPARE(ir.contains(sum) && Superseded(ir).has(ir, sum), replaced <= step && step < erased);
      QVERIFY(!Superseded(ir).has(ir, opNamed(ir, "memref.load")));
    }
  }

  void aRollbackBringsAnOpBack() {
    const Trace trace =
        recordingOf(casePath("why-not/not-legalized"), {"--convert-scf-to-cf"}, 1).trace;
    const Snapshot middle(trace, 1);
    const OpId loop = opNamed(middle, "scf.for");
    QVERIFY(Superseded(middle).has(middle, loop));
    QVERIFY(lastOf(trace).contains(loop) && !Superseded(lastOf(trace)).has(lastOf(trace), loop));
    QVERIFY(wasRolledBack(trace, trace.rows<ConversionRow>().back()));
  }
};

IRSCOPE_TEST(ConversionsTest)
#include "ConversionsTest.moc"
