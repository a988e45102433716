// What the user wrote or chose in the window is not lost.

#include "support/Driver.h"
#include "views/ir/SourceEditor.h"
#include "views/panels/ComparePanel.h"

#include <QApplication>
#include <QClipboard>
#include <QMessageBox>
#include <QPushButton>

using namespace irscope;
using namespace irscope::test;
using namespace irscope::views;

namespace {

QStringList titlesOf(const Driver &driver) {
  QStringList titles;
  for (const Note &note : driver.workspace.annotations().notes)
    titles << qt(note.title);
  return titles;
}

void bookmark(Driver &driver, const char *title) {
  Note note = driver.workspace.noteHere();
  note.title = title;
  driver.workspace.annotate([&](Annotations &all) { all.notes.push_back(note); });
}

void fork(Driver &driver, const char *pipeline) {
  driver.window.project().fork({.pipeline = pipeline}, Project::From::Run);
  driver.settle();
}

} // namespace

class Keeping : public QObject {
  Q_OBJECT

private slots:
  void notesAndWatchpointsOutliveOtherPipelines() {
    Driver driver(casePath("conflict"));
    Project &project = driver.window.project();
    driver.press("C");
    driver.workspace.select(valueNamed(driver.trace(), "%t_copy"));
    driver.press("Ctrl+D");
    const Note note = driver.workspace.annotations().notes.at(0);
    const Breakpoint watch{BreakOn::ValueChange, "", raw(valueNamed(driver.trace(), "%old"))};
    driver.workspace.toggle(watch);

    const std::string pipeline =
        std::exchange(project.request.origin.pipeline, "builtin.module(cse)");
    driver.press("Ctrl+R");
    QCOMPARE(driver.workspace.annotations().notes.at(0).step, 0);
    project.request.origin.pipeline = pipeline;
    driver.press("Ctrl+R");
    QVERIFY(driver.workspace.annotations().notes == std::vector{note});
    QVERIFY(driver.workspace.annotations().breakpoints == std::vector{watch});
  }

  void aNoteIsNotDiscardedUnasked() {
    Driver driver(casePath("conflict"));
    driver.press("Ctrl+N");
    driver.type("precious");
    driver.press("Esc");
    driver.clickInDialog("Cancel");
    driver.clickInDialog("Save");
    QCOMPARE(driver.workspace.annotations().notes.at(0).text, "precious");
  }

  void aBadEditKeepsTheRunAndIsNotLostSilently() {
    const QString path = written("edited.mlir", contentsOf(casePath("conflict")));
    Driver driver(path);
    const StepIndex steps = driver.trace().stepCount();
    driver.press("Ctrl+2");
    driver.type("oops ");
    driver.press("Ctrl+R");
    VERIFY_CONTAINS(driver.notices(), "edited.mlir:1:1: error");
    QCOMPARE(driver.trace().stepCount(), steps);
    driver.look("refusal");

    driver.window.close();
    auto *question = qobject_cast<QMessageBox *>(QApplication::activeModalWidget());
    QVERIFY(question && driver.window.isVisible());
    driver.click(question->button(QMessageBox::Save));
    QVERIFY(contentsOf(path).startsWith("oops ") && !driver.window.isVisible());
  }

  void aChangeOnDiskIsOffered() {
    Driver driver(written("watched.mlir", contentsOf(casePath("conflict"))));
    written("watched.mlir", contentsOf(casePath("gather")));
    QTRY_VERIFY(driver.notices().contains("has changed on disk"));
    driver.click(buttonOf(&driver.window, "Reload"));
    VERIFY_CONTAINS(qt(driver.workspace.recording().origin.input), "@lookup_rows");
  }

  void savingAsksBeforeItDropsAChangeOnDisk() {
    const QString path = written("shared.mlir", contentsOf(casePath("conflict")));
    Driver driver(path);
    driver.press("Ctrl+2");
    driver.type("// mine ");
    written("shared.mlir", "// theirs");
    driver.press("Ctrl+S");
    QCOMPARE(contentsOf(path), "// theirs");
    driver.clickInDialog("Overwrite");
    QVERIFY(contentsOf(path).startsWith("// mine"));
    driver.find<SourceEditor>("Source")->undo();
    QVERIFY(driver.window.project().source() == contentsOf(casePath("conflict")).toStdString());
  }

  void notesOutliveARerunOfALogAndOfALesson() {
    Driver driver(logOfOneDump());
    bookmark(driver, "on a log");
    driver.press("Ctrl+R");
    QCOMPARE(titlesOf(driver), QStringList("on a log"));

    Project &project = driver.window.project();
    project.openLesson("conflict");
    driver.settle();
    const QStringList stops = titlesOf(driver);
    bookmark(driver, "mine");
    driver.press("Ctrl+R");
    QCOMPARE(titlesOf(driver), stops + QStringList("mine"));
    project.solveExercise();
    driver.settle();
    QCOMPARE(titlesOf(driver), QStringList("mine"));
  }

  void notesOfBothRunsOutliveKeepB() {
    Driver driver(casePath("conflict"));
    bookmark(driver, "on A");
    fork(driver, "cse");
    driver.click(driver.find<QToolButton>("compare Keep"));
    bookmark(driver, "on B");
    driver.click(driver.find<QToolButton>("compare Keep"));
    QCOMPARE(titlesOf(driver), QStringList({"on A", "on B"}));
  }

  void aNoteOnARunThatNeverFinishedIsKept() {
    Driver driver(casePath("conflict"));
    Project &project = driver.window.project();
    bookmark(driver, "first");
    const std::string source = project.source();
    project.setSource(contentsOf(casePath("slow-analysis")).toStdString());
    const std::shared_ptr<Document> first = driver.workspace.document();
    project.rerun();
    QTRY_VERIFY_WITH_TIMEOUT(driver.workspace.document() != first, 60'000);
    bookmark(driver, "meanwhile");
    project.setSource(source);
    driver.press("Ctrl+R");
    QCOMPARE(titlesOf(driver), QStringList({"first", "meanwhile"}));
  }

  void aNoteFinishedAfterItsRunHasGoneMovesToTheNewOne() {
    Driver driver(casePath("conflict"));
    driver.press("End");
    driver.press("Ctrl+N");
    driver.type("late");
    driver.window.project().rerunWith("cse", false);
    driver.settle();
    driver.clickInDialog("Save");
    const Note &note = driver.workspace.annotations().notes.at(0);
    QCOMPARE(note.text, "late");
    QCOMPARE(note.step, driver.trace().stepCount());
  }

  void aForkOfAPartThatIsGoneIsRefused() {
    Driver driver(written("parts.mlir", "// -----\n" + contentsOf(casePath("conflict"))));
    Project &project = driver.window.project();
    project.selection.part = 2;
    driver.press("Ctrl+R");
    project.setSource("");
    driver.press("Ctrl+Shift+F");
    driver.clickInDialog("Fork");
    VERIFY_CONTAINS(driver.notices(), "there is no part 2");
  }

  void editingChangesOnlyWhatWasTyped() {
    const QByteArray text = "// caf\xE9\n" + contentsOf(casePath("conflict"));
    Driver driver(written("latin.mlir", text));
    driver.press("Ctrl+2");
    driver.press("Ctrl+Home");
    driver.press("Shift+Return");
    driver.press("Ctrl+S");
    QCOMPARE(contentsOf(scratch("latin.mlir")), '\n' + text);
  }

  void anExportDoesNotCancelTheOneBefore() {
    Driver driver(casePath("conflict"));
    driver.press("Ctrl+Shift+E");
    driver.enterFile(scratch("slides.pdf"));
    driver.window.command("Export the report…")->trigger();
    driver.chooseFile(scratch("report.md"));
    QVERIFY(contentsOf(scratch("slides.pdf")).startsWith("%PDF"));
    QVERIFY(contentsOf(scratch("report.md")).startsWith("# conflict"));
  }

  void theHiddenGraphIsExportedAtThisStep() {
    Driver driver(casePath("conflict"));
    fork(driver, "cse");
    driver.press("End");
    QVERIFY(!driver.find<QWidget>("graph")->isVisible());
    driver.press("Ctrl+Shift+G");
    driver.chooseFile(scratch("graph.dot"));
    VERIFY_CONTAINS(contentsOf(scratch("graph.dot")), "memref.");
  }

  void selectedTextOutlivesAResizeAndIsCopiedFromItsOwnView() {
    Driver driver(casePath("conflict"));
    fork(driver, "symbol-privatize");
    driver.press("End");
    const auto views = driver.find<ComparePanel>("compare")->findChildren<QAbstractScrollArea *>();
    views.at(1)->setFocus();
    driver.press("Ctrl+A");
    driver.window.resize(driver.window.size() - QSize(40, 40));
    driver.settle();
    driver.press("Ctrl+C");
    VERIFY_CONTAINS(QApplication::clipboard()->text(), "func.func private @read_after_write");
  }
};

QTEST_MAIN(Keeping)
#include "Keeping.moc"
