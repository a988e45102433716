#include "support/Driver.h"

#include <QToolButton>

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

} // namespace

class CarryoverTest : public QObject {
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

  void notesOutliveARerunOfALogAndOfALesson() {
    Driver driver(logOfOneDump());
    bookmark(driver, "on a log");
    driver.press("Ctrl+R");
    QCOMPARE(titlesOf(driver), QStringList("on a log"));

    Project &project = driver.window.project();
    project.openLesson("conflict");
    driver.settle();
    const QStringList stops = titlesOf(driver);
    driver.press("Ctrl+Alt+L");
    bookmark(driver, "mine");
    driver.press("Ctrl+R");
    QCOMPARE(titlesOf(driver), stops + QStringList("mine"));
    project.runAnswer(project.source() + "// edited\n", project.request.origin.pipeline);
    driver.settle();
    QCOMPARE(titlesOf(driver), QStringList("mine"));
  }

  void notesOfBothRunsOutliveKeepB() {
    Driver driver(casePath("conflict"));
    bookmark(driver, "on A");
    forkWith(driver, "cse");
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
    driver.push("Save the note");
    const Note &note = driver.workspace.annotations().notes.at(0);
    QCOMPARE(note.text, "late");
    QCOMPARE(note.step, driver.trace().stepCount());
  }
};

IRSCOPE_TEST(CarryoverTest)
#include "CarryoverTest.moc"
