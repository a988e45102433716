#include "views/graphs/Layouts.h"

#include "graph/Dot.h"
#include "graph/Graphviz.h"

namespace irscope::views {
namespace {

constexpr auto kLayOut = "lay out";
constexpr int kCachedNodes = 12'000;

} // namespace

Layouts::Layouts(std::chrono::seconds timeout) : timeout_(timeout), known_(kCachedNodes) {}

bool Layouts::isPending() const { return tasks_.isPending(kLayOut); }
void Layouts::evict() { tasks_.evict(kLayOut); }

void Layouts::request(graph::Graph graph, const Done &done, client::Tasks::Failed failed) {
  const QByteArray key = QByteArray::fromStdString(graph::toDot(graph, graph::DotUse::Layout));
  if (const graph::Layout *layout = known_.object(key))
    return done(Drawing{std::move(graph), *layout});
  tasks_.run(
      kLayOut,
      [graph = std::move(graph), timeout = timeout_](const client::Task &task) {
        std::optional<graph::Layout> layout = graph::layOutWithin(timeout, graph, task.stop);
        return layout ? std::optional(Drawing{graph, std::move(*layout)}) : std::nullopt;
      },
      [this, key, done](std::optional<Drawing> drawing) {
        if (drawing)
          known_.insert(key, new graph::Layout(drawing->layout), std::ssize(drawing->layout.nodes));
        done(std::move(drawing));
      },
      std::move(failed));
}

} // namespace irscope::views
