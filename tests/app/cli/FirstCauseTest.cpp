#include "support/PatternPlugin.h"

using namespace irscope;
using namespace irscope::test;

namespace {

QString sessionOfCase(const QString &name) {
  return sessionOf(casePath("debugging/" + name), {"-p", pipelineOfCase("debugging/" + name)}, 3);
}

} // namespace

class FirstCauseTest : public QObject {
  Q_OBJECT

private slots:
  void aCycleIsStoppedNamedAndReduced() {
    const QString session = sessionWithPatternPlugin("go-round", 3);
    const QJsonValue report = reportOf(session);
    VERIFY_CONTAINS(report["message"].toString(), "The cycle has 2 rewrites: Turn<");
    QCOMPARE(report["guilty"]["step"], stepNamed(session, "Turn<AddIOp, XOrIOp>").toInt());
    const QJsonObject reduced =
        cli(withPatternPlugin({"reduce", session, "-o", scratch("cycle.mlir"), "--json"})).object();
    QCOMPARE(reduced["kind"], "cycle");
    QVERIFY(reduced["confirmed"].toBool() &&
            !contentsOf(scratch("cycle.mlir")).contains("arith.divsi"));
  }

  void aHangIsBlamedOnTheStepThatMadeAnOpUseItself() {
    const QJsonValue report = reportOf(sessionOfCase("endless-fold"));
    QCOMPARE(report["guilty"]["step"], 3);
    VERIFY_CONTAINS(report["message"].toString(), "use its own result");
  }

  void aCrashIsBlamedOnTheStepThatLeftANullOperand() {
    const QJsonValue report = reportOf(sessionOfCase("null-operands"));
    QCOMPARE(report["guilty"]["step"], 1);
    VERIFY_CONTAINS(report["message"].toString(), "with a null operand");
  }

  void rewritesThatChangeNothingCountAsSteps() {
    VERIFY_CONTAINS(reportOf(sessionOf(casePath("debugging/endless-fold"),
                                       {"--canonicalize", "--max-steps", "200"}, 3))["message"]
                        .toString(),
                    "--max-steps");
  }
};

IRSCOPE_TEST(FirstCauseTest)
#include "FirstCauseTest.moc"
