#include "input/SourceText.h"
#include "support/Support.h"

#include <QStringEncoder>

#include <QRegularExpression>

using namespace irscope;
using namespace irscope::test;

namespace {

QByteArray encoded(const QString &text, QStringConverter::Encoding encoding) {
  return QStringEncoder(encoding, QStringConverter::Flag::WriteBom)(text);
}

} // namespace

class SourceTextTest : public QObject {
  Q_OBJECT

private slots:
  void everyWayOfSavingGivesTheSameReport_data() {
    const QString text =
        "// Größe 𝑥\n" + contentsOf(casePath("conflict")).split('\n').mid(1).join('\n');
    QTest::addColumn<QByteArray>("bytes");
    QTest::newRow("byte order mark") << encoded(text, QStringConverter::Utf8);
    QTest::newRow("CRLF") << QString(text).replace('\n', "\r\n").toUtf8();
    QTest::newRow("CR") << QString(text).replace('\n', '\r').toUtf8();
    QTest::newRow("UTF-16 LE") << encoded(text, QStringConverter::Utf16LE);
    QTest::newRow("UTF-16 BE") << encoded(text, QStringConverter::Utf16BE);

    QTest::newRow("colour codes")
        << QString(text).replace("return", "\x1b[1;31mreturn\x1b[0m").toUtf8();
    QTest::newRow("Latin-1") << text.toLatin1();
    QTest::newRow("no final newline") << text.trimmed().toUtf8();
  }
  void everyWayOfSavingGivesTheSameReport() {
    QFETCH(const QByteArray, bytes);
    const auto reasonsOf = [](const QString &path) {
      QStringList lines = cli({"report", sessionOf(path)}).out.split('\n').filter(" on line ");
      // The order of steps depends on addresses, and so on the size of the file.
      lines.replaceInStrings(QRegularExpression("step \\d+"), "step");
      lines.sort();
      return lines << resultOf(path);
    };
    static const QStringList clean = reasonsOf(casePath("conflict"));
    QCOMPARE(reasonsOf(written("my modèle 1.mlir", bytes)), clean);
  }

  void utf16WithNoMarkIsRefusedByName() {
    const QByteArray bytes =
        encoded(contentsOf(casePath("conflict")), QStringConverter::Utf16LE).mid(2);
    const Finished done = cli({"record", written("unmarked.mlir", bytes), "-o", scratch("x")});
    QCOMPARE(done.code, 2);
    VERIFY_CONTAINS(done.error, "If it is UTF-16, save it with a byte-order mark");
  }

  void aPartKeepsItsLineNumbers() {
    const QString path = written("parts.mlir", "func.func private @read_after_write()\n// -----\n" +
                                                   contentsOf(casePath("conflict")));
    VERIFY_CONTAINS(cli({"report", sessionOf(path, {"--split", "2"})}).out,
                    "tensor.insert on line 5");
    VERIFY_CONTAINS(cli({"record", path, "-o", scratch("x")}).error, "2 parts");
    VERIFY_CONTAINS(cli({"record", path, "-o", scratch("x"), "--split", "3"}).error,
                    "there is no part 3");
  }

  void aFileSplitsWhereMlirOptSplitsIt_data() {
    QTest::addColumn<QByteArray>("marker");
    QTest::newRow("comment after") << QByteArray("\n// ----- // The second part.\n");
    QTest::newRow("indented") << QByteArray("\n  // -----  \n");
    QTest::newRow("after code") << QByteArray(" // -----\n");
    QTest::newRow("before code") << QByteArray("\n// ----- ");
  }
  void aFileSplitsWhereMlirOptSplitsIt() {
    QFETCH(const QByteArray, marker);
    const QString path =
        written("split.mlir", "func.func private @f(i1)" + marker + "func.func private @f(i2)\n");
    QCOMPARE(run("mlir-opt-22", {path, "--split-input-file"}).code, 0);
    const QString second = resultOf(path, {"--split", "2", "--cse"});
    QVERIFY2(second.contains("@f(i2)") && !second.contains("i1"), qPrintable(second));
  }

  void aRulerDoesNotSplit() {
    QCOMPARE(input::partsOf("// ----------\nmodule {}\n// ----- Helpers -----\n").size(), 1);
  }
};

IRSCOPE_TEST(SourceTextTest)
#include "SourceTextTest.moc"
