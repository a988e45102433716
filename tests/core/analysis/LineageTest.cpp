#include "analysis/provenance/Lineage.h"
#include "support/InProcess.h"
#include "trace/Changes.h"

using namespace irscope;
using namespace irscope::analysis;
using namespace irscope::test;

class LineageTest : public QObject {
  Q_OBJECT

private slots:
  void aLoweredIndexLeadsToItsLoop_data() {
    QTest::addColumn<QString>("loop");
    QTest::newRow("default") << "scf.for";
    QTest::newRow("parallel") << "scf.parallel";
    QTest::newRow("affine") << "affine.for";
  }
  void aLoweredIndexLeadsToItsLoop() {
    QFETCH(const QString, loop);
    const Trace trace = recordedCase("gather", preset(QTest::currentDataTag())).trace;
    const Changes load = changesOf(trace, firstStep(trace, StepKind::Bufferize, "tensor.extract"));
    QCOMPARE(load.erased.size(), 1);
    QCOMPARE(
        std::ranges::count(load.inserted, "memref.load", [&](OpId op) { return trace.opName(op); }),
        1);

    const auto loops = trace.rowsAt<LoopRow>(firstStep(trace, StepKind::Lower));
    QCOMPARE(loops.size(), 2);
    QCOMPARE(qt(trace.opName(loops[1].loop)), loop);
    const Snapshot last(trace, trace.stepCount());
    const ValueId second = last.arguments(last.entry(loops[1].loop, 0)).back().value;
    QVERIFY(loops[1].indexReplacement == second && second != loops[0].induction);
    QVERIFY(follow(last, valueNamed(trace, "%col")) == second);
    QCOMPARE(trace.valueName(loops[0].bound), "%rows");
  }
};

IRSCOPE_TEST(LineageTest)
#include "LineageTest.moc"
