#include "support/Driver.h"
#include "support/Pictures.h"
#include "views/picture/PictureView.h"

#include <QApplication>
#include <QLineEdit>
#include <QMenu>
#include <QToolButton>

using namespace irscope;
using namespace irscope::test;
using namespace irscope::views;

namespace {

QWidget *picturePanel(const Driver &driver) { return driver.find<QWidget>("picture"); }
PictureView &pictureView(const Driver &driver) {
  return *picturePanel(driver)->findChild<PictureView *>();
}
QString pictureText(const Driver &driver) {
  return pictureView(driver).focusProxy()->accessibleDescription();
}

void chooseInMenu(Driver &driver, const QString &entry) {
  QMenu *menu = driver.find<QToolButton>("picture Run")->menu();
  emit menu->aboutToShow();
  const QList<QAction *> actions = menu->actions();
  const auto found = std::ranges::find_if(
      actions, [&](const QAction *action) { return action->text().contains(entry); });
  if (found == actions.end())
    qFatal("the menu has no %s", qPrintable(entry));
  (*found)->trigger();
  driver.settle();
}

void runAtTheEnd(Driver &driver, const char *function) {
  driver.press("End");
  driver.press("Ctrl+7");
  chooseInMenu(driver, function);
}

} // namespace

class PicturePanelTest : public QObject {
  Q_OBJECT

private slots:
  void theTwoClocksAreApart() {
    Driver driver(casePath("conflict"));
    driver.press("Ctrl+7");
    VERIFY_CONTAINS(pictureText(driver), "Nothing has run yet");
    driver.press("Right");
    QCOMPARE(driver.workspace.step(), 0);
    VERIFY_CONTAINS(pictureText(driver), "tensor.insert makes");
    driver.press("Ctrl+1");
    driver.press("End");
    QCOMPARE(pictureView(driver).lanes().main->request.step, driver.trace().stepCount());
    VERIFY_CONTAINS(pictureText(driver), "memref.store writes");
    driver.press("[");
    VERIFY_CONTAINS(pictureText(driver), "memref.copy copies");
    driver.look("picture-panel");
  }

  void aWhatIfIsSavedAndShownWithNoWorker() {
    const QString saved = scratch("pictured.irscope");
    Driver driver(pictureSession());
    runAtTheEnd(driver, "@conflict");
    chooseInMenu(driver, "not copied");
    VERIFY_CONTAINS(pictureText(driver), "has overwritten the 2");
    driver.look("picture-what-if");
    driver.window.project().saveSession(client::pathOf(saved));

    qputenv("IRSCOPE_WORKER", scratch("no-evaluator").toUtf8());
    const auto restore = qScopeGuard([] { qunsetenv("IRSCOPE_WORKER"); });
    driver.open(saved);
    driver.workspace.stepTo(1);
    driver.settle();
    VERIFY_CONTAINS(labelOf(driver, "picture message"), "The session has pictures at");
    driver.workspace.stepTo(kNever);
    driver.settle();
    pictureView(driver).goTo(kNever);
    VERIFY_CONTAINS(pictureText(driver), "99 instead of 2");
  }

  void openingASessionRunsNothing() {
    Driver driver(casePath("conflict"));
    driver.press("Ctrl+7");
    QCOMPARE(driver.workspace.document()->playbacks.size(), 1);
    driver.open(pictureSession());
    QVERIFY(driver.workspace.document()->playbacks.empty());
    driver.click(buttonOf(picturePanel(driver), "Run the program"));
    VERIFY_CONTAINS(pictureText(driver), "@conflict begins");
  }

  void argumentsAreKeptUntilTheyFit() {
    Driver driver(pictureSession());
    runAtTheEnd(driver, "@conflict");
    chooseInMenu(driver, "Change the arguments");
    auto *field = QApplication::activeModalWidget()->findChild<QLineEdit *>();
    QCOMPARE(field->text(), "[1, 2, 3, 4]");
    field->setText("[5, 6, 7]");
    driver.clickInDialog("Run");
    VERIFY_CONTAINS(labelOf(driver, "arguments problem"), "has the sizes");
    driver.look("picture-arguments");
    field->setText("[5, 6, 7, 8]");
    driver.clickInDialog("Run");
    QVERIFY(!QApplication::activeModalWidget());
    VERIFY_CONTAINS(pictureText(driver), "(argument): 5, 6, 7, 8");
  }

  void theKeysMoveAWindowOverALargeBuffer() {
    Driver driver(pictureSession());
    runAtTheEnd(driver, "@large");
    driver.press("Right");
    driver.look("picture-large");
    driver.press("Return");
    QCOMPARE(pictureText(driver), "%m[50, 50] = 0.5");
    driver.press("Down");
    VERIFY_CONTAINS(pictureText(driver), "%m[51, 50] = ");
    driver.press("End");
    QCOMPARE(pictureText(driver), "%m[99, 99] was not kept for the picture");
    QCOMPARE(pictureView(driver).moment(), 1);
    driver.press("Esc");
    driver.press("Left");
    QCOMPARE(pictureView(driver).moment(), 0);
  }
};

IRSCOPE_TEST(PicturePanelTest)
#include "PicturePanelTest.moc"
