#include "support/Driver.h"
#include "trace/Printer.h"

#include <QApplication>
#include <QMimeData>
#include <QToolButton>

using namespace irscope;
using namespace irscope::test;
using namespace irscope::views;

class MainWindowTest : public QObject {
  Q_OBJECT

private slots:
  void searchFilterAndPaletteFindThingsByName() {
    Driver driver(examplePath());
    driver.press("Ctrl+F");
    driver.type("memref.copy");
    driver.look("search");
    driver.press("Return");
    QCOMPARE(driver.selectedOpName(), "memref.copy");
    driver.press("Ctrl+K");
    driver.type("next hoi");
    driver.look("palette");
    driver.press("Return");
    VERIFY_CONTAINS(driver.headline(), "Hoist %tmp_buf");
    driver.press("Ctrl+L");
    driver.type("linalg.exp");
    QCOMPARE(driver.rowsOf("Steps").filter("exp").size(), 4);
    QCOMPARE(driver.rowsOf("Steps").size(), 6);
  }

  void theWindowNamesItsDesktopFile() {
    const Driver driver;
    QVERIFY(QFile::exists(
        testFile("../packaging/desktop/" + QApplication::desktopFileName() + ".desktop")));
  }

  void theWindowFitsASmallLaptop() {
    Driver driver(examplePath());
    driver.window.resize(1366, 768);
    driver.press("C");
    QCOMPARE(driver.window.size(), QSize(1366, 768));
    for (const QToolButton *button : driver.window.findChildren<QToolButton *>())
      QVERIFY2(!button->isVisible() || button->width() >= button->sizeHint().width(),
               qPrintable(button->text()));
  }

  void aDroppedModelIsSteppedSavedAndReopened() {
    const QString model =
        modelPath("resnet50").isEmpty() ? casePath("calls") : modelPath("resnet50");
    Driver driver;
    driver.look("start");
    QMimeData data;
    data.setUrls({QUrl::fromLocalFile(model)});
    QDragEnterEvent enter(QPoint(50, 300), Qt::CopyAction, &data, Qt::LeftButton, {});
    QDropEvent drop({50, 300}, Qt::CopyAction, &data, Qt::LeftButton, {});
    QApplication::sendEvent(&driver.window, &enter);
    QApplication::sendEvent(&driver.window, &drop);
    driver.settle();
    const StepIndex lowering = firstStep(driver.trace(), StepKind::Lower);
    driver.workspace.stepTo(lowering);
    driver.press("Right");
    driver.press("Left");
    QCOMPARE(driver.workspace.step(), lowering);
    driver.look("model-lowering");
    const QString headline = driver.headline();
    const std::string ir = printIr(driver.workspace.ir());

    driver.press("Ctrl+D");
    driver.workspace.toggle({BreakOn::Pass, "canonicalize"});
    driver.press("Ctrl+Shift+S");
    driver.chooseFile(scratch("saved.irscope"));
    const Driver colleague(scratch("saved.irscope"));
    QCOMPARE(colleague.headline(), headline);
    QVERIFY(printIr(colleague.workspace.ir()) == ir);
    QCOMPARE(colleague.workspace.annotations().breakpoints.size(), 1);
  }

  void aDroppedFileNeedNotBeNamedInUtf8() {
    const Path path = scratch("caf").toStdString() + "\xE9.mlir";
    client::writeFile(path, contentsOf(casePath("conflict")).toStdString());
    Driver driver;
    QMimeData data;
    data.setData("text/uri-list", "file://" + scratch("caf").toUtf8() + "%E9.mlir\r\n");
    QDragEnterEvent enter(QPoint(50, 300), Qt::CopyAction, &data, Qt::LeftButton, {});
    QDropEvent drop({50, 300}, Qt::CopyAction, &data, Qt::LeftButton, {});
    QApplication::sendEvent(&driver.window, &enter);
    QApplication::sendEvent(&driver.window, &drop);
    driver.settle();
    QVERIFY(driver.trace().stepCount() > 0);
    driver.press("Ctrl+2");
    driver.type("// mine ");
    driver.press("Ctrl+S");
    QVERIFY(client::readFile(path, 1).starts_with("// mine"));
  }

  void eachExampleOpensFromTheStartPage() {
    Driver driver;
    for (const char *title : {"A first look", "A matmul as loops", "A hoist that makes a race",
                              "Nothing, a cast or a copy"}) {
      driver.click(driver.find<QPushButton>(title));
      QVERIFY2(driver.workspace.recording().succeeded() && driver.trace().stepCount() > 0, title);
      driver.press("Ctrl+W");
    }
  }
};

IRSCOPE_TEST(MainWindowTest)
#include "MainWindowTest.moc"
