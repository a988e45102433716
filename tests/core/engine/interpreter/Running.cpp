#include "Running.h"

#include "support/Text.h"

#include <mlir/AsmParser/AsmParser.h>
#include <mlir/IR/BuiltinOps.h>
#include <mlir/InitAllDialects.h>
#include <mlir/Parser/Parser.h>

namespace irscope::test {

mlir::MLIRContext &context() {
  static auto *const shared = [] {
    mlir::DialectRegistry registry;
    mlir::registerAllDialects(registry);
    auto *made = new mlir::MLIRContext(registry, mlir::MLIRContext::Threading::DISABLED);
    made->allowUnregisteredDialects();
    return made;
  }();
  return *shared;
}

mlir::Type typeOf(const char *text) { return mlir::parseType(text, &context()); }
mlir::Attribute attributeOf(const char *text) { return mlir::parseAttribute(text, &context()); }

mlir::Operation *functionOf(const QString &text, const char *pipeline) {
  const QString source =
      pipeline ? run("mlir-opt-22", {QString("--pass-pipeline=builtin.module(%1)").arg(pipeline)},
                     text.toUtf8())
                     .out
               : text;
  auto module = mlir::parseSourceString<mlir::ModuleOp>(source.toStdString(), &context());
  if (!module || module->getBody()->empty())
    qFatal("This has no function that verifies:\n%s", qPrintable(text));
  return &module.release().getBody()->back();
}

QString textOf(const interpreter::Datum &datum) {
  return QString::fromStdString(toText(datum.contents(SIZE_MAX), SIZE_MAX));
}

QString Ran::values() const {
  if (ending != interpreter::Ending::Returned)
    return QString::fromStdString(message);
  QStringList texts;
  for (const interpreter::Datum &result : results)
    texts << textOf(result);
  return texts.join("; ");
}

QString Ran::faultLines() const {
  QStringList texts;
  for (const interpreter::OpFault &fault : faults) {
    std::string text(nameOf(fault.kind));
    for (mlir::Operation *op : {fault.op, fault.other})
      if (op)
        text += concat(' ', op->getLoc()->findInstanceOf<mlir::FileLineColLoc>().getLine());
    texts << QString::fromStdString(text);
  }
  return texts.join("; ");
}

Ran ran(const QString &text, llvm::ArrayRef<interpreter::Argument> arguments,
        const interpreter::Options &options) {
  return {interpreter::run(functionOf(text), arguments, options)};
}

Ran ranOps(const QString &type, const QString &ops) {
  QString text = "func.func private @use(memref<2xi32>) func.func @f() -> " + type + " {";
  for (int number = 0; number < 10; ++number)
    text += QString(" %c# = arith.constant # : index %n# = arith.constant # : i32")
                .replace('#', QString::number(number));
  return ran(text + ops + " return %r : " + type + "}");
}

} // namespace irscope::test
