#include "support/Driver.h"

#include <QXmlStreamReader>

using namespace irscope;
using namespace irscope::test;
using namespace irscope::views;

namespace {

QStringList textsOf(const QByteArray &svg) {
  QStringList texts;
  for (QXmlStreamReader reader(svg); !reader.atEnd();)
    if (reader.readNext() == QXmlStreamReader::StartElement && reader.name() == u"text")
      texts << reader.readElementText();
  return texts;
}

} // namespace

class GraphExportTest : public QObject {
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
    const QString input = examplePath();
    const Trace trace = recordingOf(input).trace;
    const auto textsAt = [&](StepKind kind) {
      return textsOf(contentsOf(exported("graph", sessionOf(input), "g.svg",
                                         {"--step", QString::number(firstStep(trace, kind))})));
    };
    const QStringList copy = textsAt(StepKind::CopyInsertion);
    QVERIFY(copy.contains("conflict") && copy.contains("+ %t_copy = alloc_tensor"));
    QVERIFY(textsAt(StepKind::Hoist).contains("hoisted"));
  }

  void theWholeOfAFunctionIsDrawnOnRequest() {
    const QString session = sessionOf(casePath("layers"));
    const QStringList texts = textsOf(contentsOf(exported("graph", session, "g.svg", {"--whole"})));
    QVERIFY2(texts.contains("× 4") && texts.contains("▸ negf, exp") && texts.contains("copy"),
             qPrintable(texts.join('\n')));
    const QStringList other{"--whole", "--step", "0", "--function", "small"};
    VERIFY_CONTAINS(contentsOf(exported("graph", session, "g.dot", other)), "sqrt");
    VERIFY_CONTAINS(
        cli({"graph", session, "--whole", "--function", "none", "-o", scratch("g.dot")}).error,
        "no function @none");
  }

  void theHiddenGraphIsExportedAtThisStep() {
    Driver driver(casePath("conflict"));
    forkWith(driver, "cse");
    driver.press("End");
    QVERIFY(!driver.find<QWidget>("graph")->isVisible());
    driver.chooseExport("The graph");
    driver.chooseFile(scratch("graph.dot"));
    VERIFY_CONTAINS(contentsOf(scratch("graph.dot")), "memref.");
  }
};

IRSCOPE_TEST(GraphExportTest)
#include "GraphExportTest.moc"
