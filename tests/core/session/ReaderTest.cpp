#include "session/Reader.h"
#include "session/Batches.h"
#include "session/Codec.h"
#include "session/Writer.h"
#include "support/Support.h"
#include "trace/Printer.h"

using namespace irscope;
using namespace irscope::test;

namespace {

std::string savedSession() {
  return contentsOf(testFile("sessions/format-3.irscope")).toStdString();
}

QString errorOf(std::string_view bytes) {
  try {
    session::readSession(bytes);
    return {};
  } catch (const session::FormatError &error) {
    return error.what();
  }
}

/// A session with `count` steps that change nothing.
std::string longSession(size_t count) {
  std::string bytes;
  const Origin origin;
  session::Writer writer(origin, [&](std::string_view more) { bytes += more; });
  writer.add({.ops = {{}}});
  for (size_t index = 0; index < count; ++index)
    writer.add({.steps = {{}}});
  writer.finish({});
  return bytes;
}

} // namespace

class ReaderTest : public QObject {
  Q_OBJECT

private slots:
  void everyFormatOpensWhole_data() {
    QTest::addColumn<QString>("path");
    for (uint32_t version = 1; version <= session::kFormatVersion; ++version)
      QTest::addRow("%u", version) << testFile(QString("sessions/format-%1.irscope").arg(version));
  }
  void everyFormatOpensWhole() {
    const QFETCH(QString, path);
    const std::string bytes = contentsOf(path).toStdString();
    const size_t versionAt = session::fileHeader().size() - 4;
    QCOMPARE(QByteArray::number(bytes[versionAt]), QTest::currentDataTag());
    QCOMPARE(session::withAnnotations(bytes, {"Title"})[versionAt], bytes[versionAt]);
    const Recording recording = session::readSession(bytes);
    QCOMPARE(qt(printIr(Snapshot(recording.trace, recording.trace.stepCount()))),
             contentsOf(testFile("sessions/last.mlir")));
    QCOMPARE(cli({"steps", path, "--json"}).array().size(), 16);
    QCOMPARE(recording.origin.mlirVersion, "22.1.8");
    QCOMPARE(recording.annotations.notes.size(), 6);
    QCOMPARE(recording.annotations.notes[2].choices.size(), 2);
    const QJsonObject report = cli({"report", path, "--json"}).object();
    QCOMPARE(report["status"], "ok");
    QCOMPARE(report["inserted"][1]["cause"], "conflict");
    QCOMPARE(report["hoisting"][0]["cause"], "function-entry");
  }

  void aSavedSessionWithWeightsWideOpsAndSplitBlocksOpensWhole() {
    const QString path = testFile("sessions/format-3-large.irscope");
    const auto canonical = [](const QString &text) {
      return run("mlir-opt-22", {}, text.toUtf8()).out;
    };
    const Recording recording = session::readSession(contentsOf(path).toStdString());
    QVERIFY(!recording.trace.rows<RewiringRow>().empty());
    const QString expected =
        run("mlir-opt-22", {"--pass-pipeline=" + qt(recording.origin.pipeline)},
            QByteArray::fromStdString(recording.origin.input))
            .out;
    VERIFY_CONTAINS(expected, "dense<\"0x");
    QCOMPARE(canonical(cli({"show", path}).out), canonical(expected));
  }

  void aChunkHoldsAtMostTwoThousandSteps() {
    const std::string bytes = longSession(5000);
    session::ChunkScanner scanner;
    session::BatchDecoder decoder;
    while (const std::optional<session::Chunk> chunk = scanner.next(bytes))
      if (chunk->type == session::ChunkType::Rows || chunk->type == session::ChunkType::Steps) {
        decoder.add(session::RowChunk::decode(chunk->payload()));
        QVERIFY(decoder.take().steps.size() <= 2000);
      }
    QCOMPARE(session::readSession(bytes).trace.stepCount(), 5000);
  }

  void aCutOffSessionOpensUpToItsLastWholeChunk() {
    const std::string bytes = longSession(5000);
    StepIndex most = 0;
    for (size_t size = 0; size < bytes.size(); ++size) {
      if (!errorOf(bytes.substr(0, size)).isEmpty()) {
        QCOMPARE(most, 0);
        continue;
      }
      const Recording recording = session::readSession(bytes.substr(0, size));
      QVERIFY(!recording.outcome && recording.trace.stepCount() >= most);
      most = recording.trace.stepCount();
    }
    QCOMPARE(most, 5000);
    const QString cut = written("cut.irscope", QByteArray::fromStdString(bytes).chopped(1));
    VERIFY_CONTAINS(cli({"steps", cut}).error, "is cut off");
  }

  void noFlippedBitGivesAnotherIr() {
    const std::string whole = savedSession();
    const auto lastOf = [](const Recording &each) {
      return printIr(Snapshot(each.trace, each.trace.stepCount()));
    };
    const std::string expected = lastOf(session::readSession(whole));
    size_t refused = 0;
    for (size_t at = 0; at < whole.size(); ++at) {
      std::string bytes = whole;
      bytes[at] = static_cast<char>(bytes[at] ^ 1 << at % 8);
      if (errorOf(bytes).isEmpty())
        QCOMPARE(lastOf(session::readSession(bytes)), expected);
      else
        ++refused;
    }
    QVERIFY(refused > whole.size() * 9 / 10);
  }

  void damageUnderAChecksumIsOnlyEverAFormatError_data() { everyFormatOpensWhole_data(); }
  void damageUnderAChecksumIsOnlyEverAFormatError() {
    QFETCH(const QString, path);
    const std::string bytes = contentsOf(path).toStdString();
    using namespace session;
    int refused = 0;
    for (const Chunk &chunk : chunksOf(bytes)) {
      const std::string payload = chunk.payload();
      for (size_t at = 0; chunk.type == ChunkType::Steps && at < payload.size(); at += 5) {
        std::string damaged = payload;
        damaged[at] ^= 3;
        std::string file = bytes;
        file.replace(chunk.bytes.data() - bytes.data(), chunk.bytes.size(),
                     frameChunk(chunk.type, damaged));
        if (!errorOf(file).isEmpty())
          ++refused;
      }
    }
    QVERIFY(refused > 0);
  }

  void foreignAndNewerFilesAreNamed() {
    VERIFY_CONTAINS(errorOf("module {}"), "not an irscope session");
    VERIFY_CONTAINS(errorOf(""), "empty");
    std::string newer = savedSession();
    newer[session::fileHeader().size() - 4] = 99;
    VERIFY_CONTAINS(errorOf(newer), "format version 99, from a newer irscope");
  }

  void rowsThatPointAtNothingAreRefused() {
    const Batch batch{.ops = {{.location = StringId{7}}}};
    VERIFY_CONTAINS(errorOf(session::fileHeader() + session::BatchEncoder().encode(batch)),
                    "does not exist");
  }

  void whatCouldNotBeReadBackIsNotWritten() {
    std::string bytes;
    const Origin origin;
    session::Writer writer(origin, [&](std::string_view more) { bytes += more; });
    writer.add({.ops = {{}}});
    writer.flush();
    writer.add({.ops = {{.step = 1, .regionCount = 1U << 20}}, .steps = {{}}});
    QVERIFY(writer.finish({}).status == Status::Limit);
    const Recording recording = session::readSession(bytes);
    QCOMPARE(recording.trace.stepCount(), 0);
    VERIFY_CONTAINS(qt(recording.ending().message), "too many regions");
  }

  void aStepOfALaterKindIsAPassStep() {
    const Batch batch{.ops = {{}}, .steps = {{.kind = StepKind{99}}}};
    const Recording recording =
        session::readSession(session::fileHeader() + session::BatchEncoder().encode(batch));
    QVERIFY(recording.trace.step(1).kind == StepKind::Pass);
  }

  void unknownChunksAreSkippedAndKept() {
    const std::string future = session::frameChunk(session::ChunkType{99}, "an index");
    const std::string saved = session::withAnnotations(savedSession() + future, {"Title"});
    QVERIFY(saved.find(future) != std::string::npos);
    QCOMPARE(session::readSession(saved).annotations.title, "Title");
  }

  void laterAnnotationsReplaceEarlierOnes() {
    const Annotations notes{
        "Tour", {{1, OpId::Root, {}, "ledger", "A", "*b*"}}, {{BreakOn::Line, "", 3}}};
    QVERIFY(session::readSession(savedSession() + session::encode(notes)).annotations == notes);
  }
};

IRSCOPE_TEST(ReaderTest)
#include "ReaderTest.moc"
