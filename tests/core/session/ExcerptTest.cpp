#include "session/Excerpt.h"
#include "session/Reader.h"
#include "support/Support.h"
#include "trace/Printer.h"

#include <QRegularExpression>

#include <random>

using namespace irscope;
using namespace irscope::test;

namespace {

constexpr int kFunctions = 1500;

/// Large enough for its input to be sliced, and for its steps to fill many chunks.
QString manyFunctions() {
  const QByteArray body =
      "(%t: tensor<8xf32>, %x: f32, %n: index) -> (tensor<8xf32>, tensor<8xf32>) {\n" +
      numbered("%k$ = arith.addf %x, %x : f32", 12) + R"(
    %r = scf.for %i = %n to %n step %n iter_args(%u = %t) -> tensor<8xf32> {
      %w = tensor.insert %k3 into %u[%i] : tensor<8xf32>
      scf.yield %w : tensor<8xf32>
    }
    return %r, %t : tensor<8xf32>, tensor<8xf32>
  })";
  return written("functions.mlir", numbered("func.func @f$" + body, kFunctions));
}

/// Labels and stand-ins are named by ids, which an excerpt has its own of.
QString functionIn(const Snapshot &ir, std::string_view name) {
  std::vector<OpId> functions;
  for (const OpId op : ir.trace().opsBorn())
    if (ir.contains(op) && ir.is(op, FormFlag::Function) && ir.symbol(op) == name)
      functions.push_back(op);
  return qt(printOps(ir, functions)).remove(QRegularExpression(R"((?<=\^bb|%detached\.)\d+)"));
}

session::Stripped strippedOf(const QString &path) {
  return session::strip(std::make_shared<const std::string>(contentsOf(path).toStdString()));
}

} // namespace

class ExcerptTest : public QObject {
  Q_OBJECT

private slots:
  void aFunctionReadAloneIsAsInTheWhole() {
    const session::Stripped stripped = strippedOf(
        sessionOf(manyFunctions(), {"-p", "one-shot-bufferize{bufferize-function-boundaries},"
                                          "convert-scf-to-cf,convert-func-to-llvm"}));
    const Recording whole = session::readSession(stripped);
    std::mt19937 random(3);
    for (int round = 0; round < 30; ++round) {
      const std::string name = "f" + std::to_string(round ? random() % kFunctions : 0);
      const StepIndex step =
          round % 5 ? random() % whole.trace.stepCount() : whole.trace.stepCount();
      const session::Excerpt excerpt =
          session::readFunction(stripped, name, step).value_or(session::Excerpt());
      const QString expected = functionIn({whole.trace, step}, name);
      VERIFY_CONTAINS(expected, qt('@' + name));
      QCOMPARE(functionIn({excerpt.trace, excerpt.step}, name), expected);
      QVERIFY(excerpt.trace.opCount() < whole.trace.opCount() * 2 / 3);
    }
  }

  void opsThatMoveBetweenFunctionsAreFollowed() {
    const session::Stripped stripped =
        strippedOf(sessionOf(casePath("hand-written/calls"), {"--inline"}));
    const Recording whole = session::readSession(stripped);
    for (StepIndex step = 0; step <= whole.trace.stepCount(); ++step)
      for (const char *name : {"main", "br", "sq"}) {
        const session::Excerpt excerpt =
            session::readFunction(stripped, name, step).value_or(session::Excerpt());
        QCOMPARE(functionIn({excerpt.trace, excerpt.step}, name),
                 functionIn({whole.trace, step}, name));
      }
  }

  void showPrintsOneFunctionOfAnySession() {
    const QString session = sessionOf(casePath("hand-written/calls"), {"--inline"});
    const QString shown = cli({"show", session, "--function", "@sq", "--step", "0"}).out;
    QVERIFY(shown.startsWith("func.func private @sq") && !shown.contains("@main"));
    VERIFY_CONTAINS(cli({"show", session, "--function", "sq"}).error,
                    "there is no function @sq after step");
    VERIFY_CONTAINS(cli({"show", session, "--function", "sq", "--step", "99"}).error,
                    "there is no step 99");

    const Recording old = session::readSession(oldSession().toStdString());
    const Snapshot last(old.trace, old.trace.stepCount());
    const std::string_view name = last.symbol(last.functions().front());
    QCOMPARE(cli({"show", testFile("sessions/format-1.irscope"), "--function", qt(name)}).out,
             qt(printOps(last, {last.functions().front()})));
  }
};

IRSCOPE_TEST(ExcerptTest)
#include "ExcerptTest.moc"
