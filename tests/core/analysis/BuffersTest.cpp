#include "analysis/Buffers.h"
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
};

IRSCOPE_TEST(BuffersTest)
#include "BuffersTest.moc"
