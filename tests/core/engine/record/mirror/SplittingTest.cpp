#include "support/Support.h"

using namespace irscope;
using namespace irscope::test;

namespace {

QString manyOf(const QByteArray &op, int count) {
  return written("split.mlir", "func.func @f(%m: memref<?xindex>, %n: index, %c: i1) {\n" +
                                   numbered(op, count) + "\nreturn\n}");
}

} // namespace

class SplittingTest : public QObject {
  Q_OBJECT

private slots:
  void aBlockThatIsSplitAtEachOpCostsItsLength_data() {
    QTest::addColumn<QByteArray>("op");
    QTest::newRow("loops") << QByteArray("scf.for %i = %n to %n step %n {\n"
                                         "memref.store %i, %m[%i] : memref<?xindex> }");
    QTest::newRow("tails with arguments")
        << QByteArray("%r$ = scf.execute_region -> index { scf.yield %n : index }\n"
                      "memref.store %r$, %m[%n] : memref<?xindex>");
    QTest::newRow("assertions") << QByteArray("cf.assert %c, \"$\"");
  }
  void aBlockThatIsSplitAtEachOpCostsItsLength() {
    const QFETCH(QByteArray, op);
    const QStringList lowering{"-p", "convert-scf-to-cf,convert-cf-to-llvm"};
    const auto placesOf = [&](int count) {
      return recordingOf(manyOf(op, count), lowering).trace.rows<PlaceRow>().size();
    };
    QVERIFY(placesOf(800) < 3 * placesOf(400));
    QCOMPARE(
        cli(QStringList{"record", manyOf(op, 80), "--audit", "-o", scratch("s")} + lowering).code,
        0);
  }

  void inliningLeavesTheRestOfTheBlockInPlace_data() {
    QTest::addColumn<QByteArray>("visibility");
    QTest::newRow("cloned") << QByteArray();
    QTest::newRow("moved") << QByteArray("private");
  }
  void inliningLeavesTheRestOfTheBlockInPlace() {
    const QFETCH(QByteArray, visibility);
    const QByteArray callee = "func.func " + visibility +
                              " @g$(%a: index) -> index {\n%b = arith.muli %a, %a : index\n"
                              "%c = arith.addi %a, %b : index\nreturn %c : index\n}";
    const QByteArray call = "%r$ = call @g$(%n) : (index) -> index\n"
                            "memref.store %r$, %m[%r0] : memref<?xindex>";
    const QString input =
        written("inline.mlir", numbered(callee, 80) + contentsOf(manyOf(call, 80)));
    QCOMPARE(cli({"record", input, "--audit", "--inline", "-o", scratch("s")}).code, 0);
    const Recording recording = recordingOf(input, {"--inline=default-pipeline="});
    QVERIFY(std::ranges::none_of(recording.trace.rows<PlaceRow>(), [&](const PlaceRow &row) {
      return row.step > 0 && recording.trace.opName(row.op) == "memref.store";
    }));
  }

  void theArgumentsOfASplitBlockStayInTheEntryBlock() {
    const Recording recording =
        recordingOf(manyOf("scf.for %i = %n to %n step %n { }", 200), {"-p", "convert-scf-to-cf"});
    const Trace &trace = recording.trace;
    const ValueId argument = valueNamed(trace, "%m");
    const Snapshot last(trace, trace.stepCount());
    QVERIFY(last.blockOf(argument) != trace.value(argument).block);
    for (const Snapshot &ir : {Snapshot(trace, 0), last}) {
      const OpId function = ir.functions().front();
      QVERIFY(ir.contains(argument) && ir.isBuffer(argument));
      QCOMPARE(ir.blockOf(argument), ir.entry(function, 0));
      QCOMPARE(ir.definer(argument), function);
    }
  }
};

IRSCOPE_TEST(SplittingTest)
#include "SplittingTest.moc"
