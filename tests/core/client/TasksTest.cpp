#include "client/Tasks.h"
#include "client/Process.h"
#include "support/Support.h"

#include <QThreadPool>

#include <atomic>
#include <thread>

using namespace irscope;
using client::Busy;
using client::Task;

namespace {

void waitForStop(const Task &task) {
  while (!task.stop.stop_requested())
    std::this_thread::yield();
}

} // namespace

class TasksTest : public QObject {
  Q_OBJECT

private slots:
  void aRequestEvictsOnlyThatOfItsTag() {
    client::Tasks tasks;
    std::multiset<int> results;
    const auto keep = [&](int result) { results.insert(result); };
    const auto wasStopped = std::make_shared<std::atomic<bool>>();
    tasks.run("other", [] { return 1; }, keep);
    tasks.run(
        "same",
        [&keep, wasStopped](const Task &task) {
          waitForStop(task);
          task.post([&keep] { keep(2); });
          *wasStopped = true;
          return 3;
        },
        keep);
    tasks.run("same", [] { return 4; }, keep);
    QTRY_VERIFY(*wasStopped && !Busy::any());
    QCoreApplication::processEvents();
    QCOMPARE(results, (std::multiset{1, 4}));
  }

  void aHeldKeyPilesUpNoWork() {
    client::Tasks tasks;
    const auto started = std::make_shared<std::atomic<int>>();
    int last = 0;
    for (int request = 1; request <= 100; ++request)
      tasks.run(
          "step",
          [started, request] {
            ++*started;
            return request;
          },
          [&](int result) { last = result; });
    QTRY_COMPARE(last, 100);
    QVERIFY(*started <= 3);
  }

  void stoppedWorkStillDeliversInOrder() {
    client::Tasks tasks;
    QStringList calls;
    tasks.run(
        "search",
        [&calls](const Task &task) {
          waitForStop(task);
          task.post([&calls] { calls << "progress"; });
          return QString("result");
        },
        [&](const QString &result) { calls << result; });
    tasks.stop("search");
    QTRY_VERIFY(!tasks.isPending("search"));
    QCOMPARE(calls, QStringList({"progress", "result"}));
  }

  void whatWorkThrowsIsDelivered() {
    client::Tasks tasks;
    QString message;
    tasks.run(
        "read", []() -> int { throw client::UserError("no such file"); }, [](int) {},
        [&](const QString &text) { message = text; });
    QTRY_COMPARE(message, "no such file");
  }

  void nothingIsDeliveredOnceTheOwnerIsGone() {
    bool isDelivered = false;
    client::Tasks().run("read", [] { return 1; }, [&](int) { isDelivered = true; });
    QThreadPool::globalInstance()->waitForDone();
    QCoreApplication::processEvents();
    QVERIFY(!isDelivered && !Busy::any());
  }

  void theProgramEndsWhileAChildWindsDown() {
    if (!qEnvironmentVariableIsSet("LEAVE_WORK_RUNNING")) {
      QCOMPARE(test::run("env", {"LEAVE_WORK_RUNNING=1", "timeout", "-s", "KILL", "20",
                                 QCoreApplication::applicationFilePath(), "TasksTest",
                                 QTest::currentTestFunction()})
                   .code,
               0);
      return;
    }
    client::Tasks tasks;
    bool hasStarted = false;
    tasks.run(
        "child",
        [&hasStarted](const Task &task) {
          const auto started = [&](std::string_view) {
            task.post([&hasStarted] { hasStarted = true; });
          };
          return client::runProcess({"sh", {"-c", "trap '' TERM; echo; sleep 0.5"}, {}, started},
                                    task.stop);
        },
        [](const client::ProcessEnd &) {});
    QTRY_VERIFY(hasStarted);
  }
};

IRSCOPE_TEST(TasksTest)
#include "TasksTest.moc"
