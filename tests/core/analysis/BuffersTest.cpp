#include "analysis/bufferization/Buffers.h"
#include "support/InProcess.h"

#include <set>

using namespace irscope;
using namespace irscope::analysis;
using namespace irscope::test;

class BuffersTest : public QObject {
  Q_OBJECT

private slots:
  void aBufferKeepsItsLetterFromTensorToMemref() {
    const Trace trace = recorded(contentsOf(examplePath()), preset("default")).trace;
    const Buffers buffers(trace);
    const auto numberOf = [&](const char *name) {
      return buffers.numberOf(valueNamed(trace, name));
    };
    QVERIFY(numberOf("%new") == numberOf("%t_copy") && numberOf("%new") == numberOf("%t_copy_buf"));
    QVERIFY(numberOf("%e") == numberOf("%tmp") && numberOf("%e") == numberOf("%tmp_buf"));
    QCOMPARE((std::set{0U, numberOf("%t"), numberOf("%new"), numberOf("%e")}).size(), 4);
  }

  void aCopyDiffersFromItsSourceInLetterAndColour_data() {
    QTest::addColumn<QByteArray>("text");
    QTest::addColumn<QString>("pipeline");
    QTest::newRow("a folded materialization")
        << contentsOf(casePath("materializations")) << "canonicalize";
    QTest::newRow("conflicts") << contentsOf(casePath("conflict")) << kBufferize;
    QTest::newRow("a loop's argument") << contentsOf(casePath("hoisting")) << kHoist;
    QByteArray many = "func.func @f(%t: tensor<4xf32>, %v: f32, %i: index) -> tensor<4xf32> {\n";
    for (size_t copy = 0; copy <= kBufferColours.size(); ++copy)
      many += QString("%u%1 = tensor.insert %v into %t[%i] : tensor<4xf32>\n").arg(copy).toUtf8();
    QTest::newRow("more copies than colours") << many + "return %t : tensor<4xf32> }" << kBufferize;
  }
  void aCopyDiffersFromItsSourceInLetterAndColour() {
    QFETCH(const QByteArray, text);
    QFETCH(const QString, pipeline);
    const Trace trace = recorded(text, pipeline).trace;
    const Buffers buffers(trace);
    const Snapshot last = lastOf(trace);
    int copies = 0;
    for (const OpId op : trace.opsBorn())
      if (const ValueId source = last.operand(op, OperandRole::CopySource); exists(source)) {
        const ValueId target = last.operand(op, OperandRole::CopyTarget);
        ++copies;
        QVERIFY2(
            colourOfBuffer(buffers.numberOf(source)) !=
                colourOfBuffer(buffers.numberOf(exists(target) ? target : trace.result(op, 0))),
            trace.valueName(source).c_str());
      }
    QVERIFY(copies > 0);
  }
};

IRSCOPE_TEST(BuffersTest)
#include "BuffersTest.moc"
