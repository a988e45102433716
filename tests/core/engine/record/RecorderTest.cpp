#include "irscope/Recorder.h"
#include "Compiler.h"
#include "session/Reader.h"

#include <semaphore>
#include <thread>

using namespace irscope;
using namespace irscope::test;

class RecorderTest : public QObject {
  Q_OBJECT

private slots:
  void anObserverDrivesThePassesStepByStep() {
    Compiler compiler(casePath("conflict"), kPipeline);
    Recorder recorder(compiler.passes);
    std::binary_semaphore arrived(0);
    std::optional<RecordedStep> latest;
    recorder.setObserver([&](const RecordedStep &step) {
      latest = step;
      arrived.release();
      return Verdict::Wait;
    });
    bool passed = false;
    std::thread passes([&] {
      passed = compiler.run();
      latest.reset();
      arrived.release();
    });
    // While the passes wait, the live IR has exactly the copies of the steps so far.
    std::vector<std::pair<size_t, size_t>> copies;
    uint32_t steps = 0;
    bool inOrder = true;
    for (arrived.acquire(); latest; arrived.acquire()) {
      inOrder &= latest->index == ++steps;
      if (latest->kind == "copy-insertion")
        copies.emplace_back(latest->inserted.size(), compiler.count("bufferization.alloc_tensor"));
      recorder.resume();
    }
    passes.join();
    QVERIFY(passed && inOrder);
    QCOMPARE(copies, (decltype(copies){{1, 1}, {1, 2}}));
    QVERIFY(!recorder.save(scratch("driven.irscope").toStdString()));
    QCOMPARE(
        session::readSession(contentsOf(scratch("driven.irscope")).toStdString()).trace.stepCount(),
        steps);
  }

  void anObserverStopsThePipeline() {
    Compiler compiler(casePath("gather"), kPipeline);
    Recorder recorder(compiler.passes);
    uint32_t seen = 0;
    recorder.setObserver(
        [&](const RecordedStep &) { return ++seen == 3 ? Verdict::Stop : Verdict::Continue; });
    QVERIFY(!compiler.run());
    QCOMPARE(seen, 3);
    QCOMPARE(compiler.count("linalg.generic"), 1);
    QVERIFY(!recorder.save(scratch("stopped.irscope").toStdString()));
    QCOMPARE(cli({"steps", scratch("stopped.irscope"), "--json"}).array().size(), 3);
  }

  void eachModuleGetsASession() {
    Compiler compiler(casePath("conflict"), "canonicalize,cse");
    const mlir::OwningOpRef<mlir::ModuleOp> other = compiler.module->clone();
    Recorder recorder(compiler.passes);
    QVERIFY(compiler.run() && compiler.run());
    QVERIFY(mlir::succeeded(compiler.passes.run(*other)));
    other.get().getBody()->clear();
    QVERIFY(mlir::succeeded(compiler.passes.run(*other)));
    QVERIFY(!recorder.save(scratch("many.irscope").toStdString()));
    VERIFY_CONTAINS(cli({"show", scratch("many-2.irscope")}).out, "func.func");
    QCOMPARE(cli({"show", scratch("many-3.irscope")}).out.simplified(), "module { }");
    QVERIFY(!QFile::exists(scratch("many-4.irscope")));
  }

  void thePassesRunAsBeforeOnceTheRecorderIsGone() {
    Compiler compiler(casePath("conflict"), kPipeline);
    std::make_unique<Recorder>(compiler.passes).reset();
    QVERIFY(compiler.run());
    QCOMPARE(compiler.count("memref.copy"), 2);
  }
};

IRSCOPE_TEST(RecorderTest)
#include "RecorderTest.moc"
