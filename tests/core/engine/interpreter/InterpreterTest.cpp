#include "Running.h"

using namespace irscope;
using namespace irscope::interpreter;
using namespace irscope::test;

class InterpreterTest : public QObject {
  Q_OBJECT

private slots:
  void seedsTensorsAndMemRefsAlike() {
    const auto elements = [](const QString &type) {
      return ran(QString("func.func @f(%a: T) -> T { return %a : T }").replace('T', type),
                 {Seeded{{7}, {2, 3}}})
          .values();
    };
    const QString expected = elements("tensor<2x3xf32>");
    QCOMPARE(expected.count(','), 5);
    QCOMPARE(elements("tensor<?x?xf32>"), expected);
    QCOMPARE(elements("memref<*xf32>"), expected);
    QCOMPARE(elements("memref<2x?xf32, strided<[1, 9], offset: 4>>"), expected);
    QCOMPARE(elements("memref<2x3xf32, strided<[?, -2], offset: ?>>"), expected);
  }

  void keepsArgumentsAsTheyWereAndAsTheyEnd() {
    const Ran run =
        ran(R"(func.func @f(%m: memref<?xi32>, %x: i32, %out: memref<2xi32>) {
      affine.store %x, %m[1] : memref<?xi32>
      affine.store %x, %out[0] : memref<2xi32>
      return })",
            {attributeOf("dense<[1, 2]> : tensor<2xi32>"), attributeOf("7 : i32"), Unwritten()});
    QCOMPARE(textOf(run.arguments[0]), "[1, 2]");
    QCOMPARE(textOf(run.finalArguments[0]), "[1, 7]");
    QCOMPARE(textOf(run.finalArguments[2]), "[7, ?]");
    QCOMPARE(run.faultLines(), "uninitialized 4 1");
  }

  void refusesArgumentsThatDoNotFit() {
    const QString text = "func.func @f(%t: tensor<2xi32>) { return }";
    VERIFY_CONTAINS(ran(text).values(), "it takes 1 argument, not 0");
    for (const char *given :
         {"7 : i32", "dense<1> : tensor<3xi32>", "dense<1.0> : tensor<2xf32>", "unit"})
      VERIFY_CONTAINS(ran(text, {attributeOf(given)}).values(), "must be of type tensor<2xi32>");
  }

  void namesWhatItCannotRun() {
    const QString text = R"(func.func @g() { "other.op"() : () -> ()
      return }
      func.func @f(%calls: i1) { scf.if %calls { func.call @g() : () -> () }
      return })";
    const Ran run = ran(text, {attributeOf("true")});
    QCOMPARE(run.status(), RunStatus::Unknown);
    QCOMPARE(run.values(), "irscope cannot run other.op (line 1).");
    QCOMPARE(ran(text, {attributeOf("false")}).status(), RunStatus::Ok);
    QCOMPARE(firstUnknownOp(functionOf(text))->getName().getStringRef(), "other.op");
    VERIFY_CONTAINS(ranOps("i256", "%r = arith.constant 1 : i256").values(), "the type i256");
  }

  void stopsAtItsLimits() {
    const Ran endless = ran("func.func @f() { cf.br ^a ^a: cf.br ^a }", {}, {.seconds = 0.01});
    QCOMPARE(endless.ending, Ending::Limit);
    VERIFY_CONTAINS(endless.values(), "time limit");
    VERIFY_CONTAINS(ran("func.func @f() { call @f() : () -> () return }").values(),
                    "nest too deeply");
    VERIFY_CONTAINS(
        ranOps("memref<99999999999xi8>", "%r = memref.alloc() : memref<99999999999xi8>").values(),
        "the memory limit is 4096 MB");
  }

  void countsWhatHappens() {
    const Ran run = ranOps("index", R"(
      %kept = memref.alloca() : memref<4xi32>
      scf.for %i = %c0 to %c3 step %c1 {
        %m = memref.alloc() : memref<4xi32>
        memref.copy %kept, %m : memref<4xi32> to memref<4xi32>
        memref.dealloc %m : memref<4xi32>
      }
      %r = arith.constant 0 : index)");
    QCOMPARE(run.status(), RunStatus::Ok);
    QCOMPARE(run.allocations, 4U);
    QCOMPARE(run.copies, 3U);
    QCOMPARE(run.peakBytes, 32U);
  }

  void recordsCallsAndSeedsWhatIsMissing() {
    const QString text = R"(func.func private @g(memref<i32>) -> f32
      func.func @f(%m: memref<i32>) -> (f32, tensor<4xf32>) {
        %x = call @g(%m) : (memref<i32>) -> f32
        %nine = arith.constant 9 : i32
        memref.store %nine, %m[] : memref<i32>
        %w = arith.constant dense_resource<__elided__> : tensor<4xf32>
        return %x, %w : f32, tensor<4xf32> })";
    const Argument five = attributeOf("dense<5> : tensor<i32>");
    const Ran run = ran(text, five);
    QCOMPARE(run.events.size(), 1U);
    QCOMPARE(run.events[0].callee, "g");
    QCOMPARE(run.events[0].arguments[0].at(0).integer, 5);
    QCOMPARE(run.seededCalls, 1U);
    QCOMPARE(run.seededConstants, 1U);
    QCOMPARE(ran(text, five).values(), run.values());
    QVERIFY(ran(text, five, {.seed = 1}).values() != run.values());
  }

  void printsAClockAsOpen() {
    const Ran run = ran(R"(func.func private @rtclock() -> f64
      func.func @f() { %t = call @rtclock() : () -> f64
        %v = arith.constant dense<[1.5, 2.0]> : vector<2xf32>
        vector.print %t : f64
        vector.print %v : vector<2xf32>
        return })");
    QCOMPARE(run.status(), RunStatus::Ok);
    QCOMPARE(run.printed.text, "?\n( 1.5, 2 )\n");
    QCOMPARE(run.printed.outline, "\1\n( \1, \1 )\n");
    QCOMPARE(run.printed.numbers[1].real, 1.5);
  }

  void previewsValues() {
    mlir::Operation *function = functionOf(R"(func.func @f() {
      %m = memref.alloc() : memref<3xindex>
      affine.for %i = 0 to 3 { affine.store %i, %m[%i] : memref<3xindex> }
      memref.dealloc %m : memref<3xindex>
      return })");
    const interpreter::Outcome outcome = interpreter::run(function, {}, {.previewElements = 2});
    mlir::Operation &alloc = function->getRegion(0).front().front();
    const ValuePreview buffer = outcome.previews.lookup(alloc.getResult(0));
    QCOMPARE(toText(buffer.contents), "[0, 1, …]");
    QVERIFY(!buffer.varies);
    QVERIFY(outcome.previews.lookup(alloc.getNextNode()->getRegion(0).getArgument(0)).varies);
  }
};

IRSCOPE_TEST(InterpreterTest)
#include "InterpreterTest.moc"
