#include "session/Reader.h"
#include "support/Driver.h"

#include <unistd.h>

using namespace irscope;
using namespace irscope::test;
using namespace irscope::views;

namespace {

QString sessionWithMarkup() {
  const Annotations tour{"<i>Tour</i> %2",
                         {{0,
                           {},
                           {},
                           "graph",
                           "<b>First</b>",
                           "**bold** <script>document.title='hacked'</script> "
                           "![x](http://example.invalid/x.png) [go](javascript:alert(1))"},
                          {2, {}, {}, "graph", "Second", "`code`"},
                          {3, {}, {}, "graph", "Third", ""}}};
  const std::string bytes =
      session::withAnnotations(contentsOf(sessionOf(casePath("markup"))).toStdString(), tour);
  return written("markup.irscope", QByteArray::fromStdString(bytes));
}

QString lessonSession() {
  return QCoreApplication::applicationDirPath() + "/../share/irscope/lessons/03-conflict.irscope";
}

/// What a script of tests/support makes of a page.
QString probed(const QString &page, const QString &script) {
  const QByteArray probe = "<script>" + contentsOf(testFile("support/" + script)) + "</script>";
  QStringList flags{"--headless",
                    "--disable-gpu",
                    "--disable-quic",
                    "--no-first-run",
                    "--disable-background-networking",
                    "--disable-component-update",
                    "--disable-sync",
                    "--user-data-dir=" + scratch("profile"),
                    "--dump-dom"};
  if (geteuid() == 0)
    flags << "--no-sandbox";
  return run("chromium", flags << "file://" + written("probed.html", contentsOf(page) + probe))
      .out.section("<body", 1);
}

} // namespace

class ReplayTest : public QObject {
  Q_OBJECT

private slots:
  void thePageStepsByKeyAndRunsNothingOfTheUsers() {
    NEEDS_PROGRAM("chromium");
    VERIFY_CONTAINS(probed(exported("export", sessionWithMarkup(), "page.html"), "probe.js"),
                    "RESULT|0 2 3 2|14|0|3|bold|true");
  }

  void aLessonsPageAsksRunsItsPictureAndKeepsItsExercise() {
    NEEDS_PROGRAM("chromium");
    VERIFY_CONTAINS(probed(exported("export", lessonSession(), "lesson.html"), "probe-lesson.js"),
                    "RESULT|source true|why Then the 99|hidden true|then 3 of 7|hidden false|"
                    "frames 1|moves true|hints 3");
  }

  void aPageKeepsMarksAliasSetsAndSourceWithoutGraphviz() {
    const QString session = sessionOf(casePath("conflict"));
    const QString lesson = lessonSession();
    const auto restore = qScopeGuard([path = qgetenv("PATH")] { qputenv("PATH", path); });
    qputenv("PATH", scratch("no programs").toUtf8());
    const QString page = contentsOf(exported("export", session, "plain.html"));
    for (const char *part : {"Overview", "tensor.insert", "Alias sets", "<li>"})
      VERIFY_CONTAINS(page, part);
    VERIFY_CONTAINS(contentsOf(exported("export", lesson, "pictures.html")), "Run the program");
  }

  void slidesHaveAPageForEachStopOrStep() {
    const QString session = sessionWithMarkup();
    const QString tour = run("pdftotext", {exported("export", session, "tour.pdf"), "-"}).out;
    QCOMPARE(tour.count('\f'), 3);
    VERIFY_CONTAINS(tour, "<b>First</b>");
    VERIFY_CONTAINS(tour, "tensor.extract");
    QCOMPARE(run("pdftotext",
                 {exported("export", session, "range.pdf", {"--from", "1", "--to", "5"}), "-"})
                 .out.count('\f'),
             5);
  }

  void anExportDoesNotCancelTheOneBefore() {
    Driver driver(casePath("conflict"));
    driver.chooseExport("Slides");
    driver.enterFile(scratch("slides.pdf"));
    driver.chooseExport("The report");
    driver.chooseFile(scratch("report.md"));
    QVERIFY(contentsOf(scratch("slides.pdf")).startsWith("%PDF"));
    QVERIFY(contentsOf(scratch("report.md")).startsWith("# conflict"));
  }

  void aLessonsSlidesHaveItsPictureQuestionAndAnswer() {
    const QString text =
        run("pdftotext", {exported("export", lessonSession(), "lesson.pdf"), "-"}).out.simplified();
    for (const char *part :
         {"In place: write into the buffer of %t", "✓", "The input: tensors are values", "Try it"})
      VERIFY_CONTAINS(text, part);
  }

  void aRunOfAnyLengthIsASmallPage() {
    const QString session = sessionOf(chainOfInserts(700));
    QVERIFY(cli({"steps", session}).out.count('\n') > 1000);
    const QByteArray page = contentsOf(exported("export", session, "long.html"));
    QVERIFY2(page.size() < 2'000'000 && page.count("<section") > 3,
             qPrintable(QString::number(page.size())));
  }
};

IRSCOPE_TEST(ReplayTest)
#include "ReplayTest.moc"
