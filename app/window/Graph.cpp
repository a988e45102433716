#include "cli/Sessions.h"
#include "graph/Functions.h"
#include "graph/Graphviz.h"
#include "graph/Whole.h"
#include "support/Text.h"
#include "views/share/GraphExport.h"
#include "window/Application.h"

namespace irscope::cli {
namespace {

struct GraphOptions : SessionOptions {
  void declare(CLI::App &command) override {
    SessionOptions::declare(command);
    addStep(command, step);
    command.add_option("-o,--output", output, "A .svg, .png, .pdf or .dot file")->required();
    command.add_option("--nodes", nodes, "Show a function whole up to this many ops (default 100)")
        ->check(CLI::Range(1, 500).description(""))
        ->type_name("N");
    CLI::Option *all =
        command.add_flag("--whole", whole, "Draw the whole function, with repeats folded");
    command.add_option("--function", function, "The function, in place of the largest")
        ->needs(all)
        ->type_name("NAME");
  }

  std::optional<StepIndex> step;
  std::string output;
  uint32_t nodes = 0;
  bool whole = false;
  std::string function;
};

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

graph::Graph graphFor(const Trace &trace, const GraphOptions &options) {
  const StepIndex step = checkedStep(trace, options.step);
  const analysis::Buffers buffers(trace);
  if (!options.whole)
    return graph::graphOf(trace, buffers,
                          {.from = step ? step - 1 : 0,
                           .to = step,
                           .mostNodes = options.nodes ? options.nodes : kNodes});
  graph::WholeOptions whole{step, step, functionNamed({trace, step}, options.function)};
  if (options.nodes)
    whole.mostNodes = options.nodes;
  return graph::wholeGraphOf(trace, buffers, analysis::ledgerOf(trace), whole);
}

Exit drawGraph(const GraphOptions &options) {
  const Recording recording = load(options.file, options);
  checkOutput(options.output, {options.file, recording.origin.inputName});
  const graph::Graph graph = graphFor(recording.trace, options);
  const bool needsLayout = !options.output.ends_with(".dot");
  views::exportGraph({graph, needsLayout ? graph::layOut(graph) : graph::Layout()},
                     views::GraphMode::Change, options.output);
  return Exit::Success;
}

} // namespace

Command graphCommand(CLI::App &program) {
  return commandOf(*program.add_subcommand("graph", "Draw the op graph of a step"), drawGraph,
                   paintingApplication);
}

} // namespace irscope::cli
