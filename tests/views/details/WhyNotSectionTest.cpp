#include "support/Driver.h"
#include "views/ir/OpLabels.h"

#include <QComboBox>

using namespace irscope;
using namespace irscope::test;
using namespace irscope::views;

class WhyNotSectionTest : public QObject {
  Q_OBJECT

private slots:
  void aKeyAsksAndAnotherPassAsksAgain() {
    Driver driver(sessionOf(casePath("why-not/generics-not-fused"),
                            {"-p", "linalg-fuse-elementwise-ops,cse"}));
    driver.workspace.select(valueNamed(driver.trace(), "%squares"));

    QCOMPARE(driver.rowsOf("Attempts"), QStringList());
    driver.press("N");
    driver.settle();
    VERIFY_CONTAINS(driver.rowsOf("Attempts").value(0), "%squares has 2 uses");
    VERIFY_CONTAINS(driver.rowsOf("Attempts").value(1), "derived | FuseElementwiseOps");
    driver.look("why-not");

    QTest::keyClick(driver.find<QComboBox>("The pass to ask about"), Qt::Key_Down);
    driver.settle();
    VERIFY_CONTAINS(driver.rowsOf("Attempts").value(0), "cse left linalg.generic on line 7");
    driver.open(examplePath());
    QCOMPARE(driver.rowsOf("Attempts"), QStringList());
  }

  void aPassThatChangedNothingIsARowInItsPlace() {
    Driver driver(
        sessionOf(casePath("why-not/vectorize-no-size"),
                  {"-p", "func.func(affine-super-vectorize),lower-affine,gpu.module(cse),sccp"}));
    const QStringList rows = driver.rowsOf("Steps");
    VERIFY_CONTAINS(rows.value(1), "affine-super-vectorize · no change");
    QCOMPARE(rows.value(2), "lower-affine");
    QVERIFY(rows.indexOf(QRegularExpression(".*cse · never ran")) > 2 &&
            rows.indexOf("sccp") > rows.indexOf(QRegularExpression(".*cse · never ran")));
    driver.press("End");
    driver.clickRow(driver.find<ItemView>("Steps"), 1);
    QCOMPARE(driver.workspace.step(), 0);
    driver.look("idle-passes");
  }

  void replacedOpsAndHandlesAreLabelled() {
    Driver driver(sessionOf(casePath("why-not/not-legalized"), {"--convert-scf-to-cf"}, 1));
    driver.look("not-legalized");
    driver.workspace.stepTo(1);
    driver.settle();
    const auto labelsOf = [&](const char *op) {
      const Snapshot ir = driver.workspace.ir();
      return OpLabels(ir, ir.step()).of(opNamed(ir, op));
    };
    QCOMPARE(labelsOf("scf.for"), QStringList("replaced"));
    QCOMPARE(labelsOf("scf.forall"), QStringList());
    driver.look("replaced");

    driver.open(sessionOf(casePath("why-not/silenced"), {"--transform-interpreter"}));
    driver.workspace.stepTo(
        firstStep(driver.trace(), StepKind::Pattern, "transform.structured.vectorize"));
    driver.settle();
    QCOMPARE(labelsOf("linalg.exp"), QStringList("%exp"));
    VERIFY_CONTAINS(driver.headline(), "The schedule silenced that");
    driver.look("schedule");
  }
};

IRSCOPE_TEST(WhyNotSectionTest)
#include "WhyNotSectionTest.moc"
