#include "support/Driver.h"
#include "views/overview/ComparePanel.h"

#include <QCheckBox>
#include <QComboBox>
#include <QListWidget>
#include <QMenu>
#include <QPlainTextEdit>
#include <QToolButton>

using namespace irscope;
using namespace irscope::test;
using namespace irscope::views;

class DialogsTest : public QObject {
  Q_OBJECT

private slots:
  void theChooserAndTheFormChangeThePipeline() {
    Driver driver(casePath("gather"));
    QMenu *menu = driver.find<QToolButton>("pipeline chooser")->menu();
    menu->popup({});
    driver.click(menu, menu->actionGeometry(menu->actions().at(2)).center());
    VERIFY_CONTAINS(qt(driver.workspace.recording().origin.pipeline), "affine");

    driver.press("Ctrl+E");
    auto *editor = driver.find<QPlainTextEdit>("Pipeline");

    driver.press("Ctrl+End");
    driver.press("Left");
    driver.type(",symbol-dc");
    driver.press("Return");
    driver.find<QComboBox>("copy-before-write")->setEditText("true");
    driver.look("pipeline");
    driver.click(buttonOf(editor->window(), "Run"));
    const QString pipeline = qt(driver.workspace.recording().origin.pipeline);
    QVERIFY2(pipeline.endsWith(",symbol-dce)") && pipeline.contains(" copy-before-write}"),
             qPrintable(pipeline));
  }

  void theIrOfAStepIsANewInput() {
    Driver driver(casePath("conflict"));
    driver.press("C");
    driver.press("Ctrl+Shift+F");
    driver.find<QComboBox>("fork input")->setCurrentIndex(1);
    driver.clickInDialog("Fork");
    VERIFY_CONTAINS(qt(driver.find<ComparePanel>("compare")->other().recording().origin.input),
                    "%t_copy = bufferization.alloc_tensor");
  }

  void aNoteIsNotDiscardedUnasked() {
    Driver driver(casePath("conflict"));
    driver.press("Ctrl+N");
    driver.type("precious");
    driver.press("Esc");
    driver.clickInDialog("Cancel");
    driver.push("Save the note");
    QCOMPARE(driver.workspace.annotations().notes.at(0).text, "precious");
  }

  void aPassIsSwitchedOffMovedAndSwitchedOnAgain() {
    Driver driver;
    driver.window.project().request.origin.pipeline = "builtin.module(cse,sccp,canonicalize)";
    driver.open(casePath("conflict"));
    const auto run = [&] {
      driver.clickInDialog("Run");
      QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
      return qt(driver.workspace.recording().origin.pipeline);
    };
    driver.press("Ctrl+E");
    driver.find<QListWidget>("Passes")->item(1)->setCheckState(Qt::Unchecked);
    driver.clickInDialog("Down");
    driver.clickInDialog("Down");
    QCOMPARE(run(), "builtin.module(canonicalize,cse)");
    driver.press("Ctrl+E");
    driver.find<QListWidget>("Passes")->item(0)->setCheckState(Qt::Checked);
    QCOMPARE(run(), "builtin.module(sccp,canonicalize,cse)");
  }
};

IRSCOPE_TEST(DialogsTest)
#include "DialogsTest.moc"
