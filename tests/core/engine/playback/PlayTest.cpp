#include "playback/Play.h"
#include "analysis/playback/Scene.h"
#include "analysis/playback/WhatIfs.h"
#include "explain/playback/Narrator.h"
#include "host/Registry.h"
#include "support/InProcess.h"

#include <QDir>

using namespace irscope;
using namespace irscope::test;

namespace {

constexpr auto kIdentity = R"(func.func @f(%t: tensor<2x?xf32>, %n: i8) -> (tensor<2x?xf32>, i8) {
  return %t, %n : tensor<2x?xf32>, i8
})";

Playback played(const Recording &recording, const PlayRequest &request) {
  return interpreter::play(recording, request, {host::stockRegistry(), {}});
}

/// The results, or why there are none.
QString resultsOf(const Recording &recording, const PlayRequest &request) {
  try {
    const Playback run = played(recording, request);
    QStringList results;
    for (const Contents &result : run.results)
      results << qt(toText(result));
    return run.returned ? results.join("; ") : qt(run.message);
  } catch (const interpreter::BadRequest &refusal) {
    return refusal.what();
  }
}

} // namespace

class PlayTest : public QObject {
  Q_OBJECT

private slots:
  void argumentsAreListsOrElseSmallNumbers() {
    const Recording recording = recorded(kIdentity);
    QCOMPARE(resultsOf(recording, {.arguments = {"[[1], [2.5]]", "-3"}}), "[1, 2.5]; -3");
    const Playback run = played(recording, {.arguments = {"", "7"}});
    QCOMPARE(run.arguments.at(0).text, "[[1, 2, 3, 4], [5, 6, 7, 8]]");
    QCOMPARE(run.arguments.at(1).text, "7");
  }

  void aBadArgumentIsNamedWithItsFault() {
    const Recording recording = recorded(kIdentity);
    for (const auto &[text, fault] : {std::pair("[[1], [2, 3]]", "not all alike"),
                                      {"[[1], [2]", "closing bracket"},
                                      {"[[1], [2], [3]]", "has the sizes"},
                                      {"[[1], [x]]", "'x'"},
                                      {"5", "needs a list"}}) {
      const QString refusal = resultsOf(recording, {.arguments = {text}});
      VERIFY_CONTAINS(refusal, "argument 0 of @f");
      VERIFY_CONTAINS(refusal, fault);
    }
    VERIFY_CONTAINS(resultsOf(recording, {.arguments = {"", "1000"}}), "argument 1 of @f");
    VERIFY_CONTAINS(resultsOf(recording, {.arguments = {"", "", "1"}}), "takes 2 arguments");
  }

  void followingARunChangesNothing_data() {
    QTest::addColumn<QString>("name");
    for (const QString &name : QDir(testFile("programs")).entryList({"*.mlir"}))
      QTest::newRow(qPrintable(name)) << name;
  }
  void followingARunChangesNothing() {
    QFETCH(const QString, name);
    const Recording recording = recorded(contentsOf(testFile("programs/" + name)));
    const Playback run = played(recording, {});
    const RunResult unfollowed = interpreter::runStep(recording, {host::stockRegistry(), {}});
    QCOMPARE(qt(run.message), "");
    QVERIFY(!run.printed.empty());
    QCOMPARE(qt(run.printed), qt(unfollowed.printed));
    const explain::Narrator narrator(recording.trace, run, &run);
    for (MomentIndex moment = 0; moment < run.moments.size(); moment += 1 + moment / 40)
      QVERIFY(!narrator.at(moment).caption.empty());
    QVERIFY(!narrator.firstTrouble());
  }

  void aNamedOpHasAMomentForEachIteration() {
    const Recording recording = recorded(R"(func.func @f(%a: tensor<2x2xi32>) -> tensor<2x2xi32> {
      %r = linalg.matmul ins(%a, %a : tensor<2x2xi32>, tensor<2x2xi32>)
                         outs(%a : tensor<2x2xi32>) -> tensor<2x2xi32>
      return %r : tensor<2x2xi32>
    })");
    const Playback run = played(recording, {});
    QCOMPARE(run.moments.size(), 3 + 2 * 2 * 2);
    const explain::Narrator narrator(recording.trace, run, nullptr);
    VERIFY_CONTAINS(qt(narrator.describe(narrator.at(9))),
                    "%a (tensor): 1, 2, 3, 4\n%r (tensor): 8, 12, 18, 26");
  }

  void aLongLoopIsCutShortAndStillComputed() {
    const Recording recording = recorded(R"(func.func @f() -> index {
      %m = memref.alloca() : memref<index>
      affine.for %i = 0 to 5000 { memref.store %i, %m[] : memref<index> }
      %last = memref.load %m[] : memref<index>
      return %last : index
    })");
    const Playback run = played(recording, {});
    QCOMPARE(toText(run.results.at(0)), "4999");
    QVERIFY(run.moments.size() < 1100);
    QCOMPARE(analysis::valueAt(run, 0, 0, run.moments.size() - 1)->integer, 4999);
  }

  void aLargeBufferKeepsTheCellsAroundWhatIsTouched() {
    const Playback run = played(recordedCase("picture"), {.entry = "large"});
    QCOMPARE(analysis::valueAt(run, 0, 5050, 1)->real, 0.5);
    QVERIFY(analysis::valueAt(run, 0, 4949, 1));
    QVERIFY(run.values.size() < 300);
  }

  void aFaultIsTheLastMoment() {
    const Recording recording = recorded(R"(func.func @f() -> i32 {
      %m = memref.alloc() : memref<i32>
      memref.dealloc %m : memref<i32>
      %x = memref.load %m[] : memref<i32>
      return %x : i32
    })");
    const Playback run = played(recording, {});
    QCOMPARE(run.faults.at(0).kind, FaultKind::UseAfterFree);
    QCOMPARE(recording.trace.opName(run.moments.back().op), "memref.load");
    QCOMPARE(run.stores.at(0).freed, 2);
  }

  void everyKindOfCountedLoopHasItsIterations() {
    for (const char *loop :
         {"affine.for %i = 1 to 3", "affine.parallel (%i) = (1) to (3)",
          "scf.for %i = %c1 to %c3 step %c1", "scf.parallel (%i) = (%c1) to (%c3) step (%c1)",
          "scf.forall (%i) = (1) to (3) step (1)"}) {
      const QByteArray head(loop);
      const Recording recording = recorded(R"(func.func @f(%m: memref<index>) {
        %c1 = arith.constant 1 : index
        %c3 = arith.constant 3 : index
        )" + head + " { memref.store %i, %m[] : memref<index> } return }");
      const Playback run = played(recording, {});
      const explain::Still still = explain::Narrator(recording.trace, run, nullptr).at(4);
      QCOMPARE(still.grid.value().axes.at(0).values, (std::vector<int64_t>{1, 2}));
      VERIFY_CONTAINS(qt(still.caption.text()),
                      head.contains(".for ") ? "writes 2" : "iterations 1 and 2");
    }
  }

  void aSizeThatChangesCannotBeHoisted() {
    const Recording recording = recorded(R"(func.func @f() {
      affine.for %i = 1 to 3 { %m = memref.alloc(%i) : memref<?xi32> }
      return
    })");
    const WhatIf hoist = analysis::whatIfsOf(recording.trace, played(recording, {})).at(0);
    VERIFY_CONTAINS(resultsOf(recording, {.whatIf = hoist}), "only known inside each iteration");
  }
};

IRSCOPE_TEST(PlayTest)
#include "PlayTest.moc"
