#pragma once

#include "client/Tasks.h"
#include "views/graphs/GraphPainter.h"

#include <QCache>

namespace irscope::views {

/// Has Graphviz lay out one graph at a time in the background, and remembers the results.
class Layouts {
public:
  /// It gets null if Graphviz took too long.
  using Done = std::function<void(std::optional<Drawing>)>;

  explicit Layouts(std::chrono::seconds timeout);

  /// Calls `done` at once if a graph of this form has been laid out before.
  void request(graph::Graph graph, const Done &done, client::Tasks::Failed failed);
  [[nodiscard]] bool isPending() const;
  void evict();

private:
  std::chrono::seconds timeout_;
  QCache<QByteArray, graph::Layout> known_;
  client::Tasks tasks_;
};

} // namespace irscope::views
