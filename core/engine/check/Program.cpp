#include "check/Program.h"

#include "check/Allowance.h"
#include "check/Evaluate.h"
#include "explain/verdicts/Undecided.h"
#include "interpreter/dialects/llvm/Conventions.h"
#include "native/StockLowering.h"
#include "support/Text.h"
#include "trace/Printer.h"

#include <mlir/AsmParser/AsmParser.h>
#include <mlir/Dialect/Linalg/IR/LinalgInterfaces.h>
#include <mlir/IR/Verifier.h>
#include <mlir/Interfaces/LoopLikeInterface.h>
#include <mlir/Parser/Parser.h>

namespace irscope::interpreter {
namespace {

using namespace mlir;

constexpr size_t kLongestError = 200;

/// Transform scripts, patterns and kernels are functions too, but no caller outside runs them.
bool isHostCode(Operation *function) {
  const StringRef dialect = function->getName().getDialectNamespace();
  return dialect != "transform" && dialect != "pdl_interp" && dialect != "gpu";
}

/// A C interface is run in place of the function that it wraps.
bool isWrapper(FunctionOpInterface function) {
  StringRef name = function.getName();
  return name.consume_front(kCInterfacePrefix) &&
         SymbolTable::lookupSymbolIn(function->getParentOp(), name);
}

std::string textWithCallees(const Program &program, Operation *function) {
  std::string text;
  llvm::raw_string_ostream out(text);
  for (Operation *symbol : program.withCallees(function))
    symbol->print(out, OpPrintingFlags().useLocalScope().assumeVerified());
  return text;
}

} // namespace

Program::Program(StepIndex step, std::string problem) : step_(step), problem_(std::move(problem)) {}

Program::Program(const DialectRegistry &dialects, const Trace &trace, StepIndex step)
    : step_(step),
      context_(std::make_unique<MLIRContext>(dialects, MLIRContext::Threading::DISABLED)) {
  context_->allowUnregisteredDialects();
  context_->printOpOnDiagnostic(false);
  std::string error;
  const ScopedDiagnosticHandler listener(context_.get(), [&](Diagnostic &diagnostic) {
    if (error.empty() && diagnostic.getSeverity() == DiagnosticSeverity::Error)
      error = diagnostic.str().substr(0, kLongestError);
  });
  const Snapshot ir(trace, step);
  module_ = parseSourceString<ModuleOp>(printIr(ir), ParserConfig(context_.get(), false));
  if (module_)
    identify(ir, OpId::Root, *module_);
  if (module_ && !commitConversion(ir, *module_, ids_)) {
    problem_ = explain::kHalfConverted;
    return;
  }
  if (!module_ || failed(verify(*module_))) {
    problem_ = explain::problemOfText(module_.get() != nullptr, error);
    return;
  }
  collectFunctions(*module_, "");
  isInLlvmDialect_ = interpreter::isInLlvmDialect(*module_);
}

void Program::identify(const Snapshot &ir, OpId id, Operation *op) {
  const Trace &trace = ir.trace();
  const OpRow &row = trace.op(id);
  ids_.ops[op] = id;
  const Location place =
      row.line ? Location(FileLineColLoc::get(op->getContext(), "", row.line, row.column))
               : Location(UnknownLoc::get(op->getContext()));
  op->setLoc(place);
  for (uint32_t index = 0; index < std::min(row.resultCount, op->getNumResults()); ++index)
    ids_.values[op->getResult(index)] = trace.result(id, index);
  for (mlir::Region &region : op->getRegions()) {
    for (Operation &inner : region.getOps())
      inner.setLoc(place);
    if (region.getRegionNumber() < row.regionCount)
      for (auto [blockId, block] : llvm::zip(ir.blocks(id, region.getRegionNumber()), region))
        identify(ir, blockId, block);
  }
}

void Program::identify(const Snapshot &ir, BlockId id, mlir::Block &block) {
  for (BlockArgument argument : block.getArguments())
    ids_.values[argument] = ir.argument(id, argument.getArgNumber());
  // The text has more ops than the trace: stand-ins for values whose replacement is pending.
  const std::vector<OpId> ids = ir.ops(id);
  auto next = ids.begin();
  for (Operation &op : block)
    if (next != ids.end() && op.getName().getStringRef() == StringRef(ir.trace().opName(*next)))
      identify(ir, *next++, &op);
}

void Program::collectFunctions(Operation *op, const std::string &prefix) {
  for (mlir::Region &region : op->getRegions())
    for (Operation &inner : region.getOps()) {
      const auto symbol = inner.getAttrOfType<StringAttr>(SymbolTable::getSymbolAttrName());
      std::string name = symbol ? prefix + symbol.str() : prefix;
      auto function = dyn_cast<FunctionOpInterface>(inner);
      if (inner.hasTrait<OpTrait::SymbolTable>()) {
        collectFunctions(&inner, symbol ? name + "::" : prefix);
      } else if (function && !function.isExternal() && isHostCode(function) &&
                 !isWrapper(function)) {
        // Modules with no name may each have a function of this one.
        while (op != module_.get() && find(name))
          name += '\'';
        byName_.try_emplace(name, function);
        functions_.push_back({std::move(name), function});
      }
    }
}

FunctionOpInterface Program::find(std::string_view name) const { return byName_.lookup(name); }

std::vector<Operation *> Program::withCallees(Operation *function, size_t most) const {
  llvm::SetVector<Operation *, std::vector<Operation *>> symbols;
  if (function)
    symbols.insert(function);
  for (size_t next = 0; next < symbols.size() && symbols.size() < most; ++next)
    for (const SymbolTable::SymbolUse use :
         SymbolTable::getSymbolUses(symbols[next]).value_or(SymbolTable::UseRange({})))
      if (Operation *symbol = index.symbols.lookupNearestSymbolFrom(function, use.getSymbolRef()))
        symbols.insert(symbol);
  return symbols.takeVector();
}

std::vector<Program::Function> Program::entries(std::string_view wanted) const {
  const auto those = [&](const auto &fits) {
    std::vector<Function> chosen;
    std::ranges::copy_if(functions_, std::back_inserter(chosen), fits);
    return chosen;
  };
  const auto named = [&](std::string_view name) {
    return those(
        [&](Function each) { return each.name == name || each.op.getName() == StringRef(name); });
  };
  if (!wanted.empty())
    return named(wanted.substr(wanted.starts_with('@') ? 1 : 0));
  for (const std::vector<Function> &chosen :
       {named("main"), named("entry"), those([](Function each) { return each.op.isPublic(); })})
    if (!chosen.empty())
      return chosen;
  return functions_;
}

std::vector<Program::Function> Program::changedBeside(const std::vector<Function> &entries,
                                                      const Program *later) const {
  std::vector<Function> changed;
  llvm::DenseSet<Operation *> taken;
  for (const Function &each : entries)
    taken.insert(each.op);
  for (Function each : functions_) {
    if (!each.op.isPublic() || taken.contains(each.op))
      continue;
    const FunctionOpInterface other = later ? later->find(each.name) : nullptr;
    if (!other || other->getName().getStringRef() != each.op->getName().getStringRef() ||
        textWithCallees(*later, other) != textWithCallees(*this, each.op))
      changed.push_back(each);
  }
  return changed;
}

const NativeCode *Program::nativeCodeFor(Operation *function) const {
  const auto [entry, isNew] = nativeCode_.try_emplace(function->getParentOp());
  if (auto parent = dyn_cast<ModuleOp>(entry->first); parent && isNew)
    entry->second = NativeCode::of(parent);
  return entry->second.get();
}

const Program::Contents &Program::contents() const {
  if (contents_)
    return *contents_;
  Contents &found = contents_.emplace(Contents{});
  const auto count = [&](Indices loops) {
    found.multiplications += std::min(countOf(loops), INT64_MAX - found.multiplications);
  };
  if (module_)
    module().walk([&](mlir::Operation *op) {
      const llvm::StringRef name = op->getName().getStringRef();
      auto structured = dyn_cast<mlir::linalg::LinalgOp>(op);
      found.mayContract |= structured
                               ? structured.getNumReductionLoops() > 0
                               : isa<mlir::LoopLikeOpInterface>(op) || op->getNumSuccessors() > 0;
      if (const auto loops = structured && structured.getNumReductionLoops() > 0
                                 ? structured.getStaticLoopRanges()
                                 : SmallVector<int64_t>();
          !loops.empty() && ShapedType::isStaticShape(loops))
        count(loops);
      found.hasTosaContraction |= name == "tosa.conv2d";
      if (name == "tosa.matmul") {
        const auto a = cast<ShapedType>(op->getOperand(0).getType());
        const auto result = cast<ShapedType>(op->getResult(0).getType());
        found.mayContract = true;
        found.hasTosaContraction |=
            !isa<FloatType>(a.getElementType()) || a.getElementType() != result.getElementType();
        if (a.hasStaticShape() && result.hasStaticShape())
          count({a.getNumElements(), result.getShape().back()});
      }
      found.isVectorized |= name == "vector.transfer_read" || name == "vector.load";
      found.hasLlvmLoad |= name == "llvm.load";
    });
  return found;
}

const Program::Rounding &Program::roundingOf(Operation *function) const {
  const auto [entry, isNew] = rounding_.try_emplace(function);
  if (isNew)
    for (Operation *symbol : withCallees(function)) {
      entry->second.allowsReordering |= allowsReordering(symbol);
      entry->second.mathFunctions.merge(mathFunctionsIn(symbol));
    }
  return entry->second;
}

OpId Program::idOf(Operation *op) const {
  while (op && !ids_.ops.contains(op))
    op = op->getParentOp();
  return ids_.ops.lookup(op);
}

std::string describe(Operation *op) {
  const auto place = dyn_cast<FileLineColLoc>(op->getLoc());
  return concat(op->getName().getStringRef(), place ? concat(" on line ", place.getLine()) : "");
}

Type typeIn(MLIRContext *context, Type type) {
  return type.getContext() == context ? type : parseType(llvm::to_string(type), context);
}

} // namespace irscope::interpreter
