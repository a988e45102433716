// Times the window on a saved session, and prints milliseconds as JSON. benchmark.py runs it.
//
//   benchmark-window SESSION
//
// Given MLIR instead, it prints the least time from an edit to the first step of the new run.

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

int measureEdits(const QString &path) {
  constexpr int kEdits = 15;
  views::MainWindow window(false);
  views::Project &project = window.project();
  window.resize(1600, 1000);
  window.show();
  window.open(client::pathOf(path));
  std::vector<double> times;
  for (int edit = 0; edit < kEdits; ++edit) {
    window.waitUntilSettled();
    const auto former = project.workspace.document();
    project.setSource(project.source() + "\n");
    paint();
    times.push_back(millisecondsOf([&] {
      project.rerun();
      while (client::Busy::any() &&
             (project.workspace.document() == former || project.workspace.trace().stepCount() == 0))
        QApplication::processEvents(QEventLoop::WaitForMoreEvents);
    }));
  }
  std::cout << percentile(times, 0) << '\n';
  return project.workspace.trace().stepCount() > 0 ? 0 : 1;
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
  if (count != 2)
    return 2;
  return QString(arguments[1]).endsWith(".mlir") ? measureEdits(arguments[1])
                                                 : measure(arguments[1]);
}
