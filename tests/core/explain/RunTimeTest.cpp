#include "explain/passes/RunTime.h"

#include "support/Support.h"

using namespace irscope;
using namespace irscope::test;

class RunTimeTest : public QObject {
  Q_OBJECT

private slots:
  void aDifferenceCountsOnlyBeyondTheSpread() {
    const RunTime original{.seconds = 0.010, .spread = 0.001};
    const auto against = [&](double seconds) {
      return qt(explain::compareTimes(original, {.seconds = seconds}, true));
    };
    VERIFY_CONTAINS(against(0.011), "as fast, within the spread");
    VERIFY_CONTAINS(against(0.005), "2.00 times as fast: 5.0 ms");
    VERIFY_CONTAINS(against(0.020), "fewer copies, and yet is slower, by a factor of 2.00");
  }
};

IRSCOPE_TEST(RunTimeTest)
#include "RunTimeTest.moc"
