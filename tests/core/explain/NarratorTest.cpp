#include "explain/playback/Narrator.h"
#include "support/Pictures.h"

#include <QRegularExpression>

using namespace irscope;
using namespace irscope::test;
using explain::Narrator;
using explain::Still;

class NarratorTest : public QObject {
  Q_OBJECT

  const Pictures pictures_;
  const Trace &trace_ = pictures_.trace;

  [[nodiscard]] QString textAfter(const Playback &run, const char *op, int time = 0) const {
    const Narrator narrator(trace_, run, nullptr);
    return qt(narrator.describe(narrator.at(pictures_.momentOf(run, op, time))));
  }

private slots:
  void aTensorStaysAsItWas() {
    const QString text = textAfter(pictures_.input("conflict"), "tensor.insert");
    VERIFY_CONTAINS(text, "tensors are values");
    VERIFY_CONTAINS(text, "%t (tensor): 1, 2, 3, 4\n%new (tensor): 1, 99, 3, 4");
  }

  void theCompiledProgramKeepsUpWithItsInput() {
    const Playback input = pictures_.input("conflict");
    const Playback run = pictures_.compiled("conflict");
    VERIFY_CONTAINS(textAfter(run, "memref.alloc"), "(new, 16 B): ?, ?, ?, ?");
    VERIFY_CONTAINS(textAfter(run, "memref.copy"), "copies 4 cells");
    VERIFY_CONTAINS(textAfter(run, "memref.store"), "[1], over the 2.");
    QCOMPARE(analysis::alignedMoments(trace_, run, input)[pictures_.momentOf(run, "memref.load")],
             pictures_.momentOf(input, "tensor.extract"));
    QVERIFY(Narrator(trace_, run, &input).at(kNever).isRight);
  }

  void anotherRoundingIsNoWrongResult() {
    Playback input = pictures_.input("constant");
    Playback run = pictures_.compiled("constant");
    const auto floats = [](const char *type, double first) {
      const auto number = [](double real) { return Number{Number::Kind::Single, 0, real}; };
      return Contents{type, {4}, 4, {number(first), number(5), number(6), number(7)}};
    };
    for (const auto &[type, error, isRight] :
         {std::tuple("4xf32", 1e-5, true), {"4xf32", 0.01, false}, {"4xbf16", 0.01, true}}) {
      input.results = {floats(type, 0)};
      run.results = {floats(type, error)};
      QCOMPARE(Narrator(trace_, run, &input).at(kNever).isRight, isRight);
    }
  }

  void withoutItsCopyTheReadGetsTheNewValue() {
    const Playback run = pictures_.compiled("conflict");
    const Playback whatIf = pictures_.whatIf(run);
    const Narrator narrator(trace_, whatIf, &run);
    const MomentIndex load = pictures_.momentOf(whatIf, "memref.load");
    QCOMPARE(narrator.firstTrouble(), std::optional(load));
    const Still still = narrator.at(load);
    QCOMPARE(still.scene.boxes.size(), 1);
    QVERIFY(still.wrongCells == decltype(still.wrongCells)({{0, 1}}));
    QCOMPARE(qt(still.verdict.text()),
             "memref.store has overwritten the 2 that memref.load should read.");
    VERIFY_CONTAINS(qt(narrator.at(kNever).verdict.text()), "99 instead of 2");
    QVERIFY(narrator.at(kNever, false).verdict.empty());
  }

  void withoutItsCopyAConstantIsWritten() {
    const Playback run = pictures_.compiled("constant");
    const Playback whatIf = pictures_.whatIf(run);
    QCOMPARE(whatIf.faults.at(0).kind, FaultKind::ReadOnly);
    QVERIFY(!Narrator(trace_, whatIf, &run).at(kNever).isRight);
  }

  void aViewMovesNothingAndACopyDoes() {
    const Playback run = pictures_.input("views");
    VERIFY_CONTAINS(textAfter(run, "memref.subview"),
                    "%column at offset 1, sizes [3], strides [2] (argument): 1, 2, 3, 4, 5, 6");
    VERIFY_CONTAINS(textAfter(run, "memref.cast"), "another type. Nothing moves.");
    VERIFY_CONTAINS(textAfter(run, "memref.copy"), "%dense (copy of %column): 2, 4, 6");
    VERIFY_CONTAINS(textAfter(run, "func.return"), "%dense (freed)\n%lost (never freed): ?, ?");
  }

  void aHoistOutOfThreadsMakesTwoOfThemCollide() {
    const Playback run = pictures_.compiled("threads");
    const Playback whatIf = pictures_.whatIf(run);
    QVERIFY(!Narrator(trace_, run, nullptr).firstTrouble());
    VERIFY_CONTAINS(textAfter(whatIf, "memref.store", 2), "A race: iterations 0 and 1");
    const Still last = Narrator(trace_, whatIf, &run).at(kNever);
    QVERIFY(last.collision && last.grid && !last.isRight);
    VERIFY_CONTAINS(qt(last.verdict.text()), "the same cell of %own");
  }

  void aLoweredNestSaysWhatEachIndexIs() {
    const Playback run = pictures_.compiled("nest");
    const Still still =
        Narrator(trace_, run, nullptr).at(pictures_.momentOf(run, "memref.store", 5));
    QCOMPARE(still.grid.value().points.size(), 6);
    QCOMPARE(still.grid.value().current, (analysis::Point{1, 2}));
    VERIFY_CONTAINS(textAfter(run, "memref.store", 5),
                    QRegularExpression("linalg.index 0 = %\\w+ = 1\nlinalg.index 1 = %\\w+ = 2"));
    const Playback input = pictures_.input("nest");
    QCOMPARE(
        analysis::alignedMoments(trace_, run, input)[pictures_.momentOf(run, "memref.store", 4)],
        pictures_.momentOf(input, "linalg.yield", 4));
    VERIFY_CONTAINS(textAfter(input, "linalg.yield", 4), "linalg.index 0 = 1\nlinalg.index 1 = 1");
  }
};

IRSCOPE_TEST(NarratorTest)
#include "NarratorTest.moc"
