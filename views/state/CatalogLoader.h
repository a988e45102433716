#pragma once

#include "client/Tasks.h"
#include "client/Worker.h"
#include "input/Catalog.h"

namespace irscope::views {

/// Asks the worker for its passes and ops, once for the process.
class CatalogLoader {
public:
  /// With the plugins or the opt tool of the command line.
  static inline client::WorkerOptions worker;

  /// Empty until it has been loaded.
  [[nodiscard]] static const input::Catalog &catalog();
  /// Calls `done` once the catalog is there, which may be at once.
  void load(const std::function<void()> &done);

private:
  client::Tasks tasks_;
};

} // namespace irscope::views
