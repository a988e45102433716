// Files for other people: graphs, lit tests, reports, web pages and slides.

#include "session/Reader.h"
#include "support/Support.h"

#include <QRegularExpression>
#include <QStandardPaths>
#include <QXmlStreamReader>

#include <unistd.h>

using namespace irscope;
using namespace irscope::test;

namespace {

QString exported(const QString &command, const QString &session, const QString &name,
                 const QStringList &options = {}) {
  const Finished done = cli(QStringList{command, session, "-o", scratch(name)} + options);
  if (done.code != 0)
    qFatal("%s", qPrintable(done.error));
  return scratch(name);
}

QStringList textsOf(const QByteArray &svg) {
  QStringList texts;
  for (QXmlStreamReader reader(svg); !reader.atEnd();)
    if (reader.readNext() == QXmlStreamReader::StartElement && reader.name() == u"text")
      texts << reader.readElementText();
  return texts;
}

/// Runs the RUN lines as lit does.
int runLit(const QString &path) {
  QStringList commands{"set -o pipefail"};
  for (const QString &line : QString(contentsOf(path)).split('\n'))
    if (line.startsWith("// RUN: "))
      commands << line.mid(8)
                      .replace("%s", path)
                      .replace("%t", path + ".out")
                      .replace("mlir-opt", "mlir-opt-22")
                      .replace("FileCheck", "FileCheck-22");
  return commands.size() > 1 ? run("bash", {"-c", commands.join(" && ")}).code : -1;
}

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

class Exports : public QObject {
  Q_OBJECT

private slots:
  void namesStayTextInEveryGraphFormat() {
    const QString name = "func.call @<img src=x onerror=document.titl…";
    const QString session = sessionOf(casePath("markup"));
    const QStringList step{"--step", "1"};
    QVERIFY(textsOf(contentsOf(exported("graph", session, "g.svg", step))).contains(name));
    QVERIFY(textsOf(run("dot", {"-Tsvg", exported("graph", session, "g.dot", step)}).out.toUtf8())
                .contains(name));
    VERIFY_CONTAINS(run("pdftotext", {exported("graph", session, "g.pdf", step), "-"}).out,
                    "<img src=x");
    QVERIFY(contentsOf(exported("graph", session, "g.png", step)).startsWith("\x89PNG"));
  }

  void quotesBracesAndBackslashesSurviveGraphviz() {
    const QByteArray text =
        contentsOf(casePath("markup")).replace("<img src=x onerror=document.title='hacked'>", "");
    const QString dot =
        exported("graph", sessionOf(written("short.mlir", text)), "g.dot", {"--step", "1"});
    const QStringList texts = textsOf(run("dot", {"-Tsvg", dot}).out.toUtf8());
    QVERIFY2(texts.contains("func.call @{a|b}\\N&amp;%1\""), qPrintable(texts.join('\n')));
  }

  void aConflictAndAHoistAreDrawn() {
    const QString input = testFile("../resources/example.mlir");
    const Trace trace = recordingOf(input).trace;
    const auto textsAt = [&](StepKind kind) {
      return textsOf(contentsOf(exported("graph", sessionOf(input), "g.svg",
                                         {"--step", QString::number(firstStep(trace, kind))})));
    };
    const QStringList copy = textsAt(StepKind::CopyInsertion);
    QVERIFY(copy.contains("conflict") && copy.contains("+ %t_copy = alloc_tensor"));
    QVERIFY(textsAt(StepKind::Hoist).contains("hoisted"));
  }

  void aLitTestPassesFromEveryPass_data() {
    QTest::addColumn<QStringList>("options");
    QTest::addColumn<int>("code");
    QTest::newRow("calls") << QStringList() << 0;
    QTest::newRow("conflict") << QStringList() << 0;
    QTest::newRow("leak") << QStringList{"--preset", "full"} << 0;
    QTest::newRow("transform") << QStringList("--transform-interpreter") << 0;
    QTest::newRow("loop-swaps-buffers") << QStringList() << 1;
  }
  void aLitTestPassesFromEveryPass() {
    QFETCH(const QStringList, options);
    QFETCH(const int, code);
    const QString session = sessionOf(casePath(QTest::currentDataTag()), options, code);
    QSet<QString> seen;
    for (const QJsonValue step : cli({"steps", session, "--json"}).array()) {
      const QString place = step["pass"].toString() + step["function"].toString();
      if (seen.contains(place))
        continue;
      seen << place;
      const QString test = exported("export", session, "test.mlir",
                                    {"--step", QString::number(step["index"].toInt())});
      QVERIFY2(runLit(test) == 0, contentsOf(test));
    }
    QVERIFY(!seen.isEmpty());
  }

  void litTestsPassInNestedModulesAndNestedPipelines() {
    for (const auto &[name, pipeline] :
         {std::pair(
              "nested-modules",
              "builtin.module(builtin.module(one-shot-bufferize{bufferize-function-boundaries}))"),
          {"sparse", "sparsifier{enable-runtime-library=false}"}}) {
      const QString test = exported("export", sessionOf(casePath(name), {"-p", pipeline}),
                                    "test.mlir", {"--step", "2"});
      QVERIFY2(runLit(test) == 0, contentsOf(test));
    }
  }

  void aLitTestHasTheOptionsOfThePassThatRan() {
    const QString session = sessionOf(
        casePath("leak"), {"-p", "one-shot-bufferize{bufferize-function-boundaries},buffer-"
                                 "deallocation-pipeline,canonicalize{max-iterations=7}"});
    const QJsonArray steps = cli({"steps", session, "--json"}).array();
    const auto inner = std::ranges::find_if(
        steps, [](const QJsonValue &step) { return step["pass"] == "canonicalize"; });
    QVERIFY(inner != steps.end());
    const QString step = QString::number(inner->toObject()["index"].toInt());
    VERIFY_CONTAINS(contentsOf(exported("export", session, "test.mlir", {"--step", step})),
                    "max-iterations=10");
  }

  void aLitTestFailsWhenTheCopyGoes() {
    const QString test =
        exported("export", sessionOf(casePath("call-without-body")), "test.mlir", {"--step", "1"});
    QCOMPARE(runLit(test), 0);
    QVERIFY(runLit(written("test.mlir", contentsOf(test).replace("tensor.extract %t[",
                                                                 "tensor.extract %r["))) > 0);
  }

  void theMarkdownReportEscapesNames() {
    const QString report = cli({"report", sessionOf(casePath("markup")), "--markdown"}).out;
    VERIFY_CONTAINS(report, "- **copy** `%t` → `%t_copy_buf` in `@main` (conflict, 16 B)");
    QVERIFY(!QString(report).remove(QRegularExpression("`[^`]*`")).contains("<img"));
  }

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
};

QTEST_GUILESS_MAIN(Exports)
#include "Exports.moc"
