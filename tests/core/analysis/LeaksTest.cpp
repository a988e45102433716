#include "analysis/findings/Leaks.h"
#include "support/InProcess.h"

using namespace irscope;
using namespace irscope::analysis;
using namespace irscope::test;

namespace {

QStringList leaksIn(const Recording &recording) {
  constexpr std::array kHow = {"never", "only the last", "sometimes"};
  const Snapshot ir = lastOf(recording.trace);
  QStringList all;
  for (const Leak &leak : leaksOf(ir))
    all << qt(ir.symbol(leak.function)) + ' ' + qt(ir.trace().valueName(leak.value)) + ' ' +
               kHow.at(static_cast<size_t>(leak.freed));
  return all;
}

} // namespace

class LeaksTest : public QObject {
  Q_OBJECT

private slots:
  void frees_data() {
    QTest::addColumn<QString>("body");
    QTest::addColumn<QString>("expected");
    const auto row = [](const char *name, const QString &body, const QString &expected) {
      QTest::newRow(name) << body << expected;
    };
    row("none", "", "f %m never");
    row("plain", "FREE", "");
    row("in one branch", "scf.if %p { FREE }", "f %m sometimes");
    row("in both branches", "scf.if %p { FREE } else { FREE }", "");
    row("in one of two nested", "scf.if %p { scf.if %q { FREE } } else { FREE }", "f %m sometimes");
    row("under opposite conditions",
        "%not = arith.xori %p, %true : i1 scf.if %p { FREE } scf.if %not { FREE }", "");
    row("under opposite comparisons",
        "%lt = arith.cmpi slt, %i, %j : index %ge = arith.cmpi sge, %i, %j : index scf.if %lt { "
        "FREE } scf.if %ge { FREE }",
        "");
    row("under related comparisons",
        "%lt = arith.cmpi slt, %i, %j : index %eq = arith.cmpi eq, %i, %j : index %gt = arith.cmpi "
        "sgt, %i, %j : index scf.if %lt { FREE } scf.if %eq { FREE } scf.if %gt { FREE }",
        "");
    row("under a constant", "scf.if %true { FREE }", "");
    row("in an affine.if", "affine.if affine_set<()[s] : (s >= 0)>()[%i] { FREE }",
        "f %m sometimes");
    row("in some cases", "scf.index_switch %i case 1 { FREE scf.yield } default { scf.yield }",
        "f %m sometimes");
    row("in one block", "cf.cond_br %p, ^a, ^b ^a: FREE cf.br ^b ^b:", "f %m sometimes");
    row("in both blocks", "cf.cond_br %p, ^a, ^b ^a: FREE cf.br ^c ^b: FREE cf.br ^c ^c:", "");
    row("by a conditional dealloc", "bufferization.dealloc (%m : !t) if (%p)", "f %m sometimes");
    row("by a callee", "call @free(%m) : (!t) -> ()", "");
    row("by a callee that is told to", "call @freeIf(%m, %true) : (!t, i1) -> ()", "");
    row("by a callee that may be told to", "call @freeIf(%m, %p) : (!t, i1) -> ()",
        "f %m sometimes");
    row("stored by a callee", "call @keep(%m, %table) : (!t, memref<!t>) -> ()", "");
    row("the other of two",
        "%n = memref.alloc() : !t %s = arith.select %p, %m, %n : !t memref.dealloc %n : !t",
        "f %m never");
    row("as the result of a task",
        "%t, %v = async.execute -> !async.value<!t> { async.yield %m : !t } %r = async.await %v : "
        "!async.value<!t> memref.dealloc %r : !t",
        "");
    row("given to an unknown op", "\"my.op\"(%m) : (!t) -> ()", "");
  }
  void frees() {
    QFETCH(QString, body);
    QFETCH(const QString, expected);
    const QString text = R"(!t = memref<4xf32>
func.func @free(%m: !t) { FREE return }
func.func @freeIf(%m: !t, %p: i1) { scf.if %p { FREE } return }
func.func @keep(%m: !t, %table: memref<!t>) { memref.store %m, %table[] : memref<!t> return }
func.func @f(%p: i1, %q: i1, %i: index, %j: index, %table: memref<!t>) {
  %true = arith.constant true
  %m = memref.alloc() : !t
)" + body + "\nreturn }";
    QCOMPARE(leaksIn(recorded(QString(text).replace("FREE", "memref.dealloc %m : !t\n").toUtf8()))
                 .join(", "),
             expected);
  }

  void aFreeInTheFirstIterationAloneIsALeak() {
    for (const char *passes : {"cse", "convert-scf-to-cf,convert-to-llvm"})
      QCOMPARE(leaksIn(recordedCase("facts/leak-under-if", passes)), QStringList("f %b sometimes"));
  }

  void aTransposedBufferIsReturnedAndFreed() {
    QCOMPARE(leaksIn(recordedCase("facts/transpose-leak")), QStringList());
  }

  void loopsOfEveryKindLeak() {
    QCOMPARE(leaksIn(recordedCase("unusual-leaks")).filter("callee_frees"), QStringList());
    QStringList functions;
    for (const QString &leak : leaksIn(recordedCase("unusual-leaks", kHoist)))
      functions << leak.section(' ', 0, 0);
    functions.sort();
    QCOMPARE(functions, QStringList({"cfloop", "last", "omp"}));
  }
};

IRSCOPE_TEST(LeaksTest)
#include "LeaksTest.moc"
