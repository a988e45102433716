#include "support/Support.h"
#include "trace/Printer.h"

#include <random>

using namespace irscope;
using namespace irscope::test;

namespace {

constexpr unsigned kSeed = 22;

} // namespace

class SnapshotTest : public QObject {
  Q_OBJECT

private slots:
  void anOpInsideItselfEndsEveryWalk() {
    const OpId op{2};
    Trace trace;
    trace.append({.ops = {{}, {.regionCount = 1}},
                  .places = {{0, op, BlockId{1}}},
                  .blockPlaces = {{0, BlockId{1}, op}},
                  .signatures = {{0, BlockId{1}}}});
    int visits = 0;
    Snapshot(trace, 0).walk(op, [&](OpId) { return ++visits > 0; });
    QCOMPARE(visits, 1);
    QCOMPARE(Snapshot(trace, 0).ancestors(op).size(), 1);
  }

  void laterStepsLeaveTheIrOfAnEarlierOneAsItWas() {
    const QStringList options{"--preset", "full"};
    const Recording whole = recordingOf(casePath("leak"), options);
    std::mt19937 random(kSeed);
    for (int round = 0; round < 8; ++round) {
      const StepIndex step = 1 + random() % (whole.trace.stepCount() - 1);
      const std::string reached = printIr(Snapshot(whole.trace, step));
      // A run that is stopped at this step has never seen a later one.
      const Recording played = recordingOf(
          casePath("leak"), options + QStringList{"--max-steps", QString::number(step)}, 3);
      QCOMPARE(played.trace.stepCount(), step);
      QCOMPARE(qt(reached), qt(printIr(Snapshot(played.trace, step))));
    }
  }
};

IRSCOPE_TEST(SnapshotTest)
#include "SnapshotTest.moc"
