#include "analysis/provenance/Locations.h"
#include "support/InProcess.h"
#include "support/Text.h"

using namespace irscope;
using namespace irscope::test;

namespace {

/// A function of constants, whose locations are each made of the two before.
QByteArray locatedConstants(int count, const QString &location) {
  QString aliases = "#l0 = loc(\"a #@1.py\":1:1)\n#l1 = loc(\"b.py\":2:1)\n";
  QString body;
  for (int index = 2; index < count; ++index) {
    aliases += QString("#l%1 = loc(%2)\n")
                   .arg(index)
                   .arg(QString(location)
                            .replace("LAST", QString("#l%1").arg(index - 1))
                            .replace("OTHER", QString("#l%1").arg(index - 2)));
    body += QString("%c%1 = arith.constant %1 : i32 loc(#l%1)\n").arg(index);
  }
  return (aliases + "func.func @f() {\n" + body + "return\n}").toUtf8();
}

OpId lastConstantOf(const Trace &trace) {
  return OpId{static_cast<uint32_t>(trace.opsBornAt(0).size() - 1)};
}

} // namespace

class LocationsTest : public QObject {
  Q_OBJECT

private slots:
  void aLongChainOfCallsReadsWhole() {
    const Trace trace =
        recorded(locatedConstants(100, R"(callsite("f"("m.py":7:1) at LAST))")).trace;
    std::string expected = "\"b.py\":2:1";
    for (int index = 2; index < 100; ++index)
      expected = concat(R"(callsite("f"("m.py":7:1) at )", expected, ')');
    QCOMPARE(analysis::locationOf(trace, lastConstantOf(trace)), "loc(" + expected + ')');
    const std::vector<analysis::SourcePosition> places =
        analysis::sourcePositionsOf(trace, lastConstantOf(trace));
    QCOMPARE(places.size(), 99);
    QCOMPARE(places.back().file, "b.py");
  }

  void sharedPartsAreStoredOnce() {
    const Trace trace =
        recorded(locatedConstants(60, R"(fused<"x">["n"(OTHER), "m"(LAST)])")).trace;
    size_t bytes = 0;
    for (uint32_t id = 1; id <= trace.stringCount(); ++id)
      bytes += trace.text(StringId{id}).size();
    QVERIFY(bytes < 40'000);
    QCOMPARE(analysis::locationOf(trace, OpId{3}),
             "loc(fused<\"x\">[\"n\"(\"a #@1.py\":1:1), \"m\"(\"b.py\":2:1)])");
    const std::string cut = analysis::locationOf(trace, lastConstantOf(trace), 1000);
    QVERIFY(cut.ends_with("…") && cut.size() < 1100);
  }
};

IRSCOPE_TEST(LocationsTest)
#include "LocationsTest.moc"
