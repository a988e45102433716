#include "support/Support.h"
#include "trace/Changes.h"

using namespace irscope;
using namespace irscope::test;

namespace {

QString returningMany(int count, const QByteArray &results) {
  const QByteArray types =
      numbered("tensor<8xf32>", count * static_cast<int>(results.count('%')), ", ");
  return written("wide.mlir",
                 "func.func @f(%x: f32) -> (" + types + ") {\n" +
                     numbered("%e$ = tensor.empty() : tensor<8xf32>\n"
                              "%r$ = linalg.fill ins(%x : f32) outs(%e$ : tensor<8xf32>) -> "
                              "tensor<8xf32>",
                              count) +
                     "\nreturn " + numbered(results, count, ", ") + " : " + types + "\n}");
}

} // namespace

class RewiringTest : public QObject {
  Q_OBJECT

private slots:
  void aWideOpCostsOnlyTheOperandsThatChange_data() {
    QTest::addColumn<QByteArray>("results");
    QTest::newRow("each once") << QByteArray("%r$");
    QTest::newRow("each twice") << QByteArray("%r$, %r$");
  }
  void aWideOpCostsOnlyTheOperandsThatChange() {
    const QFETCH(QByteArray, results);
    const Recording recording = recordingOf(returningMany(70, results), {"--audit"});
    const Trace &trace = recording.trace;
    QVERIFY(trace.rows<RewiringRow>().size() >= 70);
    QVERIFY(std::ranges::count_if(trace.rows<VersionRow>(), [](const VersionRow &row) {
              return row.operandCount >= kWideOp;
            }) < 10);
  }

  void operandsThatBecomeTheSameValueStayRight() {
    const QByteArray types = numbered("index", 70, ", ");
    const QString input =
        written("same.mlir", "func.func @f(%x: index) -> (" + types +
                                 ") {\n%z = arith.constant 0 : index\n" +
                                 numbered("%r$ = arith.addi %x, %z : index", 70) + "\nreturn " +
                                 numbered("%r$", 70, ", ") + " : " + types + "\n}");
    VERIFY_CONTAINS(cli({"show", sessionOf(input, {"--audit", "--canonicalize"})}).out,
                    QString("return " + numbered("%x", 70, ", ")));
    const Recording recording = recordingOf(input, {"--canonicalize"});
    const Trace &trace = recording.trace;
    const OpId end = trace.rows<RewiringRow>().back().op;
    QCOMPARE(trace.rows<RewiringRow>().size(), 70);
    QCOMPARE(std::ranges::count(trace.rows<VersionRow>(), end, &VersionRow::op), 1);
    const Snapshot last(trace, trace.stepCount());
    QCOMPARE(last.users(last.operand(end, 0)), std::vector{end});
  }

  void usersAndChangesFollowARewiring() {
    const Recording recording = recordingOf(returningMany(70, "%r$"));
    const Trace &trace = recording.trace;
    QVERIFY(!trace.rows<RewiringRow>().empty());
    for (const RewiringRow &row : trace.rows<RewiringRow>()) {
      const Snapshot before(trace, row.step - 1);
      const Snapshot after(trace, row.step);
      const ValueId former = before.operand(row.op, row.operand);
      QCOMPARE(after.operand(row.op, row.operand), row.value);
      QCOMPARE(std::ranges::count(before.users(former), row.op), 1);
      QCOMPARE(std::ranges::count(after.users(former), row.op), 0);
      QCOMPARE(std::ranges::count(after.users(row.value), row.op), 1);
      QCOMPARE(std::ranges::count(changesOf(trace, row.step).modified, row.op), 1);
      QCOMPARE(std::ranges::count(trace.versionSteps(row.op), row.step), 1);
    }
  }
};

IRSCOPE_TEST(RewiringTest)
#include "RewiringTest.moc"
