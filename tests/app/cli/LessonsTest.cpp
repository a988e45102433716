#include "lessons/LessonFiles.h"
#include "support/Support.h"

using namespace irscope;
using namespace irscope::test;

namespace {

/// What checking says of the lesson on conflicts, with one text replaced.
QString errorWith(const QByteArray &old, const QByteArray &replacement) {
  written("03-conflict.mlir", contentsOf(testFile("../resources/lessons/03-conflict.mlir")));
  const QByteArray changed =
      contentsOf(testFile("../resources/lessons/03-conflict.json")).replace(old, replacement);
  return cli({"lessons", "--check", written("own.json", changed)}).error;
}

} // namespace

class LessonsTest : public QObject {
  Q_OBJECT

private slots:
  // The build has checked each of them, as it recorded them.
  void everyLessonOpensWithItsInputUsesThePictureAndIsCheckedByRunning() {
    const std::vector<lessons::LessonFile> all = lessons::installedLessons();
    QCOMPARE(all.size(), 14);
    QCOMPARE(cli({"lessons", "--json"}).array().size(), 14);
    for (const lessons::LessonFile &file : all) {
      const lessons::Lesson &lesson = file.lesson;
      QVERIFY2(lesson.stops.front().code == NoteCode::Input &&
                   lesson.stops.front().at.place == "start" &&
                   lesson.stops.back().code == NoteCode::Both &&
                   lesson.stops.back().at.place == "end" && !lesson.stops.back().picture &&
                   std::ranges::any_of(lesson.stops, [](auto &stop) { return !!stop.picture; }) &&
                   lesson.exercise.sameAs != Exercise::SameAs::Nothing &&
                   !lesson.exercise.hints.empty(),
               qPrintable(file.name));
      for (const lessons::Stop &stop : lesson.stops)
        for (const lessons::Choice &choice : stop.choices)
          QVERIFY2(!choice.why.empty(), choice.text.c_str());
    }
  }

  void aLessonOfTheFirstFormStillHolds() {
    QCOMPARE(cli({"lessons", "--check", testFile("lessons/first-form.json")}).out,
             "A read after a write: the claims of its 6 stops hold.\n");
    QCOMPARE(cli({"lessons", "--check", testFile("lessons/second-form.json")}).code, 0);
  }

  void whatIsFalseFailsTheCheck_data() {
    QTest::addColumn<QString>("old");
    QTest::addColumn<QString>("replacement");
    QTest::addColumn<QString>("error");
    QTest::newRow("count") << R"("copies": 1)" << R"("copies": 2)"
                           << "claims copies 2, which does not hold";
    QTest::newRow("result") << "[\"[1, 2," << "[\"[1, 7,"
                            << "has 0 right answers; the run returns [1, 99, 3, 4], 7";
    QTest::newRow("what if") << R"("what_if": "memref.copy")" << R"("what_if": "memref.load")"
                             << "runs no such copy";
    QTest::newRow("moment") << R"("after": "memref.load")" << R"("after": "scf.for")"
                            << "which runs 0 times";
    QTest::newRow("code") << R"("code": "both")" << R"("code": "all")"
                          << "must be one of input, step, both";
    QTest::newRow("solution") << R"(%old = tensor.extract %t[%i] : tensor<4xi32>\n  %new)"
                              << R"(%old = arith.constant 0 : i32\n  %new)"
                              << "result 1 should be 2 but is 0";
  }
  void whatIsFalseFailsTheCheck() {
    QFETCH(const QString, old);
    QFETCH(const QString, replacement);
    QFETCH(const QString, error);
    VERIFY_CONTAINS(errorWith(old.toUtf8(), replacement.toUtf8()), error);
  }
};

IRSCOPE_TEST(LessonsTest)
#include "LessonsTest.moc"
