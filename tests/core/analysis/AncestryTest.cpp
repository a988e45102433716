#include "analysis/provenance/Ancestry.h"
#include "analysis/provenance/History.h"
#include "support/InProcess.h"

using namespace irscope;
using namespace irscope::analysis;
using namespace irscope::test;

using Lines = QList<uint32_t>;

class AncestryTest : public QObject {
  Q_OBJECT

private slots:
  void anOpLeadsBackToAllOfItsSources_data() {
    QTest::addColumn<QString>("input");
    QTest::addColumn<QString>("pipeline");
    QTest::addColumn<QString>("op");
    QTest::addColumn<Lines>("lines");
    const QString fuse = "linalg-fuse-elementwise-ops";
    const QString lower = fuse + ',' + kBufferize + ",convert-linalg-to-loops";
    const QString schedule = "transform-interpreter{entry-point=%1},canonicalize";
    const auto row = [](const char *name, const char *input, const QString &pipeline,
                        const char *op, const Lines &lines) {
      QTest::newRow(name) << QString(input) << pipeline << QString(op) << lines;
    };
    row("fused", "elementwise", fuse, "linalg.generic", {5, 10, 15});
    row("fused and lowered", "elementwise", lower, "scf.for", {5, 10, 15});
    row("in a fused body", "elementwise", lower, "arith.negf", {12});
    row("not fused", "elementwise", kBufferize, "linalg.generic", {15});
    row("no body", "bypassed", fuse, "linalg.generic", {7, 11});
    row("tile", "tile-and-fuse", schedule.arg("tile"), "linalg.matmul", {7});
    row("tiled loop", "tile-and-fuse", schedule.arg("tile"), "scf.for", {7});
    row("tiled and fused", "tile-and-fuse", schedule.arg("__transform_main"), "scf.for", {6, 7, 8});
    row("fused tile", "tile-and-fuse", schedule.arg("__transform_main"), "linalg.add", {8});
    row("fused later", "tile-and-fuse", schedule.arg("by_hand"), "scf.forall", {7, 8});
    row("loops", "affine", "func.func(affine-loop-fusion)", "affine.for", {4, 9});
  }
  void anOpLeadsBackToAllOfItsSources() {
    QFETCH(const QString, input);
    QFETCH(const QString, pipeline);
    QFETCH(const QString, op);
    const Trace trace = recordedCase("history/" + input, pipeline).trace;
    Lines found;
    for (const OpId source : ancestryOf(trace, opNamed(lastOf(trace), op.toStdString())).sources)
      found << trace.op(source).line;
    QTEST(found, "lines");
  }

  void aProducerLeadsOnToTheFusedOp() {
    const Trace trace = recordedCase("history/elementwise", "linalg-fuse-elementwise-ops").trace;
    const OpId fused = opNamed(lastOf(trace), "linalg.generic");
    for (const char *name : {"%sum", "%neg"}) {
      const std::vector<Event> events = historyOf(trace, trace.value(valueNamed(trace, name)).op);
      QVERIFY2(std::ranges::count(events, "fused", &Event::kind) > 0, name);
      QVERIFY2(std::ranges::count(events, fused, &Event::op) > 0, name);
    }
    QCOMPARE(std::ranges::count(historyOf(trace, fused), "source", &Event::kind), 3);
  }
};

IRSCOPE_TEST(AncestryTest)
#include "AncestryTest.moc"
