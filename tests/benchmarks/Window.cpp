// Times the window on a saved session, and prints milliseconds as JSON. benchmark.py runs it.
//
//   benchmark-window SESSION

#include "graph/Graphviz.h"
#include "views/window/MainWindow.h"

#include <QApplication>
#include <QDockWidget>
#include <QElapsedTimer>
#include <QJsonDocument>
#include <QJsonObject>

#include <iostream>
#include <random>

namespace {

using namespace irscope;

constexpr int kPlaces = 20;
constexpr int kStepsAtEach = 25;

double millisecondsOf(const std::function<void()> &work) {
  QElapsedTimer clock;
  clock.start();
  work();
  return static_cast<double>(clock.nsecsElapsed()) / 1e6;
}

/// Lets the panels catch up, lay themselves out and paint.
void paint() {
  for (int round = 0; round < 3; ++round)
    QApplication::processEvents();
}

double percentile(std::vector<double> times, size_t percent) {
  std::ranges::sort(times);
  return times[(times.size() - 1) * percent / 100];
}

int measure(const QString &path) {
  views::MainWindow window(false);
  views::Workspace &workspace = window.project().workspace;
  window.resize(1600, 1000);
  window.show();
  paint();
  const double opening = millisecondsOf([&] {
    window.open(client::pathOf(path));
    while (!workspace.isOpen() && client::Busy::any())
      QApplication::processEvents(QEventLoop::WaitForMoreEvents);
    paint();
  });
  if (!workspace.isOpen())
    return 1;
  window.project().readRest();
  window.waitUntilSettled();
  emit workspace.panelRequested("ir");
  window.findChild<QDockWidget *>("graph dock")->close();
  window.waitUntilSettled();

  std::mt19937 random(1);
  std::vector<double> seeks;
  std::vector<double> steps;
  std::vector<double> graphs;
  for (int place = 0; place < kPlaces; ++place) {
    const StepIndex step = random() % (workspace.trace().stepCount() + 1);
    seeks.push_back(millisecondsOf([&] {
      workspace.jumpTo(step);
      paint();
    }));
    for (int index = 0; index < 2 * kStepsAtEach; ++index)
      steps.push_back(millisecondsOf([&] {
        workspace.stepTo(index < kStepsAtEach ? workspace.step() + 1 : workspace.step() - 1);
        paint();
      }));
    graphs.push_back(millisecondsOf([&] {
      graph::layOut(graph::graphOf(workspace.trace(), workspace.analyses().buffers,
                                   {step ? step - 1 : 0, step}));
    }));
  }
  std::cout << QJsonDocument(QJsonObject{{"open", opening},
                                         {"seek", percentile(seeks, 100)},
                                         {"step", percentile(steps, 99)},
                                         {"graph", percentile(graphs, 100)}})
                   .toJson()
                   .toStdString();
  return 0;
}

} // namespace

int main(int count, char **arguments) {
  const QApplication application(count, arguments);
  return count == 2 ? measure(arguments[1]) : 2;
}
