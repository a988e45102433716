#include "analysis/bufferization/Ledger.h"
#include "analysis/memory/Totals.h"
#include "support/InProcess.h"

using namespace irscope;
using namespace irscope::analysis;
using namespace irscope::test;

namespace {

QString countsAt(const Trace &trace, StepIndex step) {
  const Counts counts = countsOf(Snapshot(trace, step), sitesOf(trace));
  return QString("%1 copies, %2 allocations").arg(counts.copies).arg(counts.allocations);
}

QString countsOf(const Recording &recording) {
  return countsAt(recording.trace, recording.trace.stepCount());
}

constexpr auto kCopies = R"(func.func private @use(memref<8xf32>)
func.func @f(%m: memref<8xf32>, %s: memref<8xf32, strided<[2]>>, %d: memref<8xf64>) {
  %a = memref.alloc() : memref<8xf32>
  %b = memref.alloca() : memref<8xf32>
  memref.copy %m, %a : memref<8xf32> to memref<8xf32>
  memref.copy %s, %b : memref<8xf32, strided<[2]>> to memref<8xf32>
  linalg.copy ins(%a : memref<8xf32>) outs(%m : memref<8xf32>)
  linalg.copy ins(%b : memref<8xf32>) outs(%d : memref<8xf64>)
  %c = bufferization.clone %a : memref<8xf32> to memref<8xf32>
  call @use(%c) : (memref<8xf32>) -> ()
  return
})";

} // namespace

class AllocationSitesTest : public QObject {
  Q_OBJECT

private slots:
  void loweringKeepsTheCount_data() {
    QTest::addColumn<QString>("passes");
    QTest::newRow("nothing") << "builtin.module()";
    QTest::newRow("generalized") << "linalg-generalize-named-ops,convert-linalg-to-parallel-loops";
    QTest::newRow("affine") << "convert-linalg-to-affine-loops,func.func(affine-loop-unroll{unroll-"
                               "factor=2}),lower-affine";
    QTest::newRow("LLVM")
        << "convert-bufferization-to-memref,convert-linalg-to-loops,convert-scf-to-cf,"
           "convert-to-llvm,reconcile-unrealized-casts,canonicalize,cse";
  }
  void loweringKeepsTheCount() {
    QFETCH(const QString, passes);
    QCOMPARE(countsOf(recorded(kCopies, passes)), "4 copies, 3 allocations");
  }

  void gpuOpsCount() {
    QCOMPARE(countsOf(recordedCase("facts/gpu-alloc")), "2 copies, 1 allocations");
  }

  void whatAPassRemovesNoLongerCounts() {
    const Recording recording = recorded(R"(func.func @f(%m: memref<8xf32>, %x: f32) -> f32 {
  %a = memref.alloc() : memref<8xf32>
  %b = memref.alloca() : memref<f32>
  memref.store %x, %b[] : memref<f32>
  %y = memref.load %b[] : memref<f32>
  memref.copy %m, %m : memref<8xf32> to memref<8xf32>
  return %y : f32
})",
                                         "mem2reg,canonicalize");
    QCOMPARE(countsAt(recording.trace, 0), "1 copies, 2 allocations");
    QCOMPARE(countsOf(recording), "0 copies, 0 allocations");
  }

  void anInputOfPointersCountsItsLibraryCalls() {
    QCOMPARE(countsOf(recorded(R"(llvm.func @malloc(i64) -> !llvm.ptr
llvm.func @f(%from: !llvm.ptr, %n: i64) {
  %to = llvm.call @malloc(%n) : (i64) -> !llvm.ptr
  "llvm.intr.memcpy"(%to, %from, %n) <{isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i64) -> ()
  llvm.return
})")),
             "1 copies, 1 allocations");
  }

  void theLedgerAndTheTotalsAgree() {
    for (const QString &rest : {QString("cse"), QString("inline"), QString("convert-to-llvm")}) {
      const Trace trace = recordedCase("calls", kBufferize + (',' + rest)).trace;
      const std::vector<Entry> ledger = ledgerOf(trace);
      const Totals totals = totalsOf(lastOf(trace));
      QVERIFY(totals.allocations > 0);
      QCOMPARE(std::ranges::count_if(ledger, [](auto &e) { return e.survives && e.allocates(); }),
               totals.allocations);
      QCOMPARE(std::ranges::count_if(ledger, [](auto &e) { return e.survives && e.copies(); }),
               totals.copies);
    }
  }
};

IRSCOPE_TEST(AllocationSitesTest)
#include "AllocationSitesTest.moc"
