#include "input/Pipelines.h"
#include "support/Support.h"

using namespace irscope;
using namespace irscope::test;

class PipelinesTest : public QObject {
  Q_OBJECT

private slots:
  void optionsAreEditedInPlace() {
    input::Pipeline pipeline =
        input::parsePipeline("m( f(p{a=1 l={x y} b}), q )").value_or(input::Pipeline());
    input::PipelineEntry *pass = input::findPass(pipeline, "p");
    QVERIFY(pass);
    input::setOption(*pass, "a", std::nullopt);
    input::setOption(*pass, "c", "2");
    QCOMPARE(input::spell(pipeline), "m(f(p{l={x y} b c=2}),q)");
    QVERIFY(!input::parsePipeline("m(p{a)"));
  }
};

IRSCOPE_TEST(PipelinesTest)
#include "PipelinesTest.moc"
