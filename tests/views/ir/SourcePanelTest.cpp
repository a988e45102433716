#include "support/Driver.h"
#include "views/ir/SourceEditor.h"

#include <QTextBlock>

using namespace irscope;
using namespace irscope::test;
using namespace irscope::views;

class SourcePanelTest : public QObject {
  Q_OBJECT

private slots:
  void bytecodeIsShownAsItsText_data() {
    QTest::addColumn<int>("length");
    QTest::newRow("small") << 3;
    QTest::newRow("large") << 6000;
  }
  void bytecodeIsShownAsItsText() {
    QFETCH(const int, length);
    const QString path = scratch("chain.mlirbc");
    QCOMPARE(run("mlir-opt-22", {chainOfInserts(length), "--emit-bytecode", "-o", path}).code, 0);
    Driver driver;
    driver.window.project().request.origin.pipeline = "cse";
    driver.open(path);
    driver.press("Ctrl+2");
    const auto *editor = driver.find<SourceEditor>("Source");
    QCOMPARE(editor->toPlainText().count("tensor.insert"), length);
    QVERIFY(editor->isReadOnly());
    QVERIFY(!driver.window.project().hasUnsavedSource());
    driver.look("bytecode");
  }

  void aScratchBufferIsTypedAndRunWithNoFile() {
    Driver driver;
    driver.click(buttonOf(&driver.window, "Type a program"));
    const Project &project = driver.window.project();
    QVERIFY(project.sourcePath().empty() && driver.trace().stepCount() > 0);
    driver.look("scratch");
    driver.press("Ctrl+End");
    driver.type("func.func private @typed()");
    driver.press("Ctrl+R");
    QCOMPARE(driver.workspace.ir().functions().size(), 2);
    driver.press("Ctrl+S");
    driver.chooseFile(scratch("kept.mlir"));
    VERIFY_CONTAINS(QString(contentsOf(scratch("kept.mlir"))), "@typed");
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

  void typingIndentsCompletesMarksErrorsAndRecords() {
    Driver driver(
        written("typed.mlir", "func.func @f(%value: i32) -> i32 {\n  return %value : i32\n}\n"));
    driver.press("Ctrl+2");
    const auto *editor = driver.find<SourceEditor>("Source");
    driver.press("Ctrl+Home");
    driver.press("End");
    driver.press("Return");
    driver.type("%s = arith.mului_e");
    driver.press("Return");
    QCOMPARE(editor->textCursor().block().text(), "  %s = arith.mului_extended");
    QVERIFY(driver.window.project().inputError() && driver.notices().isEmpty());
    driver.look("typing");
    for (int letter = 0; letter < 11; ++letter)
      QTest::keyClick(driver.window.focusWidget(), Qt::Key_Backspace);
    driver.type("i %va");
    driver.press("Return");
    driver.type(", %value : i32");
    QCOMPARE(editor->textCursor().block().text(), "  %s = arith.muli %value, %value : i32");
    QVERIFY(exists(opNamed({driver.trace(), 0}, "arith.muli")));
  }
};

IRSCOPE_TEST(SourcePanelTest)
#include "SourcePanelTest.moc"
