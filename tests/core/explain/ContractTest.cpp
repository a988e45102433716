#include "explain/bufferization/Contract.h"

#include "support/InProcess.h"
#include "support/Text.h"

using namespace irscope;
using namespace irscope::test;
using namespace irscope::analysis;

class ContractTest : public QObject {
  Q_OBJECT

  static Contract contractWith(const QString &options, const char *attributes = "") {
    QByteArray text = R"(!t = tensor<4xf32>
func.func private @set(%t: !t, %x: f32) -> !t {
  %r = linalg.fill ins(%x : f32) outs(%t : !t) -> !t
  return %r : !t
}
func.func @f(%read: !t, %a: !t ATTRIBUTES, %b: !t ATTRIBUTES, %i: index) -> (!t, !t) {
  %x = tensor.extract %read[%i] : !t
  %p = tensor.insert %x into %a[%i] : !t
  %q = call @set(%b, %x) : (!t, f32) -> !t
  return %p, %q : !t, !t
})";
    text.replace("ATTRIBUTES", attributes);
    return contractOf(recorded(text, "builtin.module(one-shot-bufferize{" + options + "})").trace);
  }

  static std::vector<std::string> described(const Contract &before, const Contract &after,
                                            bool isBrief) {
    return explain::describe(changesOf(before, after), isBrief);
  }

private slots:
  void writesAreFollowedIntoCallees() {
    const Contract copying =
        contractWith("bufferize-function-boundaries", "{bufferization.writable = false}");
    const Contract inPlace = contractWith("bufferize-function-boundaries");
    const QString layout = "; now returns a buffer with another layout from @f";
    QCOMPARE(qt(joined(described(copying, inPlace, true), "; ")),
             "now overwrites arguments 1 and 2 of @f" + layout);
    QCOMPARE(qt(joined(described(copying, inPlace, false), "; ")),
             "now overwrites argument 1 of @f; now overwrites argument 2 of @f" + layout);
    QVERIFY(described(inPlace, inPlace, true).empty());
  }

  void aRequiredLayoutIsAChange() {
    QCOMPARE(described(contractWith("bufferize-function-boundaries"),
                       contractWith("bufferize-function-boundaries "
                                    "function-boundary-type-conversion=identity-layout-map"),
                       true)
                 .at(0),
             "now requires the identity layout for arguments 0, 1 and 2 of @f");
  }
};

IRSCOPE_TEST(ContractTest)
#include "ContractTest.moc"
