// Stepping, selecting and breaking, in the real window.

#include "query/Decisions.h"
#include "query/Headline.h"
#include "support/Driver.h"
#include "trace/Printer.h"
#include "views/graphs/GraphCanvas.h"
#include "views/ir/IrView.h"
#include "views/ir/SourceEditor.h"
#include "views/widgets/Labels.h"

#include <QApplication>
#include <QClipboard>
#include <QFileInfo>
#include <QTextBlock>
#include <QToolButton>

using namespace irscope;
using namespace irscope::test;
using namespace irscope::views;

namespace {

constexpr auto kIr = "IR before and after the step";

QString example() { return testFile("../resources/example.mlir"); }

QString chainOfInserts(int length) {
  QString text = "func.func @f(%t0: tensor<4xf32>, %x: f32, %i: index) -> tensor<4xf32> {\n";
  for (int index = 1; index <= length; ++index)
    text += QString("%t%1 = tensor.insert %x into %t%2[%i] : tensor<4xf32>\n")
                .arg(index)
                .arg(index - 1);
  return written("chain.mlir",
                 (text + QString("return %t%1 : tensor<4xf32>\n}").arg(length)).toUtf8());
}

void clickInIr(Driver &driver, const Target &target) {
  auto *view = driver.find<IrView>(kIr);
  driver.click(view->viewport(), view->placeOf(target).value_or(QPoint(-1, -1)));
}

std::optional<size_t> nodeWhere(const GraphCanvas &canvas,
                                const std::function<bool(const graph::Node &)> &matches) {
  const auto &nodes = canvas.drawing().graph.nodes;
  const auto found = std::ranges::find_if(nodes, matches);
  return found == nodes.end() ? std::nullopt : std::optional<size_t>(found - nodes.begin());
}

} // namespace

class Debugging : public QObject {
  Q_OBJECT

private slots:
  void theReadBehindBertsCostliestCopyIsTwoClicksAway() {
    if (modelPath("bert").isEmpty())
      QSKIP("IRSCOPE_CORPUS does not name a corpus.");
    Driver driver(modelPath("bert"));
    const query::Entry costliest =
        *std::ranges::min_element(driver.workspace.insights().ledger, query::costsMore);
    const DecisionRow *decision = query::decisionAt(driver.trace(), costliest.reason.step);
    QVERIFY(costliest.copies() && decision && exists(decision->read));

    auto *ledger = driver.find<ItemView>("Casts and copies");
    driver.clickRow(ledger, 0);
    QVERIFY(driver.workspace.selectedOp() == costliest.op);
    driver.look("1-bert-copy");
    driver.click(
        ledger->viewport(),
        ledger->placeOf(ledger->model()->index(0, 0), decision->read).value_or(QPoint(-1, -1)));
    QVERIFY(driver.workspace.selectedOp() == decision->read);
    QVERIFY(driver.find<IrView>(kIr)->placeOf(decision->read));
    driver.look("1-bert-read");
  }

  void aLoadLeadsBackToItsExtractAndItsLine() {
    Driver driver(casePath("gather"));
    driver.press("End");
    const OpId load = opNamed(driver.workspace.ir(), "memref.load");
    driver.workspace.select(load);
    driver.settle();
    driver.workspace.select({});
    clickInIr(driver, load);
    QCOMPARE(driver.selectedOpName(), "memref.load");
    driver.press("B");
    driver.press("B");
    QCOMPARE(driver.selectedOpName(), "tensor.extract");
    driver.press("Alt+6");
    driver.look("2-gather-extract");
    driver.press("L");
    VERIFY_CONTAINS(driver.find<SourceEditor>("Source")->textCursor().block().text(),
                    "%v = tensor.extract %table");
    driver.look("2-gather-source");
  }

  void continueAndReverseContinueStopAtEachCopy() {
    Driver driver(casePath("conflict"));
    driver.press("Ctrl+B");
    driver.type("memref.copy");
    driver.press("Return");
    QCOMPARE(driver.rowsOf("Breakpoints"), QStringList("on | Op memref.copy | 2 hits"));
    driver.press("F5");
    const StepIndex first = driver.workspace.step();
    VERIFY_CONTAINS(driver.headline(), "Bufferize bufferization.alloc_tensor");
    driver.press("F5");
    QVERIFY(driver.workspace.step() > first);
    driver.look("3-break");
    driver.press("F5");
    QCOMPARE(driver.workspace.step(), driver.trace().stepCount());
    driver.press("Shift+F5");
    driver.press("Shift+F5");
    QCOMPARE(driver.workspace.step(), first);
  }

  void continueWaitsForTheHitsOfALargeRecording() {
    Driver driver;
    driver.window.project().request.origin.pipeline = "one-shot-bufferize{copy-before-write}";
    driver.open(chainOfInserts(2000));
    driver.workspace.toggle({BreakOn::OpName, "memref.store"});
    QVERIFY(driver.workspace.hits().steps.empty());
    driver.press("F5");
    QCOMPARE(driver.workspace.step(),
             firstStep(driver.trace(), StepKind::Bufferize, "tensor.insert"));
  }

  void aForkFromALargeStepIsPrintedOnAnotherThread() {
    Driver driver;
    Project &project = driver.window.project();
    project.request.origin.pipeline = "one-shot-bufferize{copy-before-write}";
    driver.open(chainOfInserts(2000));
    std::string forked;
    connect(&project, &Project::forkWanted, &project,
            [&](const jobs::Request &request) { forked = request.origin.input; });
    driver.press("C");
    const std::string asked = printIr(driver.workspace.ir());
    project.fork({.pipeline = "cse"}, Project::From::Step);
    QVERIFY(forked.empty());
    driver.press("End");
    QCOMPARE(forked, asked);
  }

  void bytecodeIsShownAsItsText_data() {
    QTest::addColumn<int>("length");
    QTest::newRow("small") << 3;
    QTest::newRow("large") << 6000;
  }
  void bytecodeIsShownAsItsText() {
    QFETCH(const int, length);
    const QString path = scratch("chain.mlirbc");
    QCOMPARE(run("mlir-opt-22", {chainOfInserts(length), "--emit-bytecode", "-o", path}).code, 0);
    Driver driver;
    driver.window.project().request.origin.pipeline = "cse";
    driver.open(path);
    driver.press("Ctrl+2");
    const auto *editor = driver.find<SourceEditor>("Source");
    QCOMPARE(editor->toPlainText().count("tensor.insert"), length);
    QVERIFY(editor->isReadOnly());
    QVERIFY(!driver.window.project().hasUnsavedSource());
    driver.look("bytecode");
  }

  void movingTheReadFirstRemovesTheCopy() {
    Driver driver(written("conflict.mlir", contentsOf(casePath("conflict"))));
    const auto conflicts = [&] {
      return driver.rowsOf("Casts and copies").filter("(conflict").size();
    };
    QCOMPARE(conflicts(), 2);
    driver.workspace.stepTo(firstStep(driver.trace(), StepKind::Bufferize, "tensor.extract"));
    driver.press("Ctrl+2");
    for (const char *key :
         {"Ctrl+Home", "Down", "Down", "Down", "Shift+Down", "Ctrl+X", "Up", "Ctrl+V"})
      driver.press(key);
    QVERIFY(driver.window.project().hasUnsavedSource());
    driver.press("Ctrl+R");
    QCOMPARE(conflicts(), 0);
    VERIFY_CONTAINS(driver.headline(), "Bufferize tensor.extract");
    QCOMPARE(contentsOf(scratch("conflict.mlir")), contentsOf(casePath("conflict")));
    driver.look("4-edited");
  }

  void panelsKeepUpWhileStepsArrive() {
    const QString input = modelPath("deepseek-r1-decode");
    if (input.isEmpty())
      QSKIP("IRSCOPE_CORPUS does not name a corpus.");
    const QString session = sessionOf(input);
    qputenv("PACED_SESSION", session.toUtf8());
    qputenv("IRSCOPE_RECORDER", testFile("support/paced-recorder.sh").toUtf8());
    const auto restore = qScopeGuard([] { qunsetenv("IRSCOPE_RECORDER"); });
    Driver driver;
    driver.window.open(input);
    std::set<StepIndex> totals;
    for (int piece = 0; piece < 20; ++piece) {
      written(QFileInfo(session).fileName() + QString(".%1").arg(piece), "");
      for (int repeat = 0; repeat < 12; ++repeat) {
        QTest::keyClick(&driver.window, Qt::Key_Right);
        QTest::qWait(4);
        totals.insert(driver.trace().stepCount());
        QCoreApplication::processEvents();
        if (driver.workspace.isOpen())
          VERIFY_CONTAINS(driver.headline(),
                          qt(query::titleOf(driver.trace(), driver.workspace.step()).text()));
      }
      if (piece == 15) {
        QTRY_VERIFY(!driver.workspace.insights().ledger.empty());
        driver.look("5-arriving");
      }
    }
    driver.settle();
    QVERIFY(totals.size() > 3);
    driver.press("Right");
    const StepIndex step = driver.workspace.step();
    QVERIFY(step > 0 && driver.workspace.recording().outcome);
    const OpId subject = driver.trace().step(step).subject;
    VERIFY_CONTAINS(driver.find<ElidedLabel>("place")->text(), QString("Step %1 of").arg(step));
    QVERIFY(driver.find<ItemView>("Steps")->currentIndex().data().toString().contains(
        QString::number(step)));
    QVERIFY(driver.find<IrView>(kIr)->placeOf(subject));
    QVERIFY(nodeWhere(*driver.find<GraphCanvas>("Op graph"),
                      [&](auto &node) { return node.target == Target(subject); }));
    driver.look("5-arrived");
  }

  void keysStepByRewritePassAndLandmark() {
    Driver driver(example());
    const Trace &trace = driver.trace();
    const auto after = [&](const char *key) {
      driver.press(key);
      return driver.workspace.step();
    };
    QCOMPARE(after("Right"), 1);
    QCOMPARE(after("C"), firstStep(trace, StepKind::CopyInsertion));
    QCOMPARE(after("Ctrl+Right"), firstStep(trace, StepKind::Bufferize));
    const StepIndex hoist = after("H");
    QCOMPARE(hoist, firstStep(trace, StepKind::Hoist));
    driver.look("hoist");
    QCOMPARE(after("Shift+Left"), hoist - 1);
    QVERIFY(trace.step(after("Left")).kind == StepKind::Materialization);
    QCOMPARE(after("Alt+Left"), firstStep(trace, StepKind::Bufferize));
    QCOMPARE(after("Home"), 0);
    auto *timeline = driver.find<QWidget>("timeline");
    driver.click(timeline, QPoint(timeline->width() - 1, 20));
    QCOMPARE(driver.workspace.step(), trace.stepCount());
    driver.press("Ctrl+G");
    driver.type("7");
    QCOMPARE(after("Return"), 7);
    driver.press("Alt+4");
    driver.press("Space");
    QTRY_COMPARE(driver.workspace.step(), trace.stepCount());
  }

  void oneSelectionShowsEverywhereAndFollowsReplacements() {
    Driver driver(example());
    driver.press("C");
    auto *canvas = driver.find<GraphCanvas>("Op graph");
    const auto insert =
        nodeWhere(*canvas, [](auto &node) { return node.label == "%new = tensor.insert"; });
    driver.click(canvas, canvas->screenBoxOf(insert.value_or(0)).center().toPoint());
    QCOMPARE(driver.selectedOpName(), "tensor.insert");
    driver.press("End");
    QCOMPARE(driver.selectedOpName(), "memref.store");
    driver.press("Shift+C");
    driver.press("Shift+C");
    const ValueId copy = valueNamed(driver.trace(), "%t_copy");
    clickInIr(driver, copy);
    VERIFY_CONTAINS(driver.find<ItemView>("Alias sets")->currentIndex().data().toString(),
                    "%t_copy ≡ %new");
    VERIFY_CONTAINS(driver.workspace.describe(copy), "Size: 256 B");
    driver.press("End");
    QCOMPARE(driver.trace().valueName(driver.workspace.selectedValue()), "%t_copy_buf");
    VERIFY_CONTAINS(driver.find<ItemView>("Casts and copies")->currentIndex().data().toString(),
                    "alloc | %t_copy_buf");
  }

  void unchangedNodesHoldStillAndNoneOverlap() {
    Driver driver(example());
    auto *canvas = driver.find<GraphCanvas>("Op graph");
    const auto boxes = [canvas] {
      std::vector<QRectF> all;
      all.reserve(canvas->drawing().graph.nodes.size());
      for (size_t node = 0; node < canvas->drawing().graph.nodes.size(); ++node)
        all.push_back(canvas->screenBoxOf(node));
      return all;
    };
    driver.press("Right");
    const std::vector<QRectF> first = boxes();
    driver.press("Right");
    QVERIFY(first.size() > 5 && boxes() == first);
    while (driver.workspace.step() < driver.trace().stepCount()) {
      driver.press("Right");
      const std::vector<QRectF> now = boxes();
      for (const QRectF &box : now)
        QCOMPARE(
            std::ranges::count_if(now, [&](const QRectF &other) { return other.intersects(box); }),
            1);
    }
  }

  void labelsStandClearOfNodesAndALoopHeadsItsBox() {
    Driver driver(casePath("conflict"));
    const Drawing &drawing = driver.find<GraphCanvas>("Op graph")->drawing();
    for (int copy = 0; copy < 2; ++copy) {
      driver.press("C");
      const auto edge =
          std::ranges::find(drawing.graph.edges, graph::Edge::Kind::Conflict, &graph::Edge::kind);
      const QRectF label = drawing.labelBox(edge - drawing.graph.edges.begin());
      QVERIFY(!label.isEmpty() && std::ranges::none_of(drawing.layout.nodes, [&](auto &node) {
        return rectOf(node).intersects(label);
      }));
    }
    driver.open(example());
    const auto &nodes = drawing.graph.nodes;
    const size_t loop = std::ranges::find(nodes, false, &graph::Node::isCollapsed) - nodes.begin();
    for (size_t node = 0; node < nodes.size(); ++node)
      if (node != loop && nodes[node].cluster == nodes.at(loop).cluster)
        QVERIFY(drawing.layout.nodes[node].corner.y > drawing.layout.nodes[loop].corner.y);
  }

  void aNewBufferWithNothingCopiedIsNoCopy() {
    Driver driver(casePath("forall-writes-outer-tensor"));
    driver.press("C");
    QVERIFY(driver.workspace.step() > firstStep(driver.trace(), StepKind::CopyInsertion));
  }

  void aLargeFunctionShowsStubsAndGapsThatExpand() {
    Driver driver(chainOfInserts(200));
    driver.workspace.stepTo(100);
    driver.settle();
    driver.press("0");
    auto *canvas = driver.find<GraphCanvas>("Op graph");
    const size_t nodes = canvas->drawing().graph.nodes.size();
    const auto stub =
        nodeWhere(*canvas, [](auto &node) { return node.kind == graph::Node::Kind::Stub; });
    QVERIFY(stub && nodes < 30);
    driver.click(canvas, canvas->screenBoxOf(stub.value_or(0)).center().toPoint());
    QCOMPARE(canvas->drawing().graph.nodes.size(), nodes + 1);
    QVERIFY(driver.find<IrView>(kIr)->rows().size() < 60);
    driver.press("Alt+U");
    QCOMPARE(driver.find<IrView>(kIr)->rows().size(), 205);
  }

  void textIsCopiedWithItsFullTypes() {
    Driver driver(example());
    driver.press("End");
    driver.press("Ctrl+1");
    driver.press("Ctrl+A");
    driver.press("Ctrl+C");
    QCOMPARE(QApplication::clipboard()->text() + '\n', cli({"show", sessionOf(example())}).out);
  }

  void anyTwoStepsCanBeCompared() {
    Driver driver(example());
    driver.press("P");
    driver.press("End");
    const auto &rows = driver.find<IrView>(kIr)->rows();
    QVERIFY(std::ranges::any_of(rows, [&](const query::Row &row) {
      return row.before && row.before->mark == query::Mark::Erased &&
             driver.trace().opName(row.before->line.op) == "linalg.exp";
    }));
    driver.look("pinned");
  }

  void searchFilterAndPaletteFindThingsByName() {
    Driver driver(example());
    driver.press("Ctrl+F");
    driver.type("memref.copy");
    driver.look("search");
    driver.press("Return");
    QCOMPARE(driver.selectedOpName(), "memref.copy");
    driver.press("Ctrl+K");
    driver.type("next hoi");
    driver.look("palette");
    driver.press("Return");
    VERIFY_CONTAINS(driver.headline(), "Hoist %tmp_buf");
    driver.press("Ctrl+L");
    driver.type("linalg.exp");
    QCOMPARE(driver.rowsOf("Steps"),
             QStringList({"Analysis | 2", "Bufferize | 1", "Lower to loops | 1"}));
  }

  void everyCommandHasAKeyOfItsOwn() {
    const Driver driver;
    QSet<QKeySequence> taken;
    for (const QAction *action : driver.window.actions()) {
      QVERIFY2(!action->shortcut().isEmpty(), qPrintable(action->text()));
      for (const QKeySequence &keys : action->shortcuts()) {
        QVERIFY2(!taken.contains(keys) && keys[0].key() != Qt::Key_unknown,
                 qPrintable(action->text()));
        taken << keys;
      }
    }
    QVERIFY(taken.size() > 80);
  }

  void theWindowFitsASmallLaptop() {
    Driver driver(example());
    driver.window.resize(1366, 768);
    driver.press("C");
    QCOMPARE(driver.window.size(), QSize(1366, 768));
    for (const QToolButton *button : driver.window.findChildren<QToolButton *>())
      QVERIFY2(!button->isVisible() || button->width() >= button->sizeHint().width(),
               qPrintable(button->text()));
  }
};

QTEST_MAIN(Debugging)
#include "Debugging.moc"
