#include "jobs/LayoutJob.h"

#include "graph/Dot.h"
#include "jobs/Files.h"

#include <QEventLoop>

namespace irscope::jobs {

LayoutJob::LayoutJob(graph::Graph graph, int milliseconds, QObject *parent)
    : QObject(parent), graph_(std::move(graph)) {
  connect(&process_, &QProcess::finished, this, &LayoutJob::conclude);
  connect(
      &process_, &QProcess::errorOccurred, this,
      [this](QProcess::ProcessError error) {
        if (error == QProcess::FailedToStart)
          emit failed("Graphs need Graphviz's dot. Install the package graphviz.");
      },
      Qt::QueuedConnection);
  timer_.setSingleShot(true);
  timer_.start(milliseconds);
  connect(&timer_, &QTimer::timeout, this, [this] {
    process_.disconnect(this);
    process_.kill();
    emit tooSlow();
  });
  process_.start("dot", {"-Tjson0"});
  process_.write(QByteArray::fromStdString(graph::toDot(graph_, graph::DotUse::Layout)));
  process_.closeWriteChannel();
}

LayoutJob::~LayoutJob() {
  process_.disconnect(this);
  process_.kill();
  process_.waitForFinished();
}

void LayoutJob::conclude() {
  timer_.stop();
  if (const auto layout =
          graph::parseLayout(graph_, process_.readAllStandardOutput().toStdString()))
    emit done(*layout);
  else
    emit failed("Graphviz could not lay out this graph: " +
                process_.readAllStandardError().trimmed());
}

graph::Layout LayoutJob::run(const graph::Graph &graph) {
  constexpr int kPatienceMilliseconds = 60'000;
  LayoutJob job(graph, kPatienceMilliseconds);
  QEventLoop loop;
  std::optional<graph::Layout> result;
  QString error = "Graphviz took more than a minute to lay out this graph";
  connect(&job, &LayoutJob::done, &loop, [&](const graph::Layout &layout) {
    result = layout;
    loop.quit();
  });
  connect(&job, &LayoutJob::failed, &loop, [&](const QString &message) {
    error = message;
    loop.quit();
  });
  connect(&job, &LayoutJob::tooSlow, &loop, &QEventLoop::quit);
  loop.exec();
  if (!result)
    throw UserError(error.toStdString());
  return *result;
}

} // namespace irscope::jobs
