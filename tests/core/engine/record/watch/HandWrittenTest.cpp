#include "support/Support.h"
#include "trace/Changes.h"

using namespace irscope;
using namespace irscope::test;

class HandWrittenTest : public QObject {
  Q_OBJECT

private slots:
  void eachRewriteIsAnExactStep_data() {
    for (const char *column : {"file", "pipeline", "pass", "subject"})
      QTest::addColumn<QString>(column);
    QTest::addColumn<int>("count");
    const auto row = [](const char *file, const QString &pipeline, const char *pass,
                        const char *subject, int count) {
      QTest::newRow(pass) << file << pipeline << pass << subject << count;
    };
    const auto affine = [&](const char *pass, const char *options, int count) {
      row("nests", QString("func.func(convert-linalg-to-affine-loops,%1%2)").arg(pass, options),
          pass, "affine.for", count);
    };
    const QString gpu = "func.func(convert-linalg-to-parallel-loops,scf-parallel-loop-tiling{"
                        "parallel-loop-tile-sizes=4,4},gpu-map-parallel-loops,"
                        "convert-parallel-loops-to-gpu),gpu-kernel-outlining";
    row("calls", "inline{default-pipeline=}", "inline", "func.call", 6);
    row("slots", "mem2reg", "mem2reg", "memref.alloca", 2);
    row("slots", "sroa,mem2reg", "sroa", "memref.alloca", 1);
    row("nests", gpu, "scf-parallel-loop-tiling", "scf.parallel", 3);
    row("nests", gpu, "gpu-kernel-outlining", "gpu.launch", 3);
    affine("affine-loop-tile", "{tile-size=4}", 3);
    affine("affine-parallelize", "", 6);
    affine("affine-loop-unroll", "{unroll-factor=2}", 3);
    affine("affine-loop-coalescing", "", 3);
    row("nests", "convert-linalg-to-affine-loops,lower-affine", "lower-affine", "affine.store", 6);
  }
  void eachRewriteIsAnExactStep() {
    const QFETCH(QString, file);
    const QFETCH(QString, pipeline);
    const QFETCH(QString, pass);
    const QFETCH(QString, subject);
    const Recording recording =
        recordingOf(casePath("hand-written/" + file), {"--audit", "-p", pipeline});
    const Trace &trace = recording.trace;
    int count = 0;
    size_t all = 0;
    size_t atTheEnd = 0;
    for (StepIndex step = 1; step <= trace.stepCount(); ++step)
      if (qt(passName(trace, step)) == pass) {
        count += qt(trace.opName(trace.step(step).subject)) == subject ? 1 : 0;
        all += changesOf(trace, step).size();
        atTheEnd += trace.step(step).kind == StepKind::Pass ? changesOf(trace, step).size() : 0;
      }
    QTEST(count, "count");
    QVERIFY2(20 * atTheEnd < all, qPrintable(QString("%1 of %2").arg(atTheEnd).arg(all)));
  }

  void aLongBlockKeepsItsOpsWhileCallsAreInlined() {
    const QString input =
        written("calls.mlir", "func.func private @same(%x: i32) -> i32 { return %x : i32 }\n"
                              "func.func @f(%x: i32, %m: memref<i32>) {\n" +
                                  numbered("%r$ = call @same(%x) : (i32) -> i32\n"
                                           "memref.store %r$, %m[] : memref<i32>",
                                           80) +
                                  "\nreturn\n}");
    const Recording recording = recordingOf(input, {"--audit", "--inline"});
    QCOMPARE(recording.trace.stepCount(), 81);
    for (StepIndex step = 1; step <= 80; ++step)
      QVERIFY(changesOf(recording.trace, step).moved.empty());
  }
};

IRSCOPE_TEST(HandWrittenTest)
#include "HandWrittenTest.moc"
