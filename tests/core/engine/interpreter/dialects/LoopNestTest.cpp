#include "../Running.h"

#include <random>

using namespace irscope;
using namespace irscope::interpreter;
using namespace irscope::test;

class LoopNestTest : public QObject {
  Q_OBJECT

  /// Three loops around loads and a store, with indices and aliasing left to chance. `MARK` stands
  /// where an op can keep it from being run at once.
  static QString randomNest(std::mt19937 &random) {
    const auto pick = [&](const QStringList &choices) {
      return choices[random() % choices.size()];
    };
    const auto place = [&] {
      const QStringList indices{"%i",  "%j",   "%k",    "%i",    "%j",     "%k",
                                "%c2", "%sum", "%back", "%half", "%scaled"};
      return pick({"%a", "%b", "%b", "%c"}) + '[' + pick(indices) + ", " + pick(indices) +
             "] : M\n";
    };
    const QString target = place();
    QString text = R"(func.func @f(%a: M, %b: M, %c: M) {
      %c0 = arith.constant 0 : index %c1 = arith.constant 1 : index %c2 = arith.constant 2 : index
      %c5 = arith.constant 5 : index %c9 = arith.constant 9 : index
      scf.for %i = %c1 to %c5 step %c1 { %back = arith.subi %c9, %i : index
      scf.for %j = %c0 to %c9 step %c2 { scf.for %k = %c0 to %c9 step %c1 {
        %sum = arith.addi %j, %k : index %scaled = arith.muli %k, %c2 : index
        %half = affine.apply affine_map<(k) -> (k floordiv 2)>(%k) MARK
        %n = arith.index_cast %sum : index to i32 %counter = arith.sitofp %n : i32 to f32
        %o = arith.index_cast %back : index to i32 %outer = arith.sitofp %o : i32 to f32)";
    text += " %x = memref.load " + place() + "%y = memref.load " + place();
    text += "%old = memref.load " + (random() % 4 ? target : place());
    text += "%p = arith." + pick({"mulf", "mulf", "subf"}) + " %x, " +
            pick({"%y", "%y", "%counter", "%outer"}) + " : f32\n";
    text += "%q = arith." + pick({"addf", "addf", "subf", "maximumf"}) + " %p, " +
            pick({"%old", "%old", "%y"}) + " : f32\n";
    text += "memref.store %q, " + target + (random() % 4 ? "" : "memref.store %p, " + place());
    return text.append("}}} return }").replace(QRegularExpression("\\bM\\b"), "memref<17x17xf32>");
  }

  static constexpr auto kModel = R"(
    func.func @f(%a: tensor<8x16xf32>, %b: tensor<16x8xf32>, %c: tensor<8x8xf32>) -> tensor<8x8xf32> {
      %d = linalg.matmul ins(%a, %b : tensor<8x16xf32>, tensor<16x8xf32>) outs(%c : tensor<8x8xf32>) -> tensor<8x8xf32>
      %e = linalg.matmul ins(%d, %d : tensor<8x8xf32>, tensor<8x8xf32>) outs(%d : tensor<8x8xf32>) -> tensor<8x8xf32>
      return %e : tensor<8x8xf32> })";
  const std::vector<Argument> three_{Seeded{{1}}, Seeded{{2}}, Seeded{{3}}};

private slots:
  void runsAsEachOpWould() {
    std::mt19937 random(1);
    QString modules;
    for (int count = 0; count < 300; ++count) {
      const QString text = randomNest(random);
      modules += "module {" + QString(text).remove("MARK") + "}\nmodule {" +
                 QString(text).replace("MARK", "%unused = memref.alloca() : memref<i8>") + "}\n";
    }
    for (const char *pipeline : {"", "convert-scf-to-cf"}) {
      mlir::Block &all = *functionOf(modules, pipeline)->getBlock();
      for (auto module = all.begin(); module != all.end();) {
        const auto runNext = [&] {
          return interpreter::run(&(module++)->getRegion(0).front().front(), three_);
        };
        const interpreter::Outcome atOnce = runNext();
        const interpreter::Outcome oneByOne = runNext();
        QCOMPARE(atOnce.status(), RunStatus::Ok);
        // A NaN's sign depends on the order of the processor's operands.
        for (const auto [ours, theirs] : llvm::zip(atOnce.finalArguments, oneByOne.finalArguments))
          QCOMPARE(textOf(ours).replace("-nan", "nan"), textOf(theirs).replace("-nan", "nan"));
      }
    }
  }

  void hashesAContractionAlikeInEveryForm() {
    const Ran reference = ran(kModel, three_, {.hashesFrom = 100});
    QCOMPARE(reference.hashedOps, 2U);
    QVERIFY(reference.values() != ran(kModel, three_).values());
    const std::string bufferize = "one-shot-bufferize{bufferize-function-boundaries}";
    for (const std::string &pipeline : {std::string("linalg-generalize-named-ops"), bufferize,
                                        bufferize + ",convert-linalg-to-affine-loops",
                                        bufferize + ",convert-linalg-to-parallel-loops",
                                        bufferize + ",convert-linalg-to-loops,convert-scf-to-cf"}) {
      const Ran lowered{
          interpreter::run(functionOf(kModel, pipeline.c_str()), three_, {.hashesFrom = 100})};
      QCOMPARE(lowered.values(), reference.values());
    }
  }

  void hashesEveryOperand() {
    const QString reference = ran(kModel, three_, {.hashesFrom = 100}).values();
    for (size_t which = 0; which < three_.size(); ++which) {
      std::vector<Argument> arguments = three_;
      arguments[which] = Seeded{{9}};
      QVERIFY(ran(kModel, arguments, {.hashesFrom = 100}).values() != reference);
    }
    QVERIFY(ran(kModel, three_, {.mostMultiplications = 1500}).isLarge);
    QVERIFY(!ran(kModel, three_, {.mostMultiplications = 1536}).isLarge);
  }

  void findsAHashedOutputOverItsInput() {
    const QString text = R"(func.func @f(%m: memref<8x8xf32>) {
      linalg.matmul ins(%m, %m : memref<8x8xf32>, memref<8x8xf32>) outs(%m : memref<8x8xf32>)
      return })";
    QCOMPARE(ran(text, {Seeded()}, {.hashesFrom = 100}).faultLines(), "race 2");
    const Ran loops{interpreter::run(functionOf(text, "convert-linalg-to-loops"), {Seeded()},
                                     {.hashesFrom = 100})};
    QCOMPARE(loops.status(), RunStatus::Ok);
    QCOMPARE(loops.hashedOps, 0U);
  }
};

IRSCOPE_TEST(LoopNestTest)
#include "LoopNestTest.moc"
