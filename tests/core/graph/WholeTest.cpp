#include "graph/Whole.h"
#include "Pictures.h"
#include "graph/Dot.h"
#include "graph/Functions.h"

using namespace irscope;
using namespace irscope::graph;
using namespace irscope::test;

namespace {

Graph wholeAt(const Trace &trace, StepIndex step, WholeOptions options = {}) {
  options.from = options.to = step;
  options.function = largestFunction({trace, step});
  return wholeGraphOf(trace, analysis::Buffers(trace), analysis::ledgerOf(trace), options);
}

const Node &labelled(const Graph &graph, std::string_view label) {
  return graph.nodes.at(std::ranges::find(graph.nodes, label, &Node::label) - graph.nodes.begin());
}

/// No two stretches of it are alike.
QByteArray irregularChain(int length) {
  QString text = "func.func @f(%v0: f32) -> f32 {\n";
  for (int at = 1; at <= length; ++at)
    text += QString("%v%1 = func.call @g%1(%v%2) : (f32) -> f32\n").arg(at).arg(at - 1);
  text += QString("return %v%1 : f32\n}\n").arg(length);
  for (int at = 1; at <= length; ++at)
    text += QString("func.func private @g%1(f32) -> f32\n").arg(at);
  return text.toUtf8();
}

} // namespace

class WholeTest : public QObject {
  Q_OBJECT

  const Trace layers_ = recordedCase("layers", preset("default")).trace;

private slots:
  void aModelReadsTheSameAsTensorsAsBuffersAndAsLoops() {
    for (const StepIndex step :
         {StepIndex{0}, firstStep(layers_, StepKind::Lower) - 1, layers_.stepCount()}) {
      const Graph graph = wholeAt(layers_, step);
      QCOMPARE(labelsOf(graph),
               (QStringList{"× 4", "matmul", "negf, exp", "add", "return", "%h0", "%w"}));
      QCOMPARE(flowsOf(graph),
               (QStringList{"%h0 > add", "%h0 > matmul", "%w > matmul", "add > return",
                            "matmul > negf, exp", "negf, exp > add"}));
      QCOMPARE(qt(labelled(graph, "× 4").detail), "in a row, 3 ops each");
    }
  }

  void copiesAreBadgesOnTheirCauses() {
    for (const StepIndex step : {StepIndex{0}, layers_.stepCount()}) {
      const Graph graph = wholeAt(layers_, step);
      QCOMPARE(qt(badgeOf(labelled(graph, "× 4"))), "4 copies in all");
      QCOMPARE(qt(descriptionOf(labelled(graph, "matmul"))), "matmul 4×4, causes 1 copy of 64 B");
      QCOMPARE(qt(layers_.opName(labelled(graph, "matmul").firstCopy)), "memref.copy");
      QCOMPARE(labelled(graph, "add").copies, 0U);
    }
  }

  void everyStepHasTheMatmulsAndAllTheCopies() {
    for (StepIndex step = 0; step <= layers_.stepCount(); ++step) {
      const Graph graph = wholeAt(layers_, step);
      uint32_t copies = 0;
      for (const Node &node : graph.nodes)
        copies += node.cluster < 0 || node.kind == Node::Kind::Repeat ? node.copies : 0;
      QVERIFY2(copies == 4 && labelsOf(graph).contains("× 4"),
               qPrintable(QString::number(step) + ": " + labelsOf(graph).join("; ")));
    }
  }

  void aNodeKeepsItsKeyThroughThePipeline() {
    QCOMPARE(labelled(wholeAt(layers_, layers_.stepCount()), "negf, exp").key,
             labelled(wholeAt(layers_, 0), "negf, exp").key);
  }

  void aRepeatShowsTheChosenLayerOrThatOfTheFocus() {
    const auto matmulOf = [&](const WholeOptions &options) {
      const OpId op = std::get<OpId>(labelled(wholeAt(layers_, 0, options), "matmul").target);
      return qt(layers_.valueName(layers_.result(op, 0)));
    };
    QCOMPARE(matmulOf({}), "%m1");
    QCOMPARE(matmulOf({.layers = {{labelled(wholeAt(layers_, 0), "× 4").key, 1}}}), "%m2");
    QCOMPARE(matmulOf({.focus = layers_.value(valueNamed(layers_, "%e3")).op}), "%m3");
  }

  void aNodeOpensToItsFoldedOpsAndItsBody() {
    const uint64_t key = labelled(wholeAt(layers_, 0), "negf, exp").key;
    const QStringList flows = flowsOf(wholeAt(layers_, 0, {.isOpen = {{key, true}}}));
    for (const char *flow : {"empty > negf, exp", "negf > exp", "exp > yield"})
      QVERIFY2(flows.contains(flow), qPrintable(flows.join("; ")));
  }

  void layersThatAreWiredDifferentlyAreNoRepeat() {
    const QByteArray text = contentsOf(casePath("layers"))
                                .replace("ins(%g2, %h1", "ins(%g2, %m2")
                                .replace("ins(%g4, %h3", "ins(%g4, %m4");
    const QStringList labels = labelsOf(wholeAt(recorded(text).trace, 0));
    QVERIFY2(!labels.contains("× 4"), qPrintable(labels.join("; ")));
  }

  void anOpWithTwoResultsKeepsTheShapeOfItsFirst() {
    const Trace trace = recorded(R"(
      #id = affine_map<(i) -> (i)>
      func.func @f(%a: tensor<4xf32>, %b: tensor<4xi32>) -> (tensor<4xf32>, tensor<4xi32>) {
        %r:2 = linalg.generic {indexing_maps = [#id, #id], iterator_types = ["parallel"]}
            outs(%a, %b : tensor<4xf32>, tensor<4xi32>) {
        ^bb0(%x: f32, %y: i32):
          %n = arith.negf %x : f32
          linalg.yield %n, %y : f32, i32
        } -> (tensor<4xf32>, tensor<4xi32>)
        return %r#0, %r#1 : tensor<4xf32>, tensor<4xi32>
      })",
                                 kBufferize)
                            .trace;
    for (const StepIndex step : {StepIndex{0}, trace.stepCount()})
      QCOMPARE(qt(labelled(wholeAt(trace, step), "negf").detail), "4×f32");
  }

  void unrelatedOpsStandInOneColumn() {
    const Trace trace = recorded(R"(
      func.func private @a()
      func.func private @b()
      func.func private @c()
      func.func @f(%x: f32) -> f32 {
        call @a() : () -> ()
        %y = math.exp %x : f32
        call @b() : () -> ()
        call @c() : () -> ()
        return %y : f32
      })")
                            .trace;
    const Graph graph = wholeAt(trace, 0);
    QStringList below;
    for (const Edge &edge : graph.edges)
      if (edge.kind == Edge::Kind::Order)
        below << qt(graph.nodes[edge.from].label + " > " + graph.nodes[edge.to].label);
    QCOMPARE(below, (QStringList{"call @a > call @b", "call @b > call @c"}));
  }

  void aLongFunctionIsGroupedAndEveryOpCanBeReached() {
    const Trace trace = recorded(irregularChain(300)).trace;
    const Graph graph = wholeAt(trace, 0, {.mostNodes = 20});
    size_t ops = 0;
    for (const Node &node : graph.nodes)
      ops += node.ops.size();
    QCOMPARE(ops, 301U);
    QVERIFY(graph.nodes.size() <= 20);
    const OpId middle = trace.value(valueNamed(trace, "%v150")).op;
    const Graph opened =
        wholeAt(trace, 0, {.focus = middle, .revealsFocus = true, .mostNodes = 20});
    QCOMPARE(labelled(opened, "call @g150").ops, std::vector{middle});
  }
};

IRSCOPE_TEST(WholeTest)
#include "WholeTest.moc"
