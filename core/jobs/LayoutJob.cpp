#include "jobs/LayoutJob.h"

#include "graph/Dot.h"
#include "jobs/Files.h"
#include "jobs/Process.h"

namespace irscope::jobs {

std::optional<graph::Layout> layOutWithin(std::chrono::milliseconds timeout,
                                          const graph::Graph &graph, const std::stop_token &stop) {
  std::string output;
  std::string errors;
  const ProcessEnd end = runProcess({.program = "dot",
                                     .arguments = {"-Tjson0"},
                                     .input = graph::toDot(graph, graph::DotUse::Layout),
                                     .onOutput = [&](std::string_view more) { output += more; },
                                     .onError = [&](std::string_view more) { errors += more; },
                                     .timeout = timeout},
                                    stop);
  if (end.cause == ProcessEnd::NotStarted)
    throw UserError("Graphs need Graphviz's dot. Install the package graphviz.");
  if (end.cause == ProcessEnd::TimedOut)
    return std::nullopt;
  if (std::optional<graph::Layout> layout = graph::parseLayout(graph, output))
    return layout;
  throw UserError("Graphviz could not lay out this graph: " + qt(errors).trimmed().toStdString());
}

graph::Layout layOut(const graph::Graph &graph, const std::stop_token &stop) {
  if (std::optional<graph::Layout> layout = layOutWithin(std::chrono::minutes(1), graph, stop))
    return std::move(*layout);
  throw UserError("Graphviz took more than a minute to lay out this graph");
}

} // namespace irscope::jobs
