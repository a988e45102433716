#include "views/lesson/LessonPage.h"
#include "support/Driver.h"
#include "views/ir/IrView.h"
#include "views/ir/SourceEditor.h"
#include "views/picture/PictureView.h"
#include "views/widgets/Panel.h"

#include <QComboBox>
#include <QGroupBox>
#include <QLineEdit>
#include <QRadioButton>
#include <QSpinBox>
#include <QTextDocumentFragment>

using namespace irscope;
using namespace irscope::test;
using namespace irscope::views;

namespace {

/// A window of a laptop's size, with a lesson open.
struct Student : Driver {
  explicit Student(const client::Path &lesson) {
    window.resize(1366, 768);
    window.project().openLesson(lesson);
    settle();
  }

  [[nodiscard]] LessonPage &page() const { return *find<LessonPage>("lesson page"); }
  [[nodiscard]] QString reply() const {
    return QTextDocumentFragment::fromHtml(labelOf(*this, "lesson reply")).toPlainText();
  }

  void goTo(int stop) {
    page().goTo(stop < 0 ? page().stopCount() + stop : stop);
    settle();
  }
  void edit(const QString &old, const QString &replacement) const {
    auto *editor = find<SourceEditor>("Your answer");
    editor->setPlainText(editor->toPlainText().replace(old, replacement));
  }

  /// Those that can be seen.
  template <class Widget> [[nodiscard]] std::vector<Widget *> shown() const {
    std::vector<Widget *> all;
    for (QWidget *each : window.findChildren<QWidget *>())
      if (auto *widget = dynamic_cast<Widget *>(each); widget && widget->isVisible())
        all.push_back(widget);
    return all;
  }

  [[nodiscard]] int rowsOfCode() const {
    int height = 0;
    for (const QAbstractScrollArea *area : shown<QAbstractScrollArea>())
      if (dynamic_cast<const IrView *>(area) || dynamic_cast<const SourceEditor *>(area))
        height = area->mapTo(&window, QPoint()).x() < window.width() / 2
                     ? height + area->viewport()->height()
                     : height;
    return height / qRound(QFontMetricsF(theme().mono).height() * 1.25);
  }
};

} // namespace

class LessonPageTest : public QObject {
  Q_OBJECT

private slots:
  void oneKeyLeadsThroughEveryLessonWithRoomForTheCode() {
    // All that the stops show was saved when the lessons were built.
    qputenv("IRSCOPE_WORKER", "none");
    const auto restore = qScopeGuard([] { qunsetenv("IRSCOPE_WORKER"); });
    Student student("basics");
    for (const lessons::LessonFile &file : lessons::installedLessons()) {
      QCOMPARE(labelOf(student, "lesson title"), qt(file.lesson.stops.front().title));
      int pictures = 0;
      for (int presses = 0; presses < 2 * student.page().stopCount(); ++presses) {
        student.look(QString("%1-%2").arg(file.name).arg(presses, 2, 10, QChar('0')));
        QCOMPARE(student.window.size(), QSize(1366, 768));
        QCOMPARE(student.notices(), "");
        QVERIFY2(student.rowsOfCode() >= 14, qPrintable(labelOf(student, "lesson title")));
        for (const ItemView *list : student.shown<ItemView>())
          QVERIFY(list->model()->rowCount() > 0);
        for (const PictureView *picture : student.shown<PictureView>()) {
          QVERIFY(!picture->lanes().main->stores.empty());
          ++pictures;
        }
        if (student.page().desk())
          break;
        student.press("Right");
      }
      QVERIFY2(student.page().desk() && pictures > 0, qPrintable(file.name));
      student.click(student.find<QPushButton>("lesson next"));
    }
  }

  void aQuestionTellsNothingUntilItIsAnswered() {
    Student student("conflict");
    student.goTo(2);
    QCOMPARE(student.shown<SourceEditor>().size(), 1);
    const auto tells = [&] {
      return !student.shown<IrView>().empty() || !student.shown<Panel>().empty() ||
             !student.shown<SentenceLabel>().empty() || !student.shown<PictureView>().empty() ||
             student.find<QWidget>("timeline")->isVisible();
    };
    QVERIFY(!tells());
    student.push("In place: write into the buffer of %t");
    VERIFY_CONTAINS(student.reply(), "Which line still needs the 2?");
    QVERIFY(!tells());

    student.push("Full window");
    QVERIFY(student.find<QLabel>("details cover")->isVisible());
    student.push("Back to the lesson");
    student.press("2");
    VERIFY_CONTAINS(student.reply(), "✓ Right.");
    QVERIFY(tells());
    QCOMPARE(student.page().stop(), 2);
  }

  void thePanelMarksTheRowThatAnswers() {
    for (const auto &[lesson, stop, subject] :
         {std::tuple("hoisting", 2, "%cell"), std::tuple("calls", 1, "@log")}) {
      Student student(lesson);
      student.goTo(stop);
      student.press("Right");
      VERIFY_CONTAINS(student.shown<ItemView>().at(0)->currentIndex().data().toString(), subject);
    }
  }

  void aQuestionOnThePictureHoldsTheProgramAtItsStart() {
    Student student("conflict");
    student.goTo(1);
    const PictureView &picture = *student.shown<PictureView>().at(0);
    student.press("]");
    QCOMPARE(picture.moment(), 0);
    student.press("Space");
    QCOMPARE(picture.moment(), 2);
    student.press("[");
    QCOMPARE(picture.moment(), 1);
  }

  void aPictureRunsOnOtherArguments() {
    Student student("conflict");
    student.goTo(4);
    student.look("lesson");
    student.click(student.find<QToolButton>("Change…"));
    student.find<QLineEdit>("%v")->setText("7");
    student.clickInDialog("Run");
    const Lanes &lanes = student.shown<PictureView>().at(0)->lanes();
    QCOMPARE(qt(toText(lanes.main->results.at(1))), "2");
    QCOMPARE(qt(toText(lanes.whatIf->results.at(1))), "7");
  }

  void anExerciseIsRunAndProgressIsRemembered() {
    Student student("conflict");
    student.goTo(-1);
    student.edit("extract %t", "extract %new");
    student.press("Ctrl+R");
    VERIFY_CONTAINS(student.reply(), "%t = [1, 2, 3, 4], %v = 99, %i = 1");
    QCOMPARE(qt(toText(student.shown<PictureView>().at(0)->lanes().main->results.at(1))), "99");
    student.look("exercise-wrong");
    student.push("Give me a hint");
    VERIFY_CONTAINS(student.reply(), "Hint 1 of 2");

    student.press("Ctrl+W");
    QVERIFY(student.find<QPushButton>("3. A read after a write")
                ->accessibleDescription()
                .startsWith("Begun"));
    student.click(student.find<QPushButton>("3. A read after a write"));
    student.push("Go on where I was, at 7 of 7");
    VERIFY_CONTAINS(student.find<SourceEditor>("Your answer")->toPlainText(), "extract %new");
    student.edit("%old =", "%old");
    student.push("Check my program");
    VERIFY_CONTAINS(student.reply(), "cannot read line 4");
    student.push("Show a solution");
    student.look("exercise-solution");
    student.click(student.find<QToolButton>("Use it"));
    VERIFY_CONTAINS(student.reply(), "✓ Solved");
    student.look("exercise-solved");

    student.push("Full window");
    QCOMPARE(student.workspace.analyses().counts.copies, 0);
    student.push("Back to the lesson");
    student.push("Next lesson");
    QCOMPARE(labelOf(student, "lesson title"), "No later read in sight");
    student.press("Ctrl+W");
    VERIFY_CONTAINS(student.find<QPushButton>("3. A read after a write")->accessibleDescription(),
                    "Solved");
    student.look("start-page");
  }

  void aLessonOfTheFirstFormOpensWhole() {
    Student student(client::pathOf(testFile("lessons/first-form.json")));
    QCOMPARE(student.page().stopCount(), 7);
    QCOMPARE(student.shown<Panel>().at(0)->objectName(), "aliases");
    student.goTo(2);
    student.look("first-form");
    student.push("Out of place");
    VERIFY_CONTAINS(student.reply(), "✓");
    student.goTo(-1);
    student.push("Show a solution");
    student.click(student.find<QToolButton>("Use it"));
    VERIFY_CONTAINS(student.reply(), "✓ The goal is reached.");
  }

  void presentingKeepsTheLayoutAndItsTextSizeCanBeSet() {
    Student student("conflict");
    student.goTo(4);
    student.press("Ctrl+F5");
    const int size = theme().mono.pixelSize();
    student.press("Ctrl+=");
    QVERIFY(student.window.isFullScreen() && theme().mono.pixelSize() > size);
    student.look("lesson-presented");
    student.press("PgDown");
    QCOMPARE(student.page().stop(), 5);
    student.press("Esc");
    QVERIFY(!student.window.isFullScreen() && student.page().isVisible());
    QVERIFY(!student.find<QWidget>("mainBar")->isVisible());
  }

  void aTeacherMakesOneFileFromNotes() {
    const QString file = scratch("handout.irscope");
    {
      Driver teacher(testFile("../resources/lessons/03-conflict.mlir"));
      const auto fill = [&](const char *name, const QString &text) {
        teacher.find<QLineEdit>(name)->setText(text);
      };
      teacher.press("End");
      teacher.press("Ctrl+N");
      teacher.type("How many copies?");
      teacher.find<QGroupBox>("Show the memory picture")->setChecked(true);
      fill("Arguments", "[5, 6, 7, 8]; 0; 3");
      teacher.find<QComboBox>("What if")->setCurrentIndex(1);
      teacher.find<QGroupBox>("Ask a question")->setChecked(true);
      fill("Choice 1", "None");
      fill("Choice 1: why", "Line 4 needs the old value.");
      fill("Choice 2", "One");
      teacher.settle();
      QCOMPARE(labelOf(teacher, "lesson title"), "A question");
      QVERIFY(!buttonOf(&teacher.window, "Save the note")->isEnabled());
      teacher.click(teacher.find<QRadioButton>("Choice 2 is right"), QPoint(8, 10));
      teacher.look("stop-editor");
      teacher.push("Save the note");

      const auto save = [&] {
        teacher.clickInDialog("Save…");
        teacher.chooseFile(file);
      };
      teacher.chooseExport("A lesson");
      teacher.type("Mine");
      teacher.find<QPlainTextEdit>("Exercise")->setPlainText("No copy, please.");
      teacher.find<QSpinBox>("Most copies")->setValue(0);
      save();
      VERIFY_CONTAINS(teacher.notices(), "own solution does not reach its goal");
      QVERIFY(!QFile::exists(file));
      teacher.chooseExport("A lesson");
      QStringList lines = qt(teacher.window.project().source()).split('\n');
      lines.swapItemsAt(2, 3);
      teacher.find<SourceEditor>("Solution")->setPlainText(lines.join('\n'));
      teacher.look("lesson-dialog");
      save();
      QCOMPARE(teacher.notices(), "");
      QVERIFY(!teacher.window.project().hasUnsavedNotes());
    }

    Student student("basics");
    student.open(file);
    student.push("None");
    VERIFY_CONTAINS(student.reply(), "Line 4 needs the old value.");
    student.push("One");
    QCOMPARE(qt(toText(student.shown<PictureView>().at(0)->lanes().whatIf->results.at(1))), "0");
    student.press("Right");
    student.push("Check my program");
    VERIFY_CONTAINS(student.reply(), "has 1 copy and should have none");
  }
};

IRSCOPE_TEST(LessonPageTest)
#include "LessonPageTest.moc"
