#include "suggest/Tweaks.h"

#include "support/Support.h"

using namespace irscope;
using namespace irscope::test;
using namespace irscope::suggest;

class TweaksTest : public QObject {
  Q_OBJECT

private slots:
  void aFinalLoweringIsSplitOff() {
    const SplitPipeline split = splitBeforeLowering(
        "builtin.module(one-shot-bufferize,canonicalize,func.func(cse,convert-linalg-to-loops))");
    QCOMPARE(split.first, "builtin.module(one-shot-bufferize,canonicalize,func.func(cse))");
    QCOMPARE(split.rest, "builtin.module(func.func(convert-linalg-to-loops))");
  }

  void aLoweringThatMayChangeTheCountsStays() {
    for (const char *pipeline :
         {"builtin.module(one-shot-bufferize,convert-linalg-to-loops)",
          "builtin.module(one-shot-bufferize,canonicalize,convert-linalg-to-loops,cse)"}) {
      QCOMPARE(splitBeforeLowering(pipeline).first, pipeline);
      QCOMPARE(splitBeforeLowering(pipeline).rest, "");
    }
  }
};

IRSCOPE_TEST(TweaksTest)
#include "TweaksTest.moc"
