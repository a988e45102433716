#include "client/TextFiles.h"
#include "support/Support.h"

#include <QStringEncoder>

using namespace irscope;
using namespace irscope::test;

namespace {

std::string inUtf16(const QString &text) {
  return QByteArray(
             QStringEncoder(QStringConverter::Utf16LE, QStringConverter::Flag::WriteBom)(text))
      .toStdString();
}

} // namespace

class TextFilesTest : public QObject {
  Q_OBJECT

private slots:
  void aSaveKeepsWhatTheFileHad_data() {
    QTest::addColumn<std::string>("file");
    QTest::addColumn<std::string>("saved");
    QTest::newRow("CRLF") << std::string("a\r\nb\r\nc") << std::string("a\r\nnew\r\nb\r\nc");
    QTest::newRow("CR") << std::string("a\rb\r") << std::string("a\rnew\rb\r");
    QTest::newRow("mixed") << std::string("a\nb\r\nc\r\n") << std::string("a\nnew\r\nb\r\nc\r\n");
    QTest::newRow("mark") << std::string("\ufeffa\nb\n") << std::string("\ufeffa\nnew\nb\n");
    QTest::newRow("UTF-16") << inUtf16("aß\r\nb\r\n") << inUtf16("aß\r\nnew\r\nb\r\n");
  }

  void aSaveKeepsWhatTheFileHad() {
    QFETCH(const std::string, file);
    QFETCH(const std::string, saved);
    std::string text = client::decodeText(file);
    QCOMPARE(client::encodeLike(file, text), file);
    QCOMPARE(client::encodeLike(file, text.insert(text.find('b'), "new\n")), saved);
  }

  void utf16WithNoMarkIsRefusedByName() {
    const QString path =
        written("bare.mlir", QByteArray::fromStdString(inUtf16("module {}").substr(2)));
    VERIFY_CONTAINS(cli({"record", path, "-o", scratch("bare.irscope")}).error,
                    "If it is UTF-16, save it with a byte-order mark");
  }
};

IRSCOPE_TEST(TextFilesTest)
#include "TextFilesTest.moc"
