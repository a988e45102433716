#include "driver/LogRun.h"

#include "logs/Import.h"
#include "record/meaning/OpFactOverrides.h"
#include "record/meaning/TripCounts.h"
#include "record/mirror/Forms.h"
#include "record/mirror/Locations.h"
#include "record/mirror/Source.h"
#include "support/Text.h"

#include <llvm/Support/SourceMgr.h>
#include <mlir/AsmParser/AsmParser.h>
#include <mlir/AsmParser/AsmParserState.h>
#include <mlir/IR/BuiltinOps.h>
#include <mlir/IR/DialectResourceBlobManager.h>

namespace irscope::record {
namespace {

using namespace mlir;
using logs::DumpOp;

constexpr size_t kLongestParseError = 300;

/// Null if it has none. It need not be registered.
StringAttr definedSymbolOf(Operation *op) {
  const StringRef key = SymbolTable::getSymbolAttrName();
  if (!op->isRegistered())
    if (const auto properties = dyn_cast_if_present<DictionaryAttr>(op->getPropertiesAsAttribute()))
      if (const auto symbol = properties.getAs<StringAttr>(key))
        return symbol;
  return op->getAttrOfType<StringAttr>(key);
}

class MlirDumps final : public logs::Definitions, public logs::DumpParser {
public:
  MlirDumps(StringRef name, const DialectRegistry &registry)
      : name_(name), context_(registry, MLIRContext::Threading::DISABLED) {
    context_.allowUnregisteredDialects();
  }

  Batch &rows() override { return tables_.rows; }
  StringId string(std::string_view text) override { return tables_.string(text); }
  TypeId addType(const TypeRow &row) override { return tables_.addType(row); }
  FormId addForm(const FormRow &row) override { return tables_.addForm(row); }
  PassRole roleOf(std::string_view pass) override { return roleOfPass(pass); }

  /// A dump is not verified: that of one function lacks the symbols that it uses.
  std::variant<std::unique_ptr<DumpOp>, Error> parse(std::span<const logs::LogLine> lines,
                                                     StepIndex step) override {
    std::string text;
    for (const logs::LogLine &line : lines)
      text.append(line.text) += '\n';
    llvm::SourceMgr buffers;
    buffers.AddNewSourceBuffer(llvm::MemoryBuffer::getMemBuffer(text, name_), {});
    lines_ = lines;
    tables_.step = step;
    Error error;
    const ScopedDiagnosticHandler listener(&context_, [&](Diagnostic &diagnostic) {
      const Position position = statedPosition(diagnostic.getLocation());
      if (error.message.empty() && diagnostic.getSeverity() == DiagnosticSeverity::Error)
        error = {lineInLog(position.line), position.column,
                 diagnostic.str().substr(0, kLongestParseError)};
    });
    Block block;
    AsmParserState parsed;
    FallbackAsmResourceMap resources;
    if (failed(parseAsmSourceFile(buffers, &block, ParserConfig(&context_, false, &resources),
                                  &parsed)))
      return error;
    source_ = sourceOf(parsed, buffers);
    const bool isModule = llvm::hasSingleElement(block) && isa<ModuleOp>(block.front()) &&
                          llvm::hasSingleElement(block.front().getRegion(0));
    ModuleOp module =
        isModule ? cast<ModuleOp>(block.front()) : ModuleOp::create(UnknownLoc::get(&context_));
    if (isModule) {
      module->remove();
      tables_.findLayouts(module);
    } else {
      module.getBody()->getOperations().splice(module.end(), block.getOperations());
    }
    if (StringRef(text).contains("dense_resource"))
      restoreResourceNames(module, text);
    std::unique_ptr<DumpOp> tree = treeOf(module);
    discard(module);
    return tree;
  }

private:
  [[nodiscard]] uint32_t lineInLog(uint32_t line) const {
    return line && !lines_.empty() ? lines_[std::min<size_t>(line, lines_.size()) - 1].number : 0;
  }

  std::unique_ptr<DumpOp> treeOf(Operation *top) {
    std::unique_ptr<DumpOp> tree = create(top);
    for (const auto &[op, made] : ops_) {
      for (const Value operand : op->getOperands())
        made->operands.push_back(values_.lookup(operand));
      for (Block *successor : op->getSuccessors())
        made->successors.push_back(blocks_.lookup(successor));
    }
    ops_.clear();
    values_.clear();
    blocks_.clear();
    return tree;
  }

  std::unique_ptr<DumpOp> create(Operation *op) {
    const Form form = forms_.of(op, forms_.keyOf(op));
    // The row of a new form is the last.
    facts_.try_emplace(form.id, rows().forms.empty() ? FormRow() : rows().forms.back());
    const Position position = source_.positions.lookup(op);
    auto made = std::make_unique<DumpOp>(
        DumpOp{form.id, facts_[form.id], lineInLog(position.line), position.column});
    ops_.emplace_back(op, made.get());
    // An op with no location of its own gets its place in the dump from the parser.
    if (const auto stated = dyn_cast<FileLineColLoc>(op->getLoc());
        !isa<UnknownLoc>(op->getLoc()) && (!stated || stated.getFilename() != name_))
      made->location = locations_.textOf(op->getLoc());
    if (const StringAttr symbol = definedSymbolOf(op))
      made->symbol = tables_.string(symbol);
    if (const auto trips = form.isLoop && !form.provisional ? tripCountOf(op) : std::nullopt)
      made->trips = {0, {}, tables_.string(std::to_string(trips->count)), trips->isUpperBound};
    addResults(op, *made);
    made->regions.resize(op->getNumRegions());
    for (Region &region : op->getRegions())
      for (Block &block : region) {
        logs::DumpBlock &added = *(blocks_[&block] = &made->addBlock(region.getRegionNumber()));
        for (const BlockArgument argument : block.getArguments())
          values_[argument] =
              &added.addArgument(source_.names.lookup(argument), tables_.type(argument.getType()));
        for (Operation &inner : block)
          added.add(create(&inner));
      }
    return made;
  }

  void addResults(Operation *op, DumpOp &made) {
    made.results.reserve(op->getNumResults());
    for (const OpResult result : op->getResults()) {
      logs::DumpValue value{
          source_.names.lookup(result).str(), 0, {}, &made, result.getResultNumber()};
      // Of a group of results, only the first has a name.
      if (value.name.empty() && value.number > 0) {
        uint32_t &previous = made.results.back().member;
        previous = std::max(previous, 1U);
        value.member = previous + 1;
      }
      values_[result] = &made.results.emplace_back(std::move(value));
    }
  }

  /// Each parse declares its resources anew, and MLIR puts a number on a name that is taken.
  void restoreResourceNames(Operation *top, StringRef text) {
    AttrTypeReplacer replacer;
    replacer.addReplacement([&](DenseResourceElementsAttr attribute) -> Attribute {
      StringRef key = attribute.getRawHandle().getKey();
      const StringRef stem = key.rsplit('_').first;
      if (resources_.contains(stem) && !text.contains(concat('<', key.str(), '>')))
        key = stem;
      return DenseResourceElementsAttr::get(
          attribute.getType(), resources_.try_emplace(key, attribute.getRawHandle()).first->second);
    });
    replacer.recursivelyReplaceElementsIn(top);
  }

  /// A data layout remembers the op that it is of, so those stay, without their bodies.
  void discard(Operation *top) {
    top->dropAllReferences();
    top->walk([&](Operation *op) {
      if (!isa<DataLayoutOpInterface>(op) && op != top)
        return;
      for (Region &region : op->getRegions())
        region.getBlocks().clear();
      op->remove();
      shells_.emplace_back(op);
    });
  }

  StringRef name_;
  MLIRContext context_;
  Tables tables_{&context_};
  Forms forms_{tables_};
  Locations locations_{tables_};
  std::unordered_map<FormId, FormRow> facts_;
  std::vector<OwningOpRef<Operation *>> shells_;
  llvm::StringMap<DenseResourceElementsHandle> resources_;

  // Of the dump that is being read.
  std::span<const logs::LogLine> lines_;
  Source source_;
  std::vector<std::pair<Operation *, DumpOp *>> ops_;
  DenseMap<Value, logs::DumpValue *> values_;
  DenseMap<Block *, logs::DumpBlock *> blocks_;
};

} // namespace

Outcome recordLog(const Origin &log, const DialectRegistry &registry,
                  const std::function<void(Batch &)> &sink) {
  MlirDumps dumps(log.inputName, registry);
  logs::importLog(log.input, dumps, &dumps, sink);
  return {};
}

} // namespace irscope::record
