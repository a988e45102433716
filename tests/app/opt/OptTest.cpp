#include "support/Support.h"

using namespace irscope;
using namespace irscope::test;

class OptTest : public QObject {
  Q_OBJECT

private slots:
  void itDoesWhatMlirOptDoes_data() {
    QTest::addColumn<QStringList>("flags");
    QTest::addColumn<QByteArray>("input");
    QTest::addColumn<QStringList>("statuses");
    const QByteArray twice =
        "func.func private @f(%a: i32) -> i32 {\n%x = arith.muli %a, %a : i32\n"
        "%y = arith.muli %a, %a : i32\nreturn %y : i32\n}\n";
    const QByteArray wrong = "// expected-error @+1 {{expects parent}}\nfunc.return\n";
    QTest::newRow("plain") << QStringList{"--cse"} << twice << QStringList{"ok"};
    QTest::newRow("parts") << QStringList{"--cse", "--split-input-file"}
                           << twice + "// -----\n" + twice << QStringList{"ok", "ok"};
    QTest::newRow("diagnostics") << QStringList{"--cse", "--split-input-file",
                                                "--verify-diagnostics"}
                                 << twice + "// -----\n" + wrong << QStringList{"ok"};
    QTest::newRow("no module") << QStringList{"--no-implicit-module", "--symbol-dce"} << twice
                               << QStringList{"failed"};
    QTest::newRow("reproducer") << QStringList{"--run-reproducer"}
                                << contentsOf(casePath("run-lines/run-reproducer"))
                                << QStringList{"ok"};
    QTest::newRow("no parse") << QStringList{"--cse"} << QByteArray("func.func") << QStringList();
  }
  void itDoesWhatMlirOptDoes() {
    QFETCH(QStringList, flags);
    QFETCH(QByteArray, input);
    QFETCH(QStringList, statuses);
    const QString stem = scratch(QTest::currentDataTag());
    const Finished theirs = run("mlir-opt-22", flags, input);
    const Finished ours = run(irscopePath() + "-opt",
                              flags + QStringList{"--irscope-session", stem + ".irscope"}, input);
    QCOMPARE(ours.code, theirs.code);
    QCOMPARE(ours.out, theirs.out);
    QCOMPARE(ours.error, theirs.error);
    QStringList found;
    for (const QString &path : {stem + ".irscope", stem + "-2.irscope"})
      if (QFile::exists(path))
        found << reportOf(path)["status"].toString();
    QCOMPARE(found, statuses);
  }

  void itsStepsAreThoseOfRecordAndKeepTheNames() {
    const QStringList flags{"--one-shot-bufferize=bufferize-function-boundaries"};
    const QString session = scratch("own.irscope");
    QCOMPARE(run(irscopePath() + "-opt",
                 flags + QStringList{casePath("gather"), "--irscope-session=" + session})
                 .code,
             0);
    const QString recorded = sessionOf(casePath("gather"), flags);
    QCOMPARE(cli({"steps", session}).out.count('\n'), cli({"steps", recorded}).out.count('\n'));
    QCOMPARE(cli({"show", session}).out, cli({"show", recorded}).out);
  }

  void itNeverReplacesWhatIsNoSession() {
    const QString other = written("other.txt", "mine");
    const Finished ours =
        run(irscopePath() + "-opt", {casePath("conflict"), "--cse", "--irscope-session", other});
    QCOMPARE(ours.code, 0);
    VERIFY_CONTAINS(ours.error, "is not a session");
    QCOMPARE(contentsOf(other), "mine");
  }
};

IRSCOPE_TEST(OptTest)
#include "OptTest.moc"
