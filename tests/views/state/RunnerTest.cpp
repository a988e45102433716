#include "explain/stepping/Headline.h"
#include "support/Driver.h"
#include "views/graphs/GraphCanvas.h"
#include "views/ir/IrView.h"

#include <QFileInfo>

using namespace irscope;
using namespace irscope::test;
using namespace irscope::views;

class RunnerTest : public QObject {
  Q_OBJECT

private slots:
  void panelsKeepUpWhileStepsArrive() {
    const QString input = modelPath("deepseek-r1-decode");
    if (input.isEmpty())
      QSKIP("IRSCOPE_CORPUS does not name a corpus.");
    const QByteArray session = contentsOf(sessionOf(input));
    // It sends each twentieth of the session when its file appears.
    const FakeWorker worker(R"(cat >/dev/null
for piece in $(seq 0 19); do until [ -e "$0.$piece" ]; do sleep 0.01; done; cat "$0.$piece"; done)");
    const qsizetype size = session.size() / 20 + 1;
    Driver driver;
    driver.window.open(client::pathOf(input));
    std::set<StepIndex> totals;
    for (int piece = 0; piece < 20; ++piece) {
      written(QString("worker.sh.%1").arg(piece),
              FakeWorker::replyWith(session.mid(piece * size, size)));
      for (int repeat = 0; repeat < 12; ++repeat) {
        QTest::keyClick(&driver.window, Qt::Key_Right);
        QTest::qWait(4);
        totals.insert(driver.trace().stepCount());
        QCoreApplication::processEvents();
        if (driver.workspace.isOpen())
          VERIFY_CONTAINS(driver.headline(),
                          qt(explain::titleOf(driver.trace(), driver.workspace.step()).text()));
      }
      if (piece == 15) {
        QTRY_VERIFY(!driver.workspace.analyses().ledger.empty());
        driver.look("5-arriving");
      }
    }
    driver.settle();
    QVERIFY(totals.size() > 3);
    driver.press("Right");
    const StepIndex step = driver.workspace.step();
    QVERIFY(step > 0 && driver.workspace.recording().outcome);
    const OpId subject = driver.trace().step(step).subject;
    VERIFY_CONTAINS(labelOf(driver, "status"), QString("step %1 of").arg(step));
    QVERIFY(driver.find<ItemView>("Steps")->currentIndex().data().toString().contains(
        QString::number(step)));
    QVERIFY(driver.find<IrView>(kIr)->placeOf(subject));
    QVERIFY(nodeWhere(*driver.find<GraphCanvas>("Graph of the whole function"),
                      [](auto &node) { return node.layers == 28; }));
    driver.press("3");
    QVERIFY(nodeWhere(*driver.find<GraphCanvas>("Op graph"),
                      [&](auto &node) { return node.target == Target(subject); }));
    driver.look("5-arrived");
  }

  void theWindowOutlivesACrashAndACancel() {
    Driver driver(casePath("crash-in-bufferize"));
    VERIFY_CONTAINS(driver.headline(), "SIGSEGV");
    driver.look("crash");
    driver.window.open(client::pathOf(casePath("slow-analysis")));
    QTRY_VERIFY_WITH_TIMEOUT(driver.window.project().name() == "slow-analysis.mlir" &&
                                 driver.trace().stepCount() > 0,
                             60'000);
    driver.click(driver.find<QPushButton>("cancel"));
    VERIFY_CONTAINS(driver.headline(), "Cancelled");
    QVERIFY(driver.trace().stepCount() > 0);
  }

  void aRecordingThatEndsBeforeItsStepsIsAnError() {
    Driver driver(casePath("conflict"));
    const StepIndex steps = driver.trace().stepCount();
    const QByteArray session = contentsOf(sessionOf(casePath("conflict")));
    session::ChunkScanner scanner;
    QVERIFY(scanner.next({session.data(), static_cast<size_t>(session.size())}));
    const auto afterOrigin = static_cast<qsizetype>(scanner.consumed());
    const FakeWorker worker(R"(cat "$0.out"; sleep 0.1; kill -KILL $$)");
    for (const qsizetype size : {qsizetype{0}, qsizetype{5}, afterOrigin, afterOrigin + 20}) {
      written("worker.sh.out", FakeWorker::replyWith(session.left(size)));
      driver.press("Ctrl+R");
      VERIFY_CONTAINS(driver.notices(), "killed by signal 9");
      QCOMPARE(driver.trace().stepCount(), steps);
    }
  }

  void aCancelBeforeTheFirstStepIsAnswered() {
    Driver driver(casePath("conflict"));
    driver.window.commands().trigger("run.again");
    driver.window.commands().trigger("run.cancel");
    driver.settle();
    VERIFY_CONTAINS(driver.notices(), "cancelled");
  }
};

IRSCOPE_TEST(RunnerTest)
#include "RunnerTest.moc"
