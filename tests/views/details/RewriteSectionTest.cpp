#include "support/Driver.h"
#include "views/ir/IrView.h"
#include "views/overview/ComparePanel.h"
#include "views/widgets/ItemList.h"

#include <QAccessible>

using namespace irscope;
using namespace irscope::test;
using namespace irscope::views;

namespace {

QString diagramIn(const Driver &driver) {
  return driver.find<QWidget>("diagram")->accessibleDescription();
}

QString exampleNamed(const QString &name) {
  return testFile("../resources/examples/" + name + ".mlir");
}

void goToLowering(Driver &driver) {
  driver.workspace.stepTo(firstStep(driver.trace(), StepKind::Lower));
  driver.settle();
}

} // namespace

class RewriteSectionTest : public QObject {
  Q_OBJECT

private slots:
  void aLoweringShowsItsTidyLoopsAndEachDimension() {
    Driver driver(exampleNamed("lowering"));
    goToLowering(driver);
    driver.look("lowering");
    for (const char *row : {"d0 parallel | %i | %a dim 0 | %a %c",
                            "d2 reduction | %i_1 | %a dim 1 | %a %b", "reads | %b[d2, d1]"})
      VERIFY_CONTAINS(diagramIn(driver), row);
    const QString code =
        QAccessible::queryAccessibleInterface(driver.find<IrView>(kIr))->text(QAccessible::Value);
    VERIFY_CONTAINS(code, "memref.load %b[%i_1, %i_0]");
    QVERIFY(!code.contains("arith.constant") && !code.contains("affine.apply"));
    driver.push("Show its iterations");
    driver.press("]");
    driver.look("iterations");
    QVERIFY(driver.find<QWidget>("picture")->isVisible());
  }

  void oneClickShowsTheSameOpAsOtherLoops() {
    for (const char *loop : {"scf.parallel", "affine.for"}) {
      Driver driver(casePath("gather"));
      goToLowering(driver);
      driver.look("lowering-generic");
      driver.push(QString("As ") + loop);
      driver.look(loop);
      const std::optional<analysis::Lowering> other =
          driver.find<ComparePanel>("compare")->other().lowering();
      QVERIFY(other && driver.workspace.lowering());
      QCOMPARE(other->after().trace().opName(other->loops().at(0).loop), loop);
    }
  }

  void aMaterializationSaysWhatItNeeds() {
    Driver driver(exampleNamed("types"));
    QStringList needs;
    while (driver.workspace.step() < driver.trace().stepCount()) {
      driver.press("Shift+Right");
      if (!driver.find<QWidget>("diagram")->isVisible())
        continue;
      needs << diagramIn(driver).section("Needs | ", 1).section(':', 0, 0);
      driver.look("types-" + needs.back());
    }
    QCOMPARE(needs, QStringList({"Nothing", "A cast", "A copy"}));
  }

  void anUnsafeHoistIsRedAndARefusedOneIsSteppedTo() {
    Driver driver(exampleNamed("race"));
    driver.press("Right");
    driver.look("race");
    QVERIFY(driver.find<QWidget>("headline")->property("failed").toBool());
    VERIFY_CONTAINS(driver.find<ItemView>("Steps")->currentIndex().data().toString(), "unsafe");
    VERIFY_CONTAINS(diagramIn(driver),
                    "↑ %cell is now here\naffine.parallel on line 3\n%cell was here");
    driver.press("Right");
    driver.look("refusal");
    QVERIFY(driver.workspace.refusal() &&
            !driver.find<QWidget>("headline")->property("failed").toBool());
    VERIFY_CONTAINS(diagramIn(driver),
                    QRegularExpression("@private\nscf.forall on line 13 · .*\n%cell stays here"));
    driver.push("What if it were hoisted?");
    driver.look("refusal-what-if");
    driver.press("Ctrl+1");
    driver.press("Left");
    QVERIFY(!driver.workspace.refusal() && driver.workspace.step() == 1);
  }
};

IRSCOPE_TEST(RewriteSectionTest)
#include "RewriteSectionTest.moc"
