#include "analysis/provenance/Departure.h"
#include "support/Support.h"

using namespace irscope;
using namespace irscope::test;

namespace {

/// One-Shot Bufferize fails on this, unless it may allocate in loops.
Recording swapped(const QString &before, const QString &options, int code) {
  return recordingOf(
      casePath("loop-swaps-buffers"),
      {"-p", before + ",one-shot-bufferize{bufferize-function-boundaries " + options + "}"}, code);
}

} // namespace

class DepartureTest : public QObject {
  Q_OBJECT

private slots:
  void whatAFailedPassLeftIsNotCompared() {
    const Recording first = swapped("cse", "", 1);
    const Recording second = swapped("cse", "print-conflicts test-analysis-only", 1);
    QVERIFY(first.trace.forms().size() != second.trace.forms().size());
    QVERIFY(!analysis::departureOf(first, second));
  }

  void aPassThatFailsOnlyOnceDeparts() {
    const Recording fails = swapped("cse", "", 1);
    const Recording passes = swapped("cse", "allow-return-allocs-from-loops", 0);
    QCOMPARE(analysis::departureOf(fails, passes).value_or(""), "one-shot-bufferize");
    QCOMPARE(analysis::departureOf(passes, fails).value_or(""), "one-shot-bufferize");
  }
};

IRSCOPE_TEST(DepartureTest)
#include "DepartureTest.moc"
