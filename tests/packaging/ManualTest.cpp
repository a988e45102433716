#include "support/Support.h"

#include <QDir>
#include <QFileInfo>
#include <QRegularExpression>

using namespace irscope;
using namespace irscope::test;

class ManualTest : public QObject {
  Q_OBJECT

private slots:
  void theWalkthroughPrintsWhatItShows() {
    const QString programs = QFileInfo(irscopePath()).path();
    QDir().mkpath(scratch("tree/build"));
    QFile::link(programs, scratch("tree/build/bin"));
    for (const QString folder : {"resources", "tests"})
      QFile::link(testFile("../" + folder), scratch("tree/" + folder));

    QString script = "cd \"$0\"; PATH=\"$PWD/build/bin:$PATH\"\n";
    QStringList shown;
    const QRegularExpression block("```console\n(.*?)\n```",
                                   QRegularExpression::DotMatchesEverythingOption);
    for (const QRegularExpressionMatch &each :
         block.globalMatch(contentsOf(testFile("../docs/walkthrough.md"))))
      for (const QString &line : each.captured(1).split('\n'))
        if (line.startsWith("$ "))
          script += line.mid(2) + '\n';
        else
          shown << line.split("…", Qt::SkipEmptyParts);

    QVERIFY(shown.size() > 5);
    const QString printed = run("sh", {"-c", script, scratch("tree")}).out;
    for (const QString &part : shown)
      VERIFY_CONTAINS(printed, part);
  }
};

IRSCOPE_TEST(ManualTest)
#include "ManualTest.moc"
