#include "support/Driver.h"
#include "views/ir/SourceEditor.h"
#include "views/state/Suggester.h"

#include <QAbstractButton>
#include <QLabel>

using namespace irscope;
using namespace irscope::test;
using namespace irscope::views;

namespace {

/// Opens a copy of the case, whose schedule can be written.
QString openUnfusedFill(Driver &driver) {
  const QString schedule =
      written("fill.schedule.mlir", contentsOf(casePath("repairs/unfused-fill.schedule")));
  driver.window.project().request.origin.pipeline =
      ("builtin.module(transform-preload-library{transform-library-paths=" + schedule +
       "},transform-interpreter,canonicalize,cse,one-shot-bufferize{bufferize-function-boundaries},"
       "canonicalize,cse,canonicalize)")
          .toStdString();
  driver.open(written("fill.mlir", contentsOf(casePath("repairs/unfused-fill"))));
  return schedule;
}

} // namespace

class SchedulePaneTest : public QObject {
  Q_OBJECT

private slots:
  void aScheduleIsEditedRunUndoneAndSaved() {
    Driver driver;
    const QString path = openUnfusedFill(driver);
    driver.workspace.stepTo(4);
    emit driver.workspace.panelRequested("source");
    driver.settle();
    auto *editor = driver.find<SourceEditor>("The schedule");
    QVERIFY(editor->isVisible());
    driver.look("schedule");
    QVERIFY(editor->find("[4, 4]", QTextDocument::FindBackward));
    editor->insertPlainText("[8, 8]");
    driver.settle();
    Project &project = driver.window.project();
    VERIFY_CONTAINS(qt(driver.workspace.recording().origin.schedules.at(0).text), "[8, 8]");
    QVERIFY(project.hasUnsavedSource() && !contentsOf(path).contains("[8, 8]"));

    project.undoStack.undo();
    driver.settle();
    QVERIFY(!project.hasUnsavedSource());
    project.undoStack.redo();
    driver.settle();
    VERIFY_CONTAINS(editor->toPlainText(), "[8, 8]");
    driver.press("Ctrl+S");
    QVERIFY(!project.hasUnsavedSource() && contentsOf(path).contains("[8, 8]"));
  }

  void aScheduleThatChangedOnDiskIsNotOverwritten() {
    Driver driver;
    const QString path = openUnfusedFill(driver);
    Project &project = driver.window.project();
    project.setSchedule(path.toStdString(), "// mine");
    written("fill.schedule.mlir", "// theirs");
    QVERIFY_THROWS_EXCEPTION(client::UserError, project.saveSource(project.sourcePath()));
    QCOMPARE(contentsOf(path), "// theirs");
  }

  void theOverviewTimesTheResultAndAppliesASchedule() {
    Driver driver;
    openUnfusedFill(driver);
    emit driver.workspace.panelRequested("overview");
    driver.settle();
    driver.click(driver.find<QAbstractButton>("run-time Time"));
    VERIFY_CONTAINS(driver.rowsOf("Run time").join('\n'),
                    QRegularExpression("A call of layer takes[^$]*linalg.matmul"));
    driver.push("Find and test fixes");
    driver.look("run-time");
    Suggester &suggester = *driver.window.project().suggester;
    driver.push("See change");
    driver.clickInDialog("Time it");
    VERIFY_CONTAINS(driver.find<QLabel>("timing")->text(), "for the original");
    driver.look("timed-change");
    driver.clickInDialog("Apply");
    QVERIFY(suggester.formerRun() && driver.workspace.recording().succeeded());
    QCOMPARE(driver.workspace.analyses().counts.copies, 0);
  }
};

IRSCOPE_TEST(SchedulePaneTest)
#include "SchedulePaneTest.moc"
