#include "views/state/CatalogLoader.h"

#include "client/Worker.h"

namespace irscope::views {
namespace {

constexpr auto kListCatalog = "list the passes";

input::Catalog &loadedCatalog() {
  static input::Catalog catalog;
  return catalog;
}

} // namespace

const input::Catalog &CatalogLoader::catalog() { return loadedCatalog(); }

void CatalogLoader::load(const std::function<void()> &done) {
  if (!catalog().passes.empty())
    done();
  else if (!tasks_.isPending(kListCatalog))
    tasks_.run(
        kListCatalog,
        [](const client::Task &task) {
          return input::catalogOf(client::listPasses(worker, task.stop));
        },
        [done](input::Catalog listed) {
          if (catalog().passes.empty())
            loadedCatalog() = std::move(listed);
          done();
        });
}

} // namespace irscope::views
