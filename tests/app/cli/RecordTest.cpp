#include "support/Support.h"

#include <QDir>

using namespace irscope;
using namespace irscope::test;

class RecordTest : public QObject {
  Q_OBJECT

private slots:
  void aPastedMlirOptCommandWorks() {
    const Recording recording = recordingOf(
        casePath("conflict"),
        {"-one-shot-bufferize=bufferize-function-boundaries", "--mlir-print-ir-after-all",
         "-buffer-hoisting", "--verify-diagnostics", "--mlir-elide-elementsattrs-if-larger", "4"});
    QCOMPARE(recording.origin.pipeline, "builtin.module(one-shot-bufferize{bufferize-function-"
                                        "boundaries},func.func(buffer-hoisting))");
  }

  void unregisteredOpsNeedTheirFlag() {
    const QString path =
        written("foreign.mlir",
                R"(%r = "my.op"() ({ "my.end"() : () -> () }) {a = "<b>"} : () -> !my.type)");
    QCOMPARE(cli({"record", path, "-o", scratch("x")}).code, 2);
    VERIFY_CONTAINS(cli({"show", sessionOf(path, {"--allow-unregistered-dialect", "--audit"})}).out,
                    "%r = \"my.op\"()");
  }

  void badUsageWritesNothing_data() {
    QTest::addColumn<QStringList>("arguments");
    QTest::addColumn<QString>("message");
    const QString good = casePath("conflict");
    QDir().mkpath(scratch("empty"));
    QTest::newRow("syntax") << QStringList{written("bad.mlir",
                                                   "func.func @f() {\n  %x = arith.addi\n}")}
                            << "bad.mlir:2:";
    QTest::newRow("missing") << QStringList{scratch("absent.mlir")} << "absent.mlir: No such file";
    QTest::newRow("folder") << QStringList{scratch("empty")} << "it is a folder";
    QTest::newRow("session") << QStringList{testFile("sessions/format-1.irscope")}
                             << "is a session already";
    QTest::newRow("pass") << QStringList{good, "-p", "builtin.module(no-such-pass)"}
                          << "no-such-pass";
    QTest::newRow("flag") << QStringList{good, "--no-such-flag"} << "no-such-flag";
    QTest::newRow("option") << QStringList{good, "--cse=wrong=1"} << "wrong";
    QTest::newRow("timeout") << QStringList{good, "--timeout", "soon"} << "--timeout";
    QTest::newRow("no number") << QStringList{good, "--timeout", "nan"} << "--timeout";
    QTest::newRow("plugin") << QStringList{good, "--load-dialect-plugin=absent.so"}
                            << "absent.so does not load";
    QTest::newRow("size") << QStringList{written("big.mlir", QByteArray(3 << 20, ' ')),
                                         "--max-input-mb", "2"}
                          << "--max-input-mb";
    QTest::newRow("nesting") << QStringList{written("deep.mlir",
                                                    QByteArray("module {").repeated(100'000) +
                                                        QByteArray(100'000, '}'))}
                             << "--max-nesting";
  }
  void badUsageWritesNothing() {
    QFETCH(const QStringList, arguments);
    QFETCH(const QString, message);
    const QString output = written("precious.irscope", oldSession());
    const Finished refused = cli(QStringList{"record", "-o", output} + arguments);
    QCOMPARE(refused.code, 2);
    VERIFY_CONTAINS(refused.error, message);
    QCOMPARE(contentsOf(output), oldSession());
  }

  void aWriteThatFailsLeavesTheOldFile() {
    const QString output = written("precious.irscope", oldSession());
    const Finished full = run("sh", {"-c", R"(ulimit -f 1; exec "$@")", "sh", irscopePath(),
                                     "record", casePath("calls"), "-o", output});
    QCOMPARE(full.code, 2);
    VERIFY_CONTAINS(full.error, "cannot write");
    QCOMPARE(contentsOf(output), oldSession());
  }

  void aPipeIsWrittenToAndNotReplaced() {
    const QString script = "mkfifo $1; $0 record $2 -o $1 & $0 steps $1; wait; test -p $1";
    const Finished piped =
        run("sh", {"-c", script, irscopePath(), scratch("pipe"), casePath("conflict")});
    QCOMPARE(piped.code, 0);
    VERIFY_CONTAINS(piped.out, "Copy %t for tensor.insert");
  }

  void onlyASessionOrAnEmptyFileIsReplaced() {
    const QString text = written("out.mlir", "// mine");
    const Finished refused = cli({"record", casePath("conflict"), "-o", text});
    QCOMPARE(refused.code, 2);
    VERIFY_CONTAINS(refused.error, "is not a session");
    QCOMPARE(cli({"lessons", "--check", "conflict", "-o", text}).code, 2);
    QCOMPARE(contentsOf(text), "// mine");
    for (const QByteArray &bytes : {QByteArray(), oldSession()}) {
      QCOMPARE(cli({"record", casePath("gather"), "-o", written("out", bytes)}).code, 0);
      VERIFY_CONTAINS(cli({"show", scratch("out")}).out, "@lookup_rows");
    }
  }

  void aFullDiskIsNamed() {
    const QString session = sessionOf(casePath("conflict"));
    for (const QString command :
         {"record $2 -o /dev/full", "record $2 -o - >/dev/full", "show $1 >/dev/full",
          "report $1 --json >/dev/full", "export $1 --format html -o /dev/full"}) {
      const Finished full =
          run("sh", {"-c", "$0 " + command, irscopePath(), session, casePath("conflict")});
      QCOMPARE(full.code, 2);
      VERIFY_CONTAINS(full.error, "No space left on device");
    }
  }

  void fileNamesNeedNotBeUtf8() {
    const QString script = R"(set -e; n=$1$(printf '\351\377'); cp $2 $n.mlir
$0 record $n.mlir -o $n.irscope; $0 report $n.irscope --json; $0 graph $n.irscope -o $n.svg
$0 export $n.irscope -o $n.html; $0 $n.mlir --screenshot $n.png
test -s $n.svg -a -s $n.html -a -s $n.png)";
    const Finished done =
        run("sh", {"-c", script, irscopePath(), scratch("name"), casePath("conflict")});
    QVERIFY2(done.code == 0, qPrintable(done.error));
    QCOMPARE(done.object()["status"], "ok");
  }
};

IRSCOPE_TEST(RecordTest)
#include "RecordTest.moc"
