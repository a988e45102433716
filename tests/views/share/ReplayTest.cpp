#include "session/Reader.h"
#include "support/Driver.h"

#include <QStandardPaths>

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
                           "",
                           "<b>First</b>",
                           "**bold** <script>document.title='hacked'</script> "
                           "![x](http://example.invalid/x.png) [go](javascript:alert(1))"},
                          {2, {}, {}, "", "Second", "`code`"},
                          {3, {}, {}, "", "Third", ""}}};
  const std::string bytes =
      session::withAnnotations(contentsOf(sessionOf(casePath("markup"))).toStdString(), tour);
  return written("markup.irscope", QByteArray::fromStdString(bytes));
}

} // namespace

class ReplayTest : public QObject {
  Q_OBJECT

private slots:
  void thePageStepsByKeyAndRunsNothingOfTheUsers() {
    if (QStandardPaths::findExecutable("chromium").isEmpty())
      QSKIP("Chromium is not installed.");
    const QByteArray probe = "<script>" + contentsOf(testFile("support/probe.js")) + "</script>";
    const QString page = written(
        "probed.html", contentsOf(exported("export", sessionWithMarkup(), "page.html")) + probe);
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
    VERIFY_CONTAINS(run("chromium", flags << "file://" + page).out,
                    "RESULT|0 2 3 2|14|0|3|bold|true");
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
    driver.press("Ctrl+Shift+E");
    driver.enterFile(scratch("slides.pdf"));
    driver.window.commands().trigger("export.report");
    driver.chooseFile(scratch("report.md"));
    QVERIFY(contentsOf(scratch("slides.pdf")).startsWith("%PDF"));
    QVERIFY(contentsOf(scratch("report.md")).startsWith("# conflict"));
  }
};

IRSCOPE_TEST(ReplayTest)
#include "ReplayTest.moc"
