#include "graph/Graphviz.h"

#include "client/Files.h"
#include "client/Process.h"
#include "graph/Dot.h"
#include <QCoreApplication>
#include <QStandardPaths>

namespace irscope::graph {

using client::ProcessEnd;
using client::UserError;

std::optional<Layout> layOutWithin(std::chrono::milliseconds timeout, const Graph &graph,
                                   const std::stop_token &stop) {
  std::string output;
  std::string errors;
  const std::string dot = toDot(graph, DotUse::Layout);
  const ProcessEnd end =
      client::runProcess({.program = dotProgram().isEmpty() ? "dot" : dotProgram(),
                          .arguments = {"-Tjson0"},
                          .input = {dot},
                          .onOutput = [&](std::string_view more) { output += more; },
                          .onError = [&](std::string_view more) { errors += more; },
                          .timeout = timeout},
                         stop);
  if (end.cause == ProcessEnd::NotStarted)
    throw UserError("Graphs need Graphviz's dot. Install the package graphviz.");
  if (end.cause == ProcessEnd::TimedOut)
    return std::nullopt;
  if (std::optional<Layout> layout = parseLayout(graph, output))
    return layout;
  throw UserError("Graphviz could not lay out this graph: " +
                  client::qt(errors).trimmed().toStdString());
}

Layout layOut(const Graph &graph, const std::stop_token &stop) {
  if (std::optional<Layout> layout = layOutWithin(std::chrono::minutes(1), graph, stop))
    return std::move(*layout);
  throw UserError("Graphviz took more than a minute to lay out this graph");
}

QString dotProgram() {
  const QString own =
      QStandardPaths::findExecutable("dot", {QCoreApplication::applicationDirPath()});
  return own.isEmpty() ? QStandardPaths::findExecutable("dot") : own;
}

} // namespace irscope::graph
