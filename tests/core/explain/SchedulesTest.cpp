#include "explain/passes/Schedules.h"
#include "explain/stepping/Headline.h"
#include "support/Findings.h"

using namespace irscope;
using namespace irscope::test;

class SchedulesTest : public QObject {
  Q_OBJECT

private slots:
  void aStepHasItsLineAndItsHandles() {
    const Trace trace = recordedCase("why-not/tile-not-vectorized", "transform-interpreter").trace;
    const explain::Headline tile = explain::headlineOf(
        trace, firstStep(trace, StepKind::Pattern, "transform.structured.tile_using_for"));
    VERIFY_CONTAINS(qt(tile.title.text()), "transform.structured.tile_using_for on line 12");
    VERIFY_CONTAINS(qt(tile.detail.text()), "tile_sizes [4, 4, 7]");
    VERIFY_CONTAINS(qt(tile.detail.text()), "It takes %matmul → linalg.matmul on line 6.");
    VERIFY_CONTAINS(qt(tile.detail.text()), "%loops#2 → scf.for");
  }

  void aFailureIsSilencedOnlyIfTheScheduleGoesOn() {
    QByteArray text = contentsOf(casePath("why-not/silenced"));
    const QStringList found =
        findingsOfKind(recorded(text, "transform-interpreter"), "silenced-failure");
    QCOMPARE(found.size(), 2);
    VERIFY_CONTAINS(found[0], "transform.structured.vectorize on line 15 failed with “Attempted");

    const Recording failed =
        recordingOf(written("propagated.mlir", text.replace("(suppress)", "(propagate)")),
                    {"--transform-interpreter"}, 1);
    QCOMPARE(findingsOfKind(failed, "silenced-failure"), QStringList());
  }

  void aMatchMayWantAnEmptyName() {
    const Recording recording = recorded(R"(module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %none = transform.structured.match ops{["", "scf.for", "scf.if"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
})",
                                         "transform-interpreter");
    VERIFY_CONTAINS(findingsOfKind(recording, "empty-match").value(0),
                    "found no scf.for or scf.if,");
  }

  void theOpsOfAMatcherAreNoSteps() {
    const Trace trace = recorded(R"(module attributes {transform.with_named_sequence} {
  func.func private @f()
  transform.named_sequence @is_function(%op: !transform.any_op {transform.readonly}) -> !transform.any_op {
    transform.match.operation_name %op ["func.func"] : !transform.any_op
    transform.yield %op : !transform.any_op
  }
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %all = transform.collect_matching @is_function in %root : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
})",
                                 "transform-interpreter")
                            .trace;
    QCOMPARE(firstStep(trace, StepKind::Pattern, "transform.match.operation_name"), 0);
    VERIFY_CONTAINS(qt(explain::headlineOf(trace, 1).detail.text()), "%all → func.func on line 2");
  }
};

IRSCOPE_TEST(SchedulesTest)
#include "SchedulesTest.moc"
