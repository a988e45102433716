#include "Compiler.h"

using namespace irscope;
using namespace irscope::test;

class AuditTest : public QObject {
  Q_OBJECT

private slots:
  void theAuditPassesAWholeRecording() {
    QCOMPARE(audited(casePath("gather"), [](Batch &) {}, true).value_or(""), "");
  }

  void theAuditFindsADroppedErasure() {
    const auto drop = [](Batch &rows) {
      if (!rows.steps.empty() && rows.steps[0].kind == StepKind::Erase)
        rows.places.clear();
    };
    VERIFY_CONTAINS(qt(audited(casePath("gather"), drop, true).value_or("")), "holds other ops");
  }

  void theAuditFindsADroppedChangeOfOperand() {
    const auto drop = [](Batch &rows) {
      if (!rows.steps.empty() && rows.steps[0].kind == StepKind::Materialization) {
        rows.versions.clear();
        rows.references.clear();
      }
    };
    VERIFY_CONTAINS(qt(audited(casePath("gather"), drop, true).value_or("")), "has other operands");
  }

  void theAuditFindsAWrongAttribute() {
    const auto alter = [](Batch &rows) {
      std::ranges::replace(rows.strings, std::string("64 : i64"), std::string("32 : i64"));
    };
    VERIFY_CONTAINS(qt(audited(casePath("conflict"), alter, true).value_or("")), "alignment = 32");
  }

  void aTerminatorThatDoesNotBelongInItsOpIsNoDifference() {
    QCOMPARE(cli({"record", casePath("facts/lower-affine-audit"), "-o", scratch("affine.irscope"),
                  "--lower-affine", "--audit"})
                 .code,
             0);
  }
};

IRSCOPE_TEST(AuditTest)
#include "AuditTest.moc"
