#include "input/PassList.h"
#include "support/Support.h"

using namespace irscope;
using namespace irscope::input;

class PassListTest : public QObject {
  Q_OBJECT

private slots:
  void aPassCanBeTakenOutOfItsNesting() {
    const std::string whole = "builtin.module(a{x=1 y},func.func(b,c),d,func.func(e))";
    PassList passes = listPasses(whole).value_or(PassList());
    QCOMPARE(passes.size(), 5);
    QCOMPARE(spell(passes), whole);
    passes.erase(passes.begin() + 3);
    passes[0] = withoutOption(passes[0], 0);
    QCOMPARE(spell(passes), "builtin.module(a{y},func.func(b,c,e))");
  }

  void onlyAWholePipelineIsListed() {
    QVERIFY(!listPasses("cse,canonicalize"));
    QVERIFY(!listPasses("builtin.module(cse"));
  }
};

IRSCOPE_TEST(PassListTest)
#include "PassListTest.moc"
