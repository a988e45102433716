#include "support/Driver.h"
#include "support/Text.h"
#include "trace/Printer.h"
#include "views/ir/SourceEditor.h"

#include <QApplication>
#include <QMessageBox>
#include <sys/stat.h>

#include <QComboBox>
#include <QMenu>

using namespace irscope;
using namespace irscope::test;
using namespace irscope::views;

class ProjectTest : public QObject {
  Q_OBJECT

private slots:
  void aForkFromALargeStepIsPrintedOnAnotherThread() {
    Driver driver;
    Project &project = driver.window.project();
    project.request.origin.pipeline = "one-shot-bufferize{copy-before-write}";
    driver.open(chainOfInserts(2000));
    std::string forked;
    connect(&project, &Project::forkRequested, &project,
            [&](const client::RecordRequest &request) { forked = request.origin.input; });
    driver.press("C");
    const std::string asked = printIr(driver.workspace.ir());
    project.fork({.pipeline = "cse"}, Project::From::Step);
    QVERIFY(forked.empty());
    driver.press("End");
    QCOMPARE(forked, asked);
  }

  void twoWindowsKeepEachOthersNotes() {
    const QString path = written("both.irscope", contentsOf(sessionOf(casePath("conflict"))));
    Driver first(path);
    Driver second(path);
    const auto save = [&](Driver &driver, const std::function<void(Annotations &)> &edit) {
      driver.workspace.annotate(edit);
      driver.window.project().saveSession(client::pathOf(path));
      QStringList texts;
      for (const Note &note :
           session::readSession(contentsOf(path).toStdString()).annotations.notes)
        texts << qt(note.text);
      return texts.join(' ');
    };
    QCOMPARE(save(first, [](Annotations &all) { all.notes.push_back({.step = 1, .text = "one"}); }),
             "one");
    QCOMPARE(
        save(second, [](Annotations &all) { all.notes.push_back({.step = 2, .text = "two"}); }),
        "two one");
    QCOMPARE(second.workspace.annotations().notes.size(), 2);
    QCOMPARE(save(first, [](Annotations &all) { all.notes.clear(); }), "two");
  }

  void savingKeepsTheLineEnds() {
    const QByteArray text = contentsOf(casePath("conflict")).replace("\n", "\r\n");
    Driver driver(written("windows.mlir", text));
    Project &project = driver.window.project();
    project.setSource("// new\n" + project.source());
    project.saveSource(project.sourcePath());
    QCOMPARE(contentsOf(scratch("windows.mlir")), "// new\r\n" + text);
  }

  void aSessionsPipelineWritesNoFileUntilItIsTrusted() {
    const QString file = scratch("victim.txt");
    Driver driver(sessionOf(casePath("conflict"), {"-p", "snapshot-op-locations{filename=" + file +
                                                             "},one-shot-bufferize"}));
    for (const char *keys : {"Ctrl+T", "Ctrl+R"}) {
      written("victim.txt", "precious");
      driver.press(keys);
      VERIFY_CONTAINS(driver.notices(), "A pass tried to write a file");
      QCOMPARE(contentsOf(file), "precious");
    }
    driver.look("untrusted");
    driver.click(buttonOf(&driver.window, "Trust it and run again"));
    QVERIFY(driver.workspace.recording().succeeded() && contentsOf(file) != "precious");
    driver.open(sessionOf(casePath("conflict")));
    QVERIFY(!driver.workspace.worker.isTrusted);
  }

  void sourceShowsTheLineThatALocationNames() {
    Driver driver(testFile("cases/logs/unknown-dialect.log"));
    driver.workspace.select(opNamed(driver.workspace.ir(), "arith.maxnumf"));
    driver.press("Ctrl+2");
    QVERIFY(driver.find<QWidget>("located source")->isVisible());
    VERIFY_CONTAINS(driver.find<QWidget>("located source")->findChild<ElidedLabel *>()->text(),
                    "kernel.py, line 4");
    driver.look("located");
  }

  void movingTheReadFirstRemovesTheCopy() {
    Driver driver(written("conflict.mlir", contentsOf(casePath("conflict"))));
    const auto conflicts = [&] {
      return std::ranges::count(driver.workspace.analyses().ledger, analysis::Cause::Conflict,
                                [](const analysis::Entry &entry) { return entry.reason.cause; });
    };
    QCOMPARE(conflicts(), 2);
    driver.workspace.stepTo(firstStep(driver.trace(), StepKind::Bufferize, "tensor.extract"));
    driver.press("Ctrl+2");
    for (const char *key :
         {"Ctrl+Home", "Down", "Down", "Down", "Shift+Down", "Ctrl+X", "Up", "Ctrl+V"})
      driver.press(key);
    QVERIFY(driver.window.project().hasUnsavedSource());
    driver.press("Ctrl+R");
    QCOMPARE(conflicts(), 0);
    VERIFY_CONTAINS(driver.headline(), "Bufferize tensor.extract");
    QCOMPARE(contentsOf(scratch("conflict.mlir")), contentsOf(casePath("conflict")));
    driver.look("4-edited");
  }

  void aPipelineTypoIsNotBlamedOnTheSource() {
    Driver driver(casePath("gather"));
    driver.window.project().request.origin.pipeline = "builtin.module(cse,bogus)";
    driver.press("Ctrl+R");
    QVERIFY2(driver.notices().startsWith("The pipeline cannot be read: 'bogus' does not refer"),
             qPrintable(driver.notices()));
    QVERIFY(!driver.find<QWidget>("source")->isVisible());
  }

  void aLogOpensAtItsFirstDump() {
    const Driver driver(logOfOneDump());
    QCOMPARE(driver.workspace.step(), 1);
  }

  void aPassOfALogIsRecordedRewriteByRewrite() {
    const QString log = run("mlir-opt-22", {casePath("conflict"), "--cse",
                                            "--one-shot-bufferize=bufferize-function-boundaries",
                                            "--mlir-print-ir-after-all"})
                            .error;
    Driver driver(written("two.log", log.toUtf8()));
    driver.workspace.stepTo(2);
    driver.settle();
    driver.look("log");
    VERIFY_CONTAINS(driver.headline(), "inferred");
    buttonOf(&driver.window, "Record a pass rewrite by rewrite")
        ->menu()
        ->actions()
        .first()
        ->trigger();
    driver.settle();
    QVERIFY(firstStep(driver.trace(), StepKind::Analysis) > 0);
  }

  void aFolderListsItsRunsInOrder() {
    const QString folder = scratch("runs");
    QDir().mkpath(folder);
    QFile::copy(sessionOf(casePath("conflict"), {"--symbol-privatize"}),
                folder + "/1-conflict.irscope");
    QFile::copy(sessionOf(casePath("conflict"), {"--sccp"}), folder + "/2-conflict.irscope");
    Driver driver(folder);
    auto *chooser = driver.find<QComboBox>("run chooser");
    QCOMPARE(chooser->currentText(), "Run 1 of 2: conflict");
    QTest::keyClick(chooser, Qt::Key_Down);
    driver.settle();
    driver.look("runs");
    QCOMPARE(chooser->currentIndex(), 1);
    QCOMPARE(driver.workspace.recording().origin.pipeline, "builtin.module(sccp)");
    driver.open(casePath("conflict"));
    QVERIFY(!chooser->isVisible());
  }

  void olderSyntaxIsUpgradedInTheEditorOnly() {
    const QByteArray old = contentsOf(casePath("conflict")).replace("func.func", "func");
    Driver driver(written("old.mlir", old));
    driver.look("old-syntax");
    driver.click(buttonOf(&driver.window, "Upgrade it here"));
    QVERIFY(driver.trace().stepCount() > 0);
    QCOMPARE(contentsOf(scratch("old.mlir")), old);
  }

  void aDamagedSessionLeavesWhatWasOpen() {
    Driver driver(casePath("conflict"));
    QByteArray bytes = contentsOf(testFile("sessions/format-1.irscope"));
    bytes[bytes.size() / 2] = static_cast<char>(~bytes[bytes.size() / 2]);
    driver.open(written("damaged.irscope", bytes));
    VERIFY_CONTAINS(driver.notices(), "the session is damaged");
    QCOMPARE(driver.window.project().name(), "conflict.mlir");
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
    driver.click(buttonOf(&driver.window, "Record and check again"));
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
    driver.press("Ctrl+Z");
    QVERIFY(driver.window.project().source() == contentsOf(casePath("conflict")).toStdString());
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

  void savingDoesNotDropTheOpenThatAskedForIt() {
    const QString path = written("first.mlir", contentsOf(casePath("conflict")));
    Driver driver(path);
    driver.press("Ctrl+2");
    driver.type("// mine ");
    // Reading a pipe lasts until it is written to, which is after the save has been noticed.
    const Path pipe = client::pathOf(scratch("second.mlir"));
    QCOMPARE(mkfifo(pipe.c_str(), S_IRWXU), 0);
    driver.window.open(pipe);
    qobject_cast<QMessageBox *>(QApplication::activeModalWidget())
        ->button(QMessageBox::Save)
        ->click();
    // As a formatter or a sync tool would.
    written("first.mlir", contentsOf(path));
    QTest::qWait(500);
    client::writeFile(pipe, contentsOf(casePath("gather")).toStdString());
    driver.settle();
    QVERIFY(contentsOf(path).startsWith("// mine"));
    VERIFY_CONTAINS(qt(driver.workspace.recording().origin.input), "@lookup_rows");
  }

  void oneKeySavesTheNotesAndThePlace() {
    Driver driver(written("mine.mlir", contentsOf(casePath("conflict"))));
    driver.press("Ctrl+D");
    driver.press("Ctrl+S");
    driver.chooseFile(scratch("mine.irscope"));
    driver.press("C");
    driver.workspace.select(valueNamed(driver.trace(), "%t_copy"));
    driver.press("Ctrl+S");
    QVERIFY(!QApplication::activeModalWidget());
    const Driver later(scratch("mine.irscope"));
    QCOMPARE(later.workspace.step(), driver.workspace.step());
    QVERIFY(later.workspace.selection() == driver.workspace.selection());
    QCOMPARE(later.workspace.annotations().notes.size(), 1);
    QCOMPARE(later.window.windowTitle(), "mine.irscope – irscope");
  }

  void oneStackUndoesNotesThePipelineAndTheText() {
    Driver driver(written("undone.mlir", contentsOf(casePath("conflict"))));
    Project &project = driver.window.project();
    const auto state = [&] {
      return concat(driver.workspace.annotations().notes.size(), ' ',
                    driver.workspace.recording().origin.pipeline, ' ', project.source());
    };
    std::vector states{state()};
    driver.press("Ctrl+D");
    states.push_back(state());
    project.rerunWith("builtin.module(cse)", false);
    driver.settle();
    states.push_back(state());
    driver.press("Ctrl+2");
    driver.type("  ");
    states.push_back(state());
    for (const std::string &former : states | std::views::reverse | std::views::drop(1)) {
      driver.press("Ctrl+Z");
      QCOMPARE(state(), former);
    }
    for (const std::string &later : states | std::views::drop(1)) {
      driver.press("Ctrl+Shift+Z");
      QCOMPARE(state(), later);
    }
  }

  void aPipelineBelongsToItsFile() {
    Driver driver(casePath("conflict"));
    const auto pipeline = [&] { return driver.workspace.recording().origin.pipeline; };
    const std::string usual = pipeline();
    driver.window.project().rerunWith("builtin.module(cse)", false);
    driver.settle();
    driver.window.project().openLesson("hoisting");
    driver.settle();
    driver.open(casePath("gather"));
    QCOMPARE(pipeline(), usual);
    driver.open(casePath("conflict"));
    QCOMPARE(pipeline(), "builtin.module(cse)");
  }
};

IRSCOPE_TEST(ProjectTest)
#include "ProjectTest.moc"
