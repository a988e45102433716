#include "Compiler.h"

#include "driver/Audit.h"
#include "driver/Run.h"
#include "host/Registry.h"
#include "record/Capture.h"

#include <mlir/InitAllDialects.h>
#include <mlir/InitAllExtensions.h>
#include <mlir/Parser/Parser.h>
#include <mlir/Pass/PassRegistry.h>

namespace irscope::test {

Compiler::Compiler(const QString &path, const char *pipeline) {
  host::stockRegistry();
  mlir::DialectRegistry registry;
  mlir::registerAllDialects(registry);
  mlir::registerAllExtensions(registry);
  context.appendDialectRegistry(registry);
  context.allowUnregisteredDialects();
  module = mlir::parseSourceFile<mlir::ModuleOp>(path.toStdString(), &context);
  if (!module || mlir::failed(mlir::parsePassPipeline(pipeline, passes)))
    qFatal("%s or its pipeline does not parse", qPrintable(path));
}

size_t Compiler::count(llvm::StringRef name) {
  size_t found = 0;
  module->walk([&](mlir::Operation *op) { found += op->getName().getStringRef() == name ? 1 : 0; });
  return found;
}

std::optional<std::string> audited(const QString &path, const std::function<void(Batch &)> &tamper,
                                   bool useHooks, Trace *copy) {
  Compiler compiler(path, kPipeline);
  record::Audit audit;
  std::optional<std::string> difference;
  const record::Capture capture(
      compiler.passes,
      [&](Batch &rows) {
        tamper(rows);
        if (copy)
          copy->append(rows);
        if (auto found = audit.check(rows, *compiler.module))
          difference = found;
      },
      useHooks);
  return compiler.run() ? difference : "the pipeline failed";
}

} // namespace irscope::test
