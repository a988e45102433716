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
    QTest::newRow("syntax") << QStringList{written("bad.mlir",
                                                   "func.func @f() {\n  %x = arith.addi\n}")}
                            << "bad.mlir:2:";
    QTest::newRow("missing") << QStringList{scratch("absent.mlir")} << "absent.mlir: No such file";
    QTest::newRow("folder") << QStringList{QDir::tempPath()} << "it is a folder";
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
    const QString output = written("precious.irscope", "what was here");
    const Finished refused = cli(QStringList{"record", "-o", output} + arguments);
    QCOMPARE(refused.code, 2);
    VERIFY_CONTAINS(refused.error, message);
    QCOMPARE(contentsOf(output), "what was here");
  }

  void aWriteThatFailsLeavesTheOldFile() {
    const QString output = written("precious.irscope", "what was here");
    const Finished full = run("sh", {"-c", R"(ulimit -f 1; exec "$@")", "sh", irscopePath(),
                                     "record", casePath("calls"), "-o", output});
    QCOMPARE(full.code, 2);
    VERIFY_CONTAINS(full.error, "cannot write");
    QCOMPARE(contentsOf(output), "what was here");
  }

  void aPipeIsWrittenToAndNotReplaced() {
    const QString script = "mkfifo $1; $0 record $2 -o $1 & $0 steps $1; wait; test -p $1";
    const Finished piped =
        run("sh", {"-c", script, irscopePath(), scratch("pipe"), casePath("conflict")});
    QCOMPARE(piped.code, 0);
    VERIFY_CONTAINS(piped.out, "Copy %t for tensor.insert");
  }
};

IRSCOPE_TEST(RecordTest)
#include "RecordTest.moc"
