#include "cli/Commands.h"
#include "graph/Functions.h"
#include "graph/Whole.h"
#include "jobs/LayoutJob.h"
#include "trace/Text.h"
#include "views/share/GraphExport.h"

namespace irscope::cli {
namespace {

constexpr size_t kNodes = 100;

OpId functionNamed(const Snapshot &ir, std::string_view name) {
  if (name.empty())
    return graph::largestFunction(ir);
  name.remove_prefix(name.starts_with('@') ? 1 : 0);
  for (const OpId function : ir.functions())
    if (ir.symbol(function) == name && exists(ir.entry(function, 0)))
      return function;
  throw UserError(concat("step ", ir.step(), " has no function @", name, " with a body"));
}

graph::Graph graphFor(const Trace &trace, const Arguments &arguments) {
  const StepIndex step = checkedStep(trace, arguments.step);
  const analysis::Buffers buffers(trace);
  if (!arguments.whole)
    return graph::graphOf(trace, buffers,
                          {.from = step ? step - 1 : 0,
                           .to = step,
                           .mostNodes = arguments.nodes ? arguments.nodes : kNodes});
  graph::WholeOptions options{step, step, functionNamed({trace, step}, arguments.function)};
  if (arguments.nodes)
    options.mostNodes = arguments.nodes;
  return graph::wholeGraphOf(trace, buffers, analysis::ledgerOf(trace), options);
}

} // namespace

Exit graph(const Arguments &arguments) {
  const Recording recording = loadRun(arguments.file, arguments);
  checkOutput(arguments.output, {arguments.file, recording.origin.inputName});
  const graph::Graph graph = graphFor(recording.trace, arguments);
  const bool needsLayout = !arguments.output.ends_with(".dot");
  views::exportGraph({graph, needsLayout ? jobs::layOut(graph) : graph::Layout()},
                     views::GraphMode::Change, arguments.output);
  return Exit::Success;
}

} // namespace irscope::cli
