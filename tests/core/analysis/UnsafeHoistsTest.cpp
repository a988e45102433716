#include "analysis/findings/UnsafeHoists.h"
#include "support/InProcess.h"

using namespace irscope;
using namespace irscope::analysis;
using namespace irscope::test;

namespace {

QStringList hazardsIn(const QByteArray &text, const QString &passes = kHoist) {
  constexpr std::array kHazards = {"parallel", "tasks", "freed", "stored", "carried"};
  const Trace trace = recorded(text, passes).trace;
  QStringList all;
  for (const UnsafeHoist &hoist : unsafeHoistsOf(trace))
    all << qt(lastOf(trace).symbol(hoist.function)) + ' ' +
               kHazards.at(static_cast<size_t>(hoist.hazard));
  return all;
}

QByteArray caseText(const QString &name) { return contentsOf(casePath(name)); }

} // namespace

class UnsafeHoistsTest : public QObject {
  Q_OBJECT

private slots:
  void eachHazardIsFound() {
    QCOMPARE(hazardsIn(caseText("hoisting")), QStringList("inside_affine_parallel parallel"));
    QCOMPARE(hazardsIn(caseText("hoist-past-dealloc")).filter("freed").size(), 1);
    QCOMPARE(hazardsIn(caseText("hoist-stored-buffer")).filter("stored").size(), 1);
    QCOMPARE(hazardsIn(caseText("facts/async-race")),
             QStringList({"made_in_task tasks", "used_in_task tasks"}));
  }

  void whatACalleeDoesCounts() {
    QCOMPARE(hazardsIn(caseText("facts/callee-store")), QStringList("f stored"));
    QCOMPARE(hazardsIn(caseText("facts/callee-store"), "cse"), QStringList());
    QCOMPARE(hazardsIn(caseText("unusual-leaks")), QStringList("callee_frees freed"));
  }

  void aLoopOfOneIterationSharesNothing() {
    QCOMPARE(hazardsIn(caseText("hoist-past-dealloc").replace("to %c3", "to %c1")), QStringList());
    QCOMPARE(hazardsIn(caseText("facts/one-trip-affine")), QStringList());
    QCOMPARE(hazardsIn(caseText("facts/one-trip-affine")
                           .replace("min(1,", "min(2,")
                           .replace("s + 1", "s + 2")),
             QStringList({"parallel parallel", "sequential freed"}));
  }

  void tasksThatTheLoopWaitsForDoNotRace() {
    const QByteArray add = "%rank = async.add_to_group %token, %group : !async.token";
    QCOMPARE(
        hazardsIn(caseText("facts/async-race").replace(add, "async.await %token : !async.token")),
        QStringList());
    QCOMPARE(hazardsIn(caseText("facts/async-race").replace(add, add + "\nasync.await_all %group")),
             QStringList());
  }

  void loweringALoopHoistsNothing() {
    QCOMPARE(hazardsIn(caseText("hoist-past-dealloc"), "convert-scf-to-cf,canonicalize"),
             QStringList());
    QCOMPARE(
        hazardsIn(caseText("hoisting"), "lower-affine,scf-forall-to-parallel,convert-scf-to-cf"),
        QStringList());
  }
};

IRSCOPE_TEST(UnsafeHoistsTest)
#include "UnsafeHoistsTest.moc"
