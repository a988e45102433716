#include "suggest/edits/Edits.h"

#include "analysis/memory/Totals.h"
#include "support/InProcess.h"

#include <QRegularExpression>

using namespace irscope;
using namespace irscope::test;
using namespace irscope::suggest;

namespace {

QString cleaningPipeline() {
  return QString("builtin.module(%1,canonicalize,cse,canonicalize)").arg(kBufferize);
}

uint32_t copiesOf(const QByteArray &text, const QString &pipeline = cleaningPipeline()) {
  return analysis::totalsOf(lastOf(recorded(text, pipeline).trace)).copies;
}

/// After the first kind of edit that fits, until none does.
QByteArray edited(QByteArray text, const QString &pipeline = cleaningPipeline()) {
  for (int round = 0; round < 4; ++round) {
    const std::string input = text.toStdString();
    const std::vector<Edit> edits = editsFor(recorded(text, pipeline).trace, input);
    const auto fits = std::ranges::find_if(edits, [](auto &each) { return !each.splices.empty(); });
    if (fits == edits.end())
      break;
    text = QByteArray::fromStdString(EditedText(input).with(fits->splices).text());
  }
  return text;
}

/// Two products accumulate into the %z that `definition` makes.
QByteArray productsInto(const QByteArray &definition) {
  return R"(!t = tensor<4x4xf32>
#id = affine_map<(i, j) -> (i, j)>
func.func @f(%a: !t, %x: f32) -> (!t, !t) {
  %e = tensor.empty() : !t
  )" + definition +
         R"(
  %p = linalg.matmul ins(%a, %a : !t, !t) outs(%z : !t) -> !t
  %q = linalg.matmul ins(%p, %a : !t, !t) outs(%z : !t) -> !t
  return %p, %q : !t, !t
})";
}

} // namespace

class EditsTest : public QObject {
  Q_OBJECT

private slots:
  void eachKindRemovesItsCopiesAndKeepsTheComments_data() {
    QTest::addColumn<QByteArray>("original");
    for (const char *name : {"inserted", "late-read", "pad", "shared-accumulator", "shared-fill",
                             "tile-of-outer-tensor"})
      QTest::newRow(name) << contentsOf(casePath(QString("edits/") + name));
  }
  void eachKindRemovesItsCopiesAndKeepsTheComments() {
    QFETCH(const QByteArray, original);
    QVERIFY(copiesOf(original) > 0);
    const QByteArray text = edited(original);
    QVERIFY2(copiesOf(text) == 0, text);
    for (const auto &comment : QRegularExpression("//.*").globalMatch(original))
      VERIFY_CONTAINS(text, comment.captured());
  }

  void otherSpellingsAreEditedToo_data() {
    QTest::addColumn<QString>("flag");
    for (const char *name : {"inserted", "late-read", "pad", "shared-fill", "tile-of-outer-tensor"})
      for (const char *flag : {"--mlir-print-op-generic", "--mlir-print-debuginfo"})
        QTest::addRow("%s %s", name, flag) << flag;
  }
  void otherSpellingsAreEditedToo() {
    QFETCH(const QString, flag);
    const QString name = QString(QTest::currentDataTag()).section(' ', 0, 0);
    const QByteArray text =
        edited(run("mlir-opt-22", {casePath("edits/" + name), flag}).out.toUtf8());
    QVERIFY2(copiesOf(text) == 0, text);
  }

  void aReadMovesWithItsCommentsAndWhatItNeeds() {
    VERIFY_CONTAINS(edited(contentsOf(casePath("edits/late-read"))), R"(
    %1 = arith.subi %c1, %c1 : index
    // What was there before.
    %2 = tensor.extract %t[%1] : tensor<8xf32> // the head
    %0 = tensor.insert %v into %t[%c1] : tensor<8xf32>
    scf.yield)");
  }

  void aUniformDestinationIsKnownInAnyForm_data() {
    QTest::addColumn<QByteArray>("definition");
    const auto add = [](const char *name, const QByteArray &text) { QTest::newRow(name) << text; };
    add("infinity", "%z = arith.constant dense<0xFF800000> : !t");
    add("splat", "%z = tensor.splat %x : !t");
    add("reshaped", "%c = arith.constant dense<2.0> : tensor<16xf32>\n"
                    "%z = tensor.expand_shape %c [[0, 1]] output_shape [4, 4] : tensor<16xf32> "
                    "into !t");
    add("generate",
        "%z = tensor.generate { ^bb0(%i: index, %j: index): tensor.yield %x : f32 } : !t");
    add("generic",
        R"(%z = linalg.generic {indexing_maps = [#id], iterator_types = ["parallel", "parallel"]}
        outs(%e : !t) { ^bb0(%o: f32): %c = arith.constant 3.0 : f32 linalg.yield %c : f32 } -> !t)");
    add("broadcast",
        "%c = arith.constant dense<2.0> : tensor<4xf32>\n"
        "%z = linalg.broadcast ins(%c : tensor<4xf32>) outs(%e : !t) dimensions = [0]");
  }
  void aUniformDestinationIsKnownInAnyForm() {
    QFETCH(const QByteArray, definition);
    QVERIFY(copiesOf(productsInto(definition)) > 0);
    const QByteArray text = edited(productsInto(definition));
    QVERIFY2(copiesOf(text) == 0, text);
  }

  void newFillsOutlastACseBeforeBufferization() {
    const QString pipeline = QString("builtin.module(cse,%1)").arg(kBufferize);
    const QByteArray text = productsInto("%z = arith.constant dense<0.0> : !t");
    QCOMPARE(copiesOf(edited(text, pipeline), pipeline), 0U);
  }

  void contentsThatAreNeededAreNeverDropped_data() {
    QTest::addColumn<QByteArray>("text");
    QTest::newRow("a bias") << productsInto("%z = linalg.exp ins(%a : !t) outs(%e : !t) -> !t");
    QTest::newRow("a diagonal") << QByteArray(R"(!t = tensor<4x4xf32>
func.func @f(%t: !t, %v: tensor<4xf32>) -> (!t, !t) {
  %d = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i, i)>], iterator_types = ["parallel"]}
      ins(%v : tensor<4xf32>) outs(%t : !t) {
  ^bb0(%in: f32, %old: f32):
    %new = arith.addf %in, %old : f32
    linalg.yield %new : f32
  } -> !t
  return %d, %t : !t, !t
})");
  }
  void contentsThatAreNeededAreNeverDropped() {
    QFETCH(const QByteArray, text);
    QVERIFY(copiesOf(text) > 0);
    QCOMPARE(edited(text), text);
  }
};

IRSCOPE_TEST(EditsTest)
#include "EditsTest.moc"
