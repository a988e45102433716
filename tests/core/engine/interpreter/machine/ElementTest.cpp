#include "../Running.h"

#include <random>

using namespace irscope;
using namespace irscope::interpreter;
using namespace irscope::test;

class ElementTest : public QObject {
  Q_OBJECT

private slots:
  void roundsAsAPFloatDoes() {
    std::mt19937 random(1);
    for (const char *name : {"f16", "bf16", "f8E4M3FN", "f8E5M2", "tf32"}) {
      const Element &element = elementOf(typeOf(name));
      for (int count = 0; count < 20000; ++count) {
        // Few bits, so that many are ties.
        Bits value;
        value.single = std::ldexp(static_cast<float>(random() % 8192) - 4096, random() % 50 - 40);
        llvm::APFloat expected(value.single);
        bool losesInfo = false;
        expected.convert(*element.semantics, llvm::APFloat::rmNearestTiesToEven, &losesInfo);
        element.narrow(&value, 1);
        QVERIFY2(element.toPattern(value) == expected.bitcastToAPInt() ||
                     (expected.isNaN() && std::isnan(value.single)),
                 name);
      }
    }
  }

  void storesEveryPatternOfANarrowType() {
    for (const char *name : {"i1", "i4", "i8", "i13", "f16", "bf16", "f8E4M3FN", "f4E2M1FN"}) {
      const Element &element = elementOf(typeOf(name));
      const Array array = Array::make(element, {});
      for (uint64_t pattern = 0; pattern < 1U << element.bits; ++pattern) {
        const Bits value = element.fromPattern(llvm::APInt(element.bits, pattern));
        array.set({}, {value});
        if (!element.isFloat() || !std::isnan(value.single))
          QCOMPARE(element.toPattern(array.at({}).bits).getZExtValue(), pattern);
      }
    }
  }
};

IRSCOPE_TEST(ElementTest)
#include "ElementTest.moc"
