#include "host/Registry.h"

#include "support/Text.h"

#include <mlir/InitAllDialects.h>
#include <mlir/InitAllExtensions.h>
#include <mlir/InitAllPasses.h>
#include <mlir/Target/LLVMIR/Dialect/All.h>
#include <mlir/Tools/Plugins/DialectPlugin.h>
#include <mlir/Tools/Plugins/PassPlugin.h>

#include <mutex>

namespace irscope::host {
namespace {

template <class Plugin> Plugin loadPlugin(const std::string &path) {
  llvm::Expected<Plugin> plugin = Plugin::load(path);
  if (!plugin)
    throw protocol::Refused(
        {protocol::WorkerError::Kind::Plugin,
         concat("the plugin ", path, " does not load: ", toString(plugin.takeError()))});
  return std::move(*plugin);
}

} // namespace

mlir::DialectRegistry stockRegistry() {
  mlir::DialectRegistry registry;
  mlir::registerAllDialects(registry);
  mlir::registerAllExtensions(registry);
  mlir::registerAllGPUToLLVMIRTranslations(registry);
  static std::once_flag once;
  std::call_once(once, mlir::registerAllPasses);
  return registry;
}

void loadPlugins(const protocol::WorkerOptions &options, mlir::DialectRegistry &registry) {
  for (const std::string &path : options.dialectPlugins)
    loadPlugin<mlir::DialectPlugin>(path).registerDialectRegistryCallbacks(registry);
  for (const std::string &path : options.passPlugins)
    loadPlugin<mlir::PassPlugin>(path).registerPassRegistryCallbacks();
}

} // namespace irscope::host
