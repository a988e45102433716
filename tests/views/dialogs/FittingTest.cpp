#include "views/dialogs/Fitting.h"
#include "support/Driver.h"

#include <QDialog>
#include <QPlainTextEdit>

using namespace irscope;
using namespace irscope::test;
using namespace irscope::views;

class FittingTest : public QObject {
  Q_OBJECT

private slots:
  void aTallFormKeepsItsButtonsAndItsFocus() {
    Driver driver(casePath("conflict"));
    driver.press("Ctrl+E");
    auto *editor = driver.find<QPlainTextEdit>("Pipeline");
    auto &dialog = *qobject_cast<QDialog *>(editor->window());
    const QSize room(675, 352);
    QVERIFY(dialog.height() > room.height());
    fitInto(dialog, room);
    driver.settle();
    QCOMPARE(dialog.height(), room.height());
    QPushButton *run = buttonOf(&dialog, "Run");
    QCOMPARE(run->visibleRegion().boundingRect(), run->rect());
    driver.press("Ctrl+A");
    driver.type("cse ");
    driver.click(run);
    VERIFY_CONTAINS(qt(driver.workspace.recording().origin.pipeline), "cse");
  }
};

IRSCOPE_TEST(FittingTest)
#include "FittingTest.moc"
