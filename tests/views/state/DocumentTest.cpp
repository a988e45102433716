#include "session/Writer.h"
#include "support/Driver.h"

using namespace irscope;
using namespace irscope::test;

namespace {

constexpr StepIndex kStepsOfLongSession = 1'000'001;

/// A real input, and then steps that change nothing.
QString writeLongSession() {
  std::string bytes;
  const Origin origin{.inputName = "long.mlir", .input = "module {}"};
  session::Writer writer(origin, [&](std::string_view more) { bytes += more; });
  const std::string small =
      contentsOf(sessionOf(casePath("conflict"), {"-p", "builtin.module()"})).toStdString();
  session::BatchDecoder decoder;
  for (const session::Chunk &chunk : session::chunksOf(small))
    if (chunk.type == session::ChunkType::Rows || chunk.type == session::ChunkType::Steps)
      decoder.add(session::RowChunk::decode(chunk.payload()));
  writer.add(decoder.take());
  const Batch step{.steps = {{.kind = StepKind::Erase}}};
  for (StepIndex index = 0; index < kStepsOfLongSession; ++index)
    writer.add(step);
  writer.finish({});
  return written("long.irscope", QByteArray::fromStdString(bytes));
}

} // namespace

class DocumentTest : public QObject {
  Q_OBJECT

  QString path_;

private slots:
  void initTestCase() { path_ = writeLongSession(); }

  void aLongSessionIsReadWhenAStepIsTaken() {
    Driver driver(path_);
    QVERIFY(driver.trace().stepCount() <= session::kMaxStepsPerChunk);
    VERIFY_CONTAINS(driver.notices(), "Its 1000001 steps");
    const OpId selected = opNamed(driver.workspace.ir(), "func.return");
    driver.workspace.select(selected);
    driver.press("End");
    driver.settle();
    QCOMPARE(driver.workspace.step(), kStepsOfLongSession);
    QCOMPARE(driver.workspace.selectedOp(), selected);
    QVERIFY(driver.workspace.document()->isComplete && driver.notices().isEmpty());
  }

  void whatLooksAheadWaitsForAllSteps() {
    Driver driver(path_);
    driver.press("F5");
    driver.settle();
    QCOMPARE(driver.workspace.step(), kStepsOfLongSession);
  }

  void nothingIsLostBySavingBeforeItIsRead() {
    Driver driver(path_);
    views::Project &project = driver.window.project();
    driver.workspace.annotate([](Annotations &all) { all.notes.push_back({.text = "kept"}); });
    QVERIFY_THROWS_EXCEPTION(client::UserError,
                             project.saveSession(client::pathOf(scratch("saved"))));
    driver.settle();
    project.saveSession(client::pathOf(scratch("saved")));
    const Recording saved = session::readSession(contentsOf(scratch("saved")).toStdString());
    QCOMPARE(saved.trace.stepCount(), kStepsOfLongSession);
    QCOMPARE(saved.annotations.notes.at(0).text, "kept");
  }
};

IRSCOPE_TEST(DocumentTest)
#include "DocumentTest.moc"
