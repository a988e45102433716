#include "session/Reader.h"
#include "support/Support.h"

#include <random>

using namespace irscope;
using namespace irscope::test;

namespace {

constexpr int kWeightBytes = 300'000;

QByteArray noise(size_t size, unsigned seed = 1) {
  std::mt19937 random(seed);
  QByteArray bytes(static_cast<qsizetype>(size), '\0');
  std::ranges::generate(bytes, [&] { return static_cast<char>(random()); });
  return bytes;
}

QByteArray withWeight(const QByteArray &value, const QByteArray &after = {}) {
  return QByteArray("func.func @f(%i: index) -> i8 {\n%w = arith.constant " + value +
                    " : tensor<$xi8>\n%v = tensor.extract %w[%i] : tensor<$xi8>\n"
                    "return %v : i8\n}\n")
             .replace('$', QByteArray::number(kWeightBytes)) +
         after;
}

QByteArray denseInput() { return withWeight("dense<\"0x" + noise(kWeightBytes).toHex() + "\">"); }

QString bytecodeOf(const QByteArray &text) {
  const QString path = scratch("weights.mlirbc");
  run("mlir-opt-22", {"--emit-bytecode", "-o", path}, text);
  return path;
}

} // namespace

class BlobStoreTest : public QObject {
  Q_OBJECT

private slots:
  void anyBytesComeBackAsTheyWere() {
    std::mt19937 random(7);
    std::string bytes;
    while (bytes.size() < 5 << 20) {
      const QByteArray part = noise(random() % 3000, random());
      const std::array forms{part, part.toHex(), part.toHex().toUpper(),
                             part.toHex(random() % 2 ? 'G' : '`')};
      bytes += forms.at(random() % forms.size()).toStdString();
    }
    session::BlobStoreReader reader;
    session::BlobStoreWriter writer;
    const auto keep = [&](std::string_view chunk) {
      reader.add([copy = std::string(chunk)] { return copy; });
    };
    writer.append("first", keep);
    const session::Extent whole = writer.append(bytes, keep);
    for (int round = 0; round < 20; ++round) {
      const size_t start = round ? random() % bytes.size() : 0;
      const size_t size = round ? random() % (bytes.size() - start) : bytes.size();
      std::string text;
      reader.read({whole.offset + start, size}, text);
      QVERIFY(text == bytes.substr(start, size));
    }
    std::string text;
    QVERIFY_THROWS_EXCEPTION(session::FormatError,
                             reader.read({whole.offset + 1, whole.size}, text));
    QVERIFY_THROWS_EXCEPTION(session::FormatError, reader.read({0, 6}, text));
  }

  void aWeightIsStoredOnce_data() {
    QTest::addColumn<QByteArray>("text");
    QTest::addColumn<bool>("isBytecode");
    const QByteArray digits = noise(kWeightBytes).toHex();
    const QByteArray resource =
        withWeight("dense_resource<w>",
                   "{-# dialect_resources: { builtin: { w: \"0x04000000" + digits + "\" } } #-}");
    QTest::newRow("lower case") << denseInput() << false;
    QTest::newRow("upper case") << withWeight("dense<\"0x" + digits.toUpper() + "\">") << false;
    QTest::newRow("resource") << resource << false;
    QTest::newRow("dense bytecode") << denseInput() << true;
    QTest::newRow("resource bytecode") << resource << true;
    QTest::newRow("generic form")
        << "func.func @f() -> tensor<300000xi8> {\n%w = \"tosa.const\"() <{values = dense<\"0x" +
               digits +
               "\"> : tensor<300000xi8>}> : () -> tensor<300000xi8>\n"
               "return %w : tensor<300000xi8>\n}"
        << false;
  }
  void aWeightIsStoredOnce() {
    const QFETCH(QByteArray, text);
    const QFETCH(bool, isBytecode);
    const QString input = isBytecode ? bytecodeOf(text) : written("weights.mlir", text);
    const QString session =
        sessionOf(input, {"--audit", "-p", "one-shot-bufferize{allow-unknown-ops}"});
    const QByteArray bytes = contentsOf(session);
    QVERIFY(bytes.size() < kWeightBytes * 21 / 20);
    QVERIFY(cli({"show", session}).out.contains(noise(kWeightBytes).toHex().toUpper()));
    QVERIFY(session::readSession(bytes.toStdString()).origin.input ==
            contentsOf(input).toStdString());
  }

  void aWeightThatIsNotInTheInputIsAddedOnce() {
    QByteArrayList numbers;
    for (const char byte : noise(kWeightBytes))
      numbers << QByteArray::number(static_cast<int8_t>(byte));
    const QString session =
        sessionOf(written("decimal.mlir", withWeight("dense<[" + numbers.join(',') + "]>")));
    QVERIFY(cli({"show", session}).out.contains(noise(kWeightBytes).toHex().toUpper()));
    // One piece for the input, and one for the weight as a constant and as a global.
    QCOMPARE(std::ranges::count(session::chunksOf(contentsOf(session).toStdString()),
                                session::ChunkType::Piece, &session::Chunk::type),
             2);
  }

  void weightsAreReadOnlyByWhatPrintsThem() {
    QByteArray bytes = contentsOf(sessionOf(written("weights.mlir", denseInput())));
    bytes[bytes.size() / 2] = static_cast<char>(bytes[bytes.size() / 2] ^ 1);
    const QString damaged = written("damaged.irscope", bytes);
    QCOMPARE(cli({"report", damaged}).code, 0);
    const Finished shown = cli({"show", damaged});
    QCOMPARE(shown.code, 2);
    VERIFY_CONTAINS(shown.error, "is damaged");
  }

  void theStoreDoesNotCountTowardsTheLimitOnASession() {
    const QString input = written("long.mlir", "// " + noise(2 << 20).toHex() + "\nmodule {}");
    QCOMPARE(cli({"record", input, "-o", scratch("long"), "--max-input-mb", "1"}).code, 2);
    const QString session = sessionOf(input);
    QVERIFY(contentsOf(session).size() > 1 << 20);
    QCOMPARE(cli({"report", session, "--max-input-mb", "1"}).code, 0);
  }
};

IRSCOPE_TEST(BlobStoreTest)
#include "BlobStoreTest.moc"
