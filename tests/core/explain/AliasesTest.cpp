#include "explain/bufferization/Aliases.h"
#include "support/InProcess.h"

using namespace irscope;
using namespace irscope::test;

namespace {

/// At the decision that joins `name` to others.
explain::AliasLine lineWith(const Trace &trace, const char *name) {
  const ValueId value = valueNamed(trace, name);
  const Snapshot ir(trace, trace.mergesInto(value).at(0).step);
  return explain::lineFor(ir, analysis::Aliases(ir).around({value}).at(0));
}

} // namespace

class AliasesTest : public QObject {
  Q_OBJECT

private slots:
  void theSignAgreesWithTheDecision() {
    const Trace trace = recorded(R"(
      func.func @f(%t: tensor<8xf32>, %s: tensor<8xf32>, %v: f32, %i: index) -> (f32, f32) {
        %new = tensor.insert %v into %t[%i] : tensor<8xf32>
        %part = tensor.extract_slice %s[0] [4] [1] : tensor<8xf32> to tensor<4xf32>
        %x = tensor.extract %new[%i] : tensor<8xf32>
        %y = tensor.extract %part[%i] : tensor<4xf32>
        return %x, %y : f32, f32
      })",
                                 kBufferize)
                            .trace;
    QCOMPARE(qt(lineWith(trace, "%new").members.text()), "%t ≡ %new");
    const explain::AliasLine slice = lineWith(trace, "%part");
    QCOMPARE(qt(slice.members.text()), "%s ≈ %part");
    QCOMPARE(qt(slice.detail.text()), "%part is a view of %s.");
  }
};

IRSCOPE_TEST(AliasesTest)
#include "AliasesTest.moc"
