#include "support/Support.h"

using namespace irscope;
using namespace irscope::test;

class CostsTest : public QObject {
  Q_OBJECT

private slots:
  void theGateStopsAMiscompile() {
    const QString input = casePath("wrong-results/while-if-twice");
    const Finished done = cli({"compare", sessionOf(input, {"--symbol-dce"}),
                               sessionOf(input, {"--canonicalize"}), "--fail-on-regression"});
    QCOMPARE(done.code, 5);
    VERIFY_CONTAINS(done.error, "wrong results");
  }

  void theGateStopsANewUnsafeFinding() {
    const QString input = casePath("hoist-stored-buffer");
    const QString unsafe = sessionOf(input, {"--preset", "hoist"});
    VERIFY_CONTAINS(
        cli({"compare", sessionOf(input, {"--symbol-dce"}), unsafe, "--fail-on-regression"}).error,
        "unsafe findings");
    QCOMPARE(cli({"compare", unsafe, unsafe, "--fail-on-regression"}).code, 0);
  }

  void comparisonLeadsToTheFillsDestination() {
    const QString outer = sessionOf(casePath("forall-writes-outer-tensor"));
    const QString shared = sessionOf(casePath("forall-writes-shared-out"));
    const QJsonObject result = cli({"compare", outer, shared, "--json"}).object();
    VERIFY_CONTAINS(result["first_difference"]["explanation"].toString(), "linalg.fill on line 5");
    QCOMPARE(result["a"]["allocations"], 1);
    QCOMPARE(result["b"]["allocations"], 0);
    QCOMPARE(result["a"]["peak_bytes"], 4 * 32);
    QCOMPARE(result["a"]["least_peak_bytes"], 32);
    QCOMPARE(cli({"compare", outer, shared, "--fail-on-regression"}).code, 0);
    QCOMPARE(cli({"compare", shared, outer, "--fail-on-regression"}).code, 5);
    QCOMPARE(cli({"compare", shared, outer}).code, 0);
  }

  void equalRunsHaveNoDifferenceAndOtherLoopsDo() {
    const QString plain = sessionOf(casePath("calls"));
    QVERIFY(cli({"compare", plain, sessionOf(casePath("calls")), "--json"})
                .json()["first_difference"]
                .isNull());
    VERIFY_CONTAINS(
        cli({"compare", plain, sessionOf(casePath("calls"), {"--preset", "affine"})}).out,
        "Lower linalg.fill");
  }

  void whatOneInputHasAndTheOtherRunMadeIsNoDifference() {
    const QString first = sessionOf(casePath("conflict"));
    const QString again = sessionOf(written("done.mlir", cli({"show", first}).out.toUtf8()));
    QCOMPARE(cli({"compare", first, again, "--json"}).object().value("differences"), QJsonArray());
  }

  void aDynamicPeakThatGrewIsARegression() {
    const auto sized = [](const QString &shape) {
      const QString text =
          "func.func @f(%n: index) {\n%m = memref.alloc(%n) : memref<" + shape + "xf32>\nreturn\n}";
      return sessionOf(written("sized.mlir", text.toUtf8()), {"-p", "builtin.module()"});
    };
    QCOMPARE(cli({"compare", sized("?"), sized("?x1000"), "--fail-on-regression"}).code, 5);
    QCOMPARE(cli({"compare", sized("?x1000"), sized("?"), "--fail-on-regression"}).code, 0);
  }

  void aTensorThatWillNeedABufferCountsFromTheStart() {
    const QString session = sessionOf(casePath("unusual-reasons"));
    const QJsonValue function = cli({"memory", session, "--step", "0", "--json"}).array()[0];
    QCOMPARE(function["peak_bytes"], 32);
  }

  void aRunThatFailsIsARegression() {
    const QString passing = sessionOf(casePath("loop-swaps-buffers"), {"--preset", "fold"});
    QCOMPARE(cli({"compare", passing, sessionOf(casePath("loop-swaps-buffers"), {}, 1),
                  "--fail-on-regression"})
                 .code,
             5);
  }

  void aRunThatWasStoppedIsNoBaseline() {
    const QString stopped = sessionOf(casePath("conflict"), {"--max-steps", "2"}, 3);
    QCOMPARE(
        cli({"compare", stopped, sessionOf(casePath("conflict")), "--fail-on-regression"}).code, 0);
    QCOMPARE(cli({"suggest", stopped, "--json"}).array(), QJsonArray());
  }

  void suggestionsGiveTheirStatedCounts_data() {
    QTest::addColumn<int>("code");
    QTest::addColumn<QString>("change");
    QTest::newRow("loop-swaps-buffers") << 1 << "allow-return-allocs-from-loops";
    QTest::newRow("forall-writes-shared-out") << 0 << "cse";
    QTest::newRow("leak") << 0 << "buffer-deallocation-pipeline";
  }
  void suggestionsGiveTheirStatedCounts() {
    QFETCH(const int, code);
    QFETCH(const QString, change);
    const QString input = casePath(QTest::currentDataTag());
    const QJsonArray all = cli({"suggest", sessionOf(input, {}, code), "--json"}).array();
    QVERIFY(!all.isEmpty());
    VERIFY_CONTAINS(all[0]["pipeline"].toString(), change);
    QVERIFY(code != 0 || all[0]["copies"] == 0);
    for (const QJsonValue each : all) {
      const Finished real =
          run("mlir-opt-22", {input, "--pass-pipeline=" + each["pipeline"].toString()});
      const qsizetype clones = real.out.count("bufferization.clone");
      QCOMPARE(real.code, 0);
      QCOMPARE(each["copies"].toInt(), real.out.count("memref.copy") + clones);
      QCOMPARE(each["allocations"].toInt(), real.out.count("memref.alloc") + clones);
    }
  }

  void addedDeallocationFreesEachBufferAfterItsLastUse() {
    const QString session = sessionOf(written("two.mlir", R"(func.func private @use(memref<100xi8>)
func.func @f() {
  %a = memref.alloc() : memref<100xi8>
  call @use(%a) : (memref<100xi8>) -> ()
  %b = memref.alloc() : memref<100xi8>
  call @use(%b) : (memref<100xi8>) -> ()
  return
})"));
    VERIFY_CONTAINS(cli({"suggest", session}).out, "peak 200 B → 100 B; every buffer is freed");
  }

  void freeingMemoryIsNoRegression() {
    const QString input = written("two.mlir", R"(func.func private @use(memref<?xi8>)
func.func @f(%n: index) {
  %a = memref.alloc(%n) : memref<?xi8>
  call @use(%a) : (memref<?xi8>) -> ()
  scf.for %i = %n to %n step %n {
    %b = memref.alloc() : memref<100xi8>
    %c = memref.cast %b : memref<100xi8> to memref<?xi8>
    func.call @use(%c) : (memref<?xi8>) -> ()
  }
  return
})");
    const QString leaks = sessionOf(input, {"--cse"});
    const QString frees = sessionOf(input, {"--buffer-deallocation-pipeline"});
    QCOMPARE(cli({"compare", leaks, frees, "--fail-on-regression"}).code, 0);
    QCOMPARE(cli({"compare", frees, leaks, "--fail-on-regression"}).code, 5);
  }

  void copiesThatWereLoweredAreStillARegression() {
    const auto lowered = [](const QString &options) {
      return sessionOf(casePath("facts/gate-after-llvm"),
                       {"-p", "one-shot-bufferize{bufferize-function-boundaries" + options +
                                  "},convert-to-llvm"});
    };
    QCOMPARE(
        cli({"compare", lowered(""), lowered(" copy-before-write"), "--fail-on-regression"}).code,
        5);
  }

  void memoryAndReportMeanOneThingByAnOpsNumber() {
    const QString session = sessionOf(casePath("conflict"));
    const QString op =
        QString::number(cli({"why", session, "%t_copy_buf", "--json"}).object()["op"].toInt());
    VERIFY_CONTAINS(cli({"report", session}).out, "alloc %t_copy_buf (op " + op + " in");
    VERIFY_CONTAINS(cli({"memory", session}).out, "%t_copy_buf: 32 B, made by op " + op + ',');
  }

  void functionBoundariesAreSuggestedWhereTheirLackCostsACopy() {
    const QString session =
        sessionOf(casePath("facts/writable-without-boundaries"), {"--one-shot-bufferize"});
    VERIFY_CONTAINS(cli({"report", session}).out, "bufferize-function-boundaries is off");
    const QJsonValue best = cli({"suggest", session, "--json"}).array().at(0);
    VERIFY_CONTAINS(best["pipeline"].toString(), "bufferize-function-boundaries");
    QCOMPARE(best["copies"], 0);
  }
};

IRSCOPE_TEST(CostsTest)
#include "CostsTest.moc"
