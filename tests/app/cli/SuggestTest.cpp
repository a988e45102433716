#include "support/Support.h"

#include <QFileInfo>

using namespace irscope::test;

class SuggestTest : public QObject {
  Q_OBJECT

private slots:
  void theBestEditIsCheckedAndMlirAgreesWithItsCount_data() {
    QTest::addColumn<QString>("input");
    for (const char *name : {"inserted", "late-read", "pad", "shared-accumulator", "shared-fill",
                             "tile-of-outer-tensor"})
      QTest::newRow(name) << casePath(QString("edits/") + name);
  }
  void theBestEditIsCheckedAndMlirAgreesWithItsCount() {
    QFETCH(const QString, input);
    const QString output = scratch("edited.mlir");
    const QJsonValue best =
        cli({"suggest", sessionOf(input), "--json", "-o", output}).array().at(0);
    QCOMPARE(best["copies"], 0);
    QCOMPARE(best["check"], "same");
    QCOMPARE(best["input"].toString(), contentsOf(output));
    const Finished real =
        run("mlir-opt-22", {output, "--pass-pipeline=" + best["pipeline"].toString()});
    QCOMPARE(real.code, 0);
    QVERIFY2(!real.out.contains("memref.copy"), qPrintable(real.out));
  }

  void editsAreOnlyNamedUnlessAskedFor() {
    const QString session = sessionOf(casePath("conflict"));
    QCOMPARE(cli({"suggest", session, "--json"}).out.trimmed(), "[]");
    VERIFY_CONTAINS(cli({"suggest", session}).out,
                    "Not tried without --edits: read %t before the write.");
    VERIFY_CONTAINS(cli({"suggest", session, "--edits"}).out, "\n   @@ -");
  }

  void aChangeToThePipelineAloneHasNoInput() {
    const QJsonValue best =
        cli({"suggest", sessionOf(casePath("leak")), "--edits", "--json"}).array().at(0);
    QVERIFY(best["input"].isNull());
  }

  void aGrowingStackGetsItsHoist() {
    const QString session = sessionOf(casePath("why-not/stack-grows-in-loop"),
                                      {"--pass-pipeline", "func.func(promote-buffers-to-stack)"});
    VERIFY_CONTAINS(cli({"suggest", session}).out, "buffer-loop-hoisting,promote-buffers-to-stack");
  }

  void anEditThatChangesTheResultIsDropped() {
    const QString text =
        cli({"suggest", sessionOf(casePath("edits/tile-read-again")), "--edits"}).out;
    VERIFY_CONTAINS(text, "Dropped: Edit the input to slice %head from the loop's own argument. "
                          "With it, @last_sum no longer does what the input does.");
  }

  void anArgumentThatIsNowOverwrittenIsNamed() {
    const QJsonValue best =
        cli({"suggest", sessionOf(casePath("conflict")), "--edits", "--json"}).array().at(0);
    QCOMPARE(best["side_effects"].toArray(),
             QJsonArray({"now overwrites argument 0 of @read_after_write",
                         "now returns a buffer with another layout from @read_after_write"}));
  }

  void theInputIsNeverWrittenOver() {
    const QByteArray text = contentsOf(casePath("conflict"));
    const QString input = written("own.mlir", text);
    const QString session = sessionOf(input);
    QCOMPARE(cli({"suggest", session, "-o", input}).code, 2);
    QCOMPARE(contentsOf(input), text);
    const Finished absent = cli({"suggest", session, "-o", scratch("none.mlir"), "--pick", "9"});
    QCOMPARE(absent.code, 2);
    VERIFY_CONTAINS(absent.error, "there is no suggestion 9");
    QVERIFY(!QFileInfo::exists(scratch("none.mlir")));
  }
};

IRSCOPE_TEST(SuggestTest)
#include "SuggestTest.moc"
