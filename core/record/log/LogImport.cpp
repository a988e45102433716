#include "record/log/LogImport.h"

#include "input/LogState.h"
#include "record/Registry.h"
#include "record/Stepper.h"
#include "record/log/OpMatching.h"
#include "record/meaning/Gaps.h"
#include "trace/Text.h"

#include <llvm/Support/SourceMgr.h>
#include <mlir/AsmParser/AsmParser.h>
#include <mlir/AsmParser/AsmParserState.h>
#include <mlir/IR/AttrTypeSubElements.h>
#include <mlir/IR/BuiltinOps.h>
#include <mlir/IR/DialectResourceBlobManager.h>
#include <mlir/Parser/Parser.h>

namespace irscope::record {
namespace {

using namespace mlir;
using input::LogState;
using Lines = std::span<const LogState::Line>;

constexpr size_t kLongestError = 300;

/// A dump as ops, or else as a `kVerbatimOp` for each line.
struct Parsed {
  OwningOpRef<Operation *> top;
  Source source;
  std::optional<DiagnosticRow> problem;
};

class Importer {
public:
  Importer(const Origin &log, const DialectRegistry &registry, Stepper::Sink sink)
      : name_(log.inputName), context_(registry, MLIRContext::Threading::DISABLED),
        stepper_(&context_, activity_, std::move(sink)) {
    context_.allowUnregisteredDialects();
  }

  void run(const std::vector<input::Dump> &dumps) {
    root_ = parsesAny(dumps) ? ModuleOp::create(UnknownLoc::get(&context_)) : verbatim("", 1);
    if (!isText())
      stepper_.rows().fallbacks.push_back({0, Fallback::MatchedDumps});
    stepper_.start(*root_, Source());
    for (const auto [position, dump, cause] : llvm::enumerate(dumps, input::causesOf(dumps))) {
      Tables &tables = stepper_.tables();
      const StringId pass = tables.string(cause.pass);
      stepper_.setPass(
          stepper_.addPass({pass, tables.string(cause.title), static_cast<uint32_t>(position),
                            OpId::Root, PassId::None, roleOfPass(cause.pass)}),
          tables.text(pass), nullptr);
      const LogState::Change change = state_.apply(dump);
      if (change.isWhole || isText() ||
          !replacePart(state_.lines().subspan(change.first, change.added)))
        replaceWhole();
      if (dump.hasFailed)
        stepper_.addDiagnostic({0, Severity::Error, 0, 0, tables.string(input::failureOf(dump))});
      stepper_.commit({StepKind::Pass, cause.pass});
    }
  }

private:
  [[nodiscard]] bool isText() const { return !isa<ModuleOp>(*root_); }

  bool parsesAny(const std::vector<input::Dump> &dumps) {
    return llvm::any_of(dumps, [this](const input::Dump &dump) {
      LogState alone;
      alone.apply(dump);
      return !parse(alone.lines()).problem;
    });
  }

  Operation *verbatim(const std::string &text, unsigned regions) {
    OperationState state(UnknownLoc::get(&context_), kVerbatimOp);
    state.addAttribute(kVerbatimOp, StringAttr::get(&context_, text));
    for (unsigned count = 0; count < regions; ++count)
      state.addRegion()->emplaceBlock();
    return Operation::create(state);
  }

  /// Gives a module. A dump is not verified: that of one function lacks the symbols that it uses.
  Parsed parse(Lines lines) {
    std::string text;
    for (const LogState::Line &line : lines)
      text.append(line.text) += '\n';
    llvm::SourceMgr buffers;
    buffers.AddNewSourceBuffer(llvm::MemoryBuffer::getMemBuffer(text, name_), {});
    const auto inLog = [&](Position position) {
      return position.line && !lines.empty()
                 ? Position{lines[std::min<size_t>(position.line, lines.size()) - 1].number,
                            position.column}
                 : position;
    };
    Parsed parsed;
    const ScopedDiagnosticHandler listener(&context_, [&](Diagnostic &diagnostic) {
      if (parsed.problem || diagnostic.getSeverity() != DiagnosticSeverity::Error)
        return;
      const Position position = inLog(statedPosition(diagnostic.getLocation()));
      parsed.problem = {0, Severity::Note, position.line, position.column};
      error_ = diagnostic.str().substr(0, kLongestError);
    });
    Block block;
    AsmParserState definitions;
    FallbackAsmResourceMap resources;
    if (failed(parseAsmSourceFile(buffers, &block, ParserConfig(&context_, false, &resources),
                                  &definitions))) {
      parsed.problem = parsed.problem.value_or(DiagnosticRow{0, Severity::Note});
      return parsed;
    }
    parsed.problem.reset();
    parsed.source.positions = sourceOf(definitions, buffers).positions;
    for (auto &[op, position] : parsed.source.positions) {
      position = inLog(position);
      if (const auto stated = dyn_cast<FileLineColLoc>(op->getLoc());
          stated && stated.getFilename() == name_)
        op->setLoc(FileLineColLoc::get(stated.getFilename(), position.line, position.column));
    }
    if (llvm::hasSingleElement(block) && isa<ModuleOp>(block.front()) &&
        llvm::hasSingleElement(block.front().getRegion(0))) {
      parsed.top = &block.front();
      parsed.top->remove();
    } else {
      ModuleOp module = ModuleOp::create(UnknownLoc::get(&context_));
      module.getBody()->getOperations().splice(module.end(), block.getOperations());
      parsed.top = module.getOperation();
    }
    if (StringRef(text).contains("dense_resource"))
      restoreResourceNames(*parsed.top, text);
    return parsed;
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

  void replaceWhole() {
    Parsed parsed = parse(state_.lines());
    if (parsed.problem) {
      parsed.problem->message = stepper_.tables().string(
          concat("this dump stays text, since MLIR cannot parse it: ", error_,
                 ". With --mlir-print-op-generic, a compiler prints what any MLIR can parse"));
      stepper_.addDiagnostic(*parsed.problem);
      parsed.top = verbatim("", 1);
      for (const LogState::Line &line : state_.lines()) {
        Operation *op = verbatim(line.shown(), 0);
        parsed.top->getRegion(0).front().push_back(op);
        parsed.source.positions[op] = {line.number, 1};
      }
    }
    stepper_.tables().findLayouts(*parsed.top);
    follow(*root_, *parsed.top, parsed.source);
    discard(std::exchange(root_, std::move(parsed.top)).release());
  }

  bool replacePart(Lines lines) {
    Parsed parsed = parse(lines);
    if (parsed.problem)
      return false;
    Block &body = parsed.top->getRegion(0).front();
    const bool isNestedModule = static_cast<bool>(symbolOf(*parsed.top));
    if (!isNestedModule && !(llvm::hasSingleElement(body) && symbolOf(&body.front())))
      return false;
    Operation *part = isNestedModule ? parsed.top.release() : &body.front();
    part->remove();
    Operation *former = nullptr;
    root_->walk<WalkOrder::PreOrder>([&](Operation *op) {
      if (op != *root_ && symbolOf(op) == symbolOf(part))
        former = op;
      return former                                                        ? WalkResult::interrupt()
             : op->hasTrait<OpTrait::SymbolTable>() || !op->isRegistered() ? WalkResult::advance()
                                                                           : WalkResult::skip();
    });
    Block *block = former ? former->getBlock() : &root_->getRegion(0).front();
    block->getOperations().insert(former ? Block::iterator(former) : block->end(), part);
    if (former)
      former->remove();
    follow(former, part, parsed.source);
    if (former)
      discard(former);
    return true;
  }

  void follow(Operation *former, Operation *now, const Source &source) {
    Mirror &mirror = stepper_.mirror();
    if (former)
      mirror.continueIn(former, former == mirror.root() || haveSameShape(former, now)
                                    ? matchOps(former, now)
                                    : IRMapping());
    if (now != mirror.root())
      mirror.linked(now);
    mirror.reconcile(now);
    mirror.flushWith(source);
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

  std::string name_;
  MLIRContext context_;
  Activity activity_;
  Stepper stepper_;
  LogState state_;
  OwningOpRef<Operation *> root_;
  std::vector<OwningOpRef<Operation *>> shells_;
  llvm::StringMap<DenseResourceElementsHandle> resources_;
  std::string error_;
};

} // namespace

struct LogImport::Impl {
  const Origin &log;
  DialectRegistry registry;
};

LogImport::LogImport(Origin &log) : impl_(std::make_unique<Impl>(log, registryFor(log))) {
  log.recorderVersion = IRSCOPE_VERSION;
}

LogImport::~LogImport() = default;

Outcome LogImport::record(std::function<void(Batch &)> sink) {
  Importer(impl_->log, impl_->registry, std::move(sink)).run(input::dumpsOf(impl_->log.input));
  return {};
}

} // namespace irscope::record
