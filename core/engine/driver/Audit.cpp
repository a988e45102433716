#include "driver/Audit.h"

#include "record/whynot/Reason.h"
#include "support/Text.h"
#include "trace/Lines.h"
#include "trace/Printer.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Regex.h>
#include <mlir/IR/BuiltinOps.h>
#include <mlir/IR/Diagnostics.h>
#include <mlir/Parser/Parser.h>

namespace irscope::record {
namespace {

using namespace mlir;
using Difference = std::optional<std::string>;

/// The replayed IR as MLIR reads it. It has its own context, so that resources keep their keys.
class Reparsed {
public:
  Reparsed(const Snapshot &ir, MLIRContext &like)
      : context_(like.getDialectRegistry(), MLIRContext::Threading::DISABLED) {
    context_.allowUnregisteredDialects(like.allowsUnregisteredDialects());
    context_.getDiagEngine().registerHandler([this](Diagnostic &diagnostic) {
      if (error.empty())
        error = concat(llvm::to_string(diagnostic.getLocation()), ": ", diagnostic.str());
    });
    root = parseSourceString(printIr(ir), ParserConfig(&context_, false), "replay");
  }

private:
  MLIRContext context_;

public:
  std::string error;
  OwningOpRef<Operation *> root;
};

uint64_t hashOfLive(Operation *op) {
  llvm::hash_code hash = llvm::hash_combine(op->getName().getAsOpaquePointer(),
                                            op->getRawDictionaryAttrs().getAsOpaquePointer(),
                                            op->getPropertiesAsAttribute().getAsOpaquePointer());
  for (const Value operand : op->getOperands())
    hash = llvm::hash_combine(hash, operand ? operand.getType().getAsOpaquePointer() : nullptr);
  for (const Type type : op->getResultTypes())
    hash = llvm::hash_combine(hash, type.getAsOpaquePointer());
  return static_cast<size_t>(hash) >> 1;
}

std::string contentOf(Operation *op) {
  std::string text =
      concat(llvm::to_string(op->getName()), llvm::to_string(op->getRawDictionaryAttrs()),
             llvm::to_string(op->getPropertiesAsAttribute()));
  for (const Type type : llvm::concat<const Type>(llvm::to_vector(op->getOperandTypes()),
                                                  llvm::to_vector(op->getResultTypes())))
    text += llvm::to_string(type);
  return text;
}

/// MLIR's own text for the op alone, without the names of values and blocks.
std::string syntaxOf(Operation *op) {
  std::string named;
  llvm::raw_string_ostream stream(named);
  // The IR around the op need not verify.
  const ScopedDiagnosticHandler silence(op->getContext(), [](Diagnostic &) {});
  OpPrintingFlags flags = OpPrintingFlags().skipRegions().useLocalScope().assumeVerified();
  op->print(stream, flags.printGenericOpForm(failed(op->getName().verifyInvariants(op))));
  std::string text;
  bool inName = false;
  for (const char c : named) {
    inName = inName && (llvm::isAlnum(c) || c == '_' || c == '-');
    if (!inName)
      text += c;
    inName = inName || c == '%' || c == '^';
  }
  return text;
}

/// Walks the live IR and a step of the trace side by side.
class StructureCheck {
public:
  explicit StructureCheck(const Snapshot &ir) : ir_(ir) {}

  Difference run(Operation *root) {
    if (Difference difference = pair(root, OpId::Root))
      return difference;
    for (const auto &[op, id] : pairs) {
      const Version version = ir_.version(id);
      bool same = version.operands.size() == op->getNumOperands() &&
                  version.successors.size() == op->getNumSuccessors();
      for (unsigned index = 0; same && index < op->getNumOperands(); ++index) {
        const auto known = values_.find(op->getOperand(index));
        same = known == values_.end() ? !ir_.contains(version.operand(index))
                                      : known->second == version.operand(index);
      }
      for (unsigned index = 0; same && index < op->getNumSuccessors(); ++index)
        same = blocks_.lookup(op->getSuccessor(index)) == version.successor(index);
      if (!same)
        return differs("has other operands", id);
    }
    return std::nullopt;
  }

  std::vector<std::pair<Operation *, OpId>> pairs;

private:
  [[nodiscard]] Difference differs(std::string_view how, OpId id) const {
    return concat('`', oneLine(ir_, id), "` ", how, " in the live IR");
  }

  Difference pair(Operation *op, OpId id) {
    const Trace &trace = ir_.trace();
    if (trace.opName(id) != std::string_view(op->getName().getStringRef()) ||
        trace.op(id).resultCount != op->getNumResults() ||
        trace.op(id).regionCount != op->getNumRegions())
      return differs(concat("is ", llvm::to_string(op->getName())), id);
    pairs.emplace_back(op, id);
    for (const OpResult result : op->getResults())
      values_[result] = trace.result(id, result.getResultNumber());
    for (Region &region : op->getRegions()) {
      const std::vector<BlockId> blocks = ir_.blocks(id, region.getRegionNumber());
      if (blocks.size() != region.getBlocks().size())
        return differs("has other blocks", id);
      for (const auto [block, blockId] : llvm::zip(region, blocks))
        if (Difference difference = pair(block, blockId, id))
          return difference;
    }
    return std::nullopt;
  }

  Difference pair(Block &block, BlockId id, OpId owner) {
    blocks_[&block] = id;
    const auto arguments = ir_.arguments(id);
    const std::vector<OpId> ops = ir_.ops(id);
    if (arguments.size() != block.getNumArguments() || ops.size() != block.getOperations().size())
      return differs("holds other ops or arguments", owner);
    for (const auto [argument, row] : llvm::zip(block.getArguments(), arguments)) {
      values_[argument] = row.value;
      if (llvm::to_string(argument.getType()) != ir_.trace().text(ir_.trace().type(row.type).text))
        return differs("has other argument types", owner);
    }
    for (const auto [op, opId] : llvm::zip(block, ops))
      if (Difference difference = pair(&op, opId))
        return difference;
    return std::nullopt;
  }

  const Snapshot &ir_;
  DenseMap<Value, ValueId> values_;
  DenseMap<Block *, BlockId> blocks_;
};

/// The op of `other` that stands where `op` stands in its own IR.
Operation *counterpart(Operation *op, Operation *root, Operation *other) {
  if (op == root)
    return other;
  Operation *parent = counterpart(op->getParentOp(), root, other);
  Block *block = op->getBlock();
  const unsigned region = block->getParent()->getRegionNumber();
  if (!parent || region >= parent->getNumRegions())
    return nullptr;
  auto &blocks = parent->getRegion(region).getBlocks();
  const size_t blockIndex = std::distance(block->getParent()->begin(), block->getIterator());
  if (blockIndex >= blocks.size())
    return nullptr;
  // Counted from the end, since stand-ins for detached values are printed at the start.
  auto &ops = std::next(blocks.begin(), static_cast<ptrdiff_t>(blockIndex))->getOperations();
  const size_t fromEnd = std::distance(op->getIterator(), block->end());
  return fromEnd <= ops.size() ? &*std::prev(ops.end(), static_cast<ptrdiff_t>(fromEnd)) : nullptr;
}

bool isImplied(const Snapshot &ir, OpId op) {
  return std::ranges::any_of(ir.ancestors(op),
                             [&](OpId outer) { return ir.is(outer, FormFlag::HidesBody); });
}

/// With the constant globals renamed and ordered by their first use: MLIR names them in an order
/// that varies from run to run.
std::string withStableNames(StringRef original) {
  // The marks of print-conflicts, and the globals of messages, are numbered by counters that last
  // as long as the process.
  static const llvm::Regex kMark(R"(("[CW]_)[0-9]+\[)");
  static const llvm::Regex kMessage("(@assert_msg|@vector_print_str)_[0-9]+");
  std::string whole = original.str();
  while ((original.contains("@assert_msg_") || original.contains("@vector_print_str_")) &&
         kMessage.match(whole))
    whole = kMessage.sub(R"(\1)", whole);
  while (original.contains("__inplace_operands_attr__") && kMark.match(whole))
    whole = kMark.sub(R"(\1[)", whole);
  const StringRef text = whole;
  constexpr StringRef kPrefix = "@__constant_";
  const auto isDefinition = [&](StringRef line) {
    return line.ltrim().starts_with("memref.global") && line.contains(kPrefix);
  };
  llvm::StringMap<size_t> numbers;
  const auto renamed = [&](StringRef line) {
    const size_t start = line.find(kPrefix);
    if (start == StringRef::npos)
      return line.str();
    const StringRef name = line.drop_front(start).take_until(llvm::isSpace);
    return concat(line.take_front(start).str(), kPrefix.str(),
                  numbers.try_emplace(name, numbers.size()).first->second,
                  line.drop_front(start + name.size()).str());
  };
  std::vector<std::string> lines;
  for (const StringRef line : llvm::split(text, '\n'))
    if (!isDefinition(line))
      lines.push_back(renamed(line));
  const auto uses = static_cast<ptrdiff_t>(lines.size());
  for (const StringRef line : llvm::split(text, '\n'))
    if (isDefinition(line))
      lines.push_back(renamed(line));
  std::sort(lines.begin() + uses, lines.end());
  return joined(lines, "\n");
}

} // namespace

Difference Audit::check(Batch rows, Operation *root) {
  trace_.append(std::move(rows));
  if (failed_)
    return std::nullopt;
  const Snapshot ir(trace_, trace_.stepCount());
  StructureCheck structure(ir);
  Difference difference = structure.run(root);

  std::optional<Reparsed> replay;
  for (const auto &[op, id] : structure.pairs) {
    const std::pair key{ir.version(id).form, hashOfLive(op)};
    if (difference || vouched_.contains(key) || isImplied(ir, id))
      continue;
    if (!replay)
      replay.emplace(ir, *root->getContext());
    if (!replay->root) {
      difference = concat("the replayed IR does not parse: ", replay->error);
      break;
    }
    Operation *read = counterpart(op, root, *replay->root);
    // A custom form may leave out attributes that have their default value, or are a cache.
    if (!read || (contentOf(read) != contentOf(op) && syntaxOf(read) != syntaxOf(op)))
      difference = concat('`', oneLine(ir, id), "` is `", syntaxOf(op), "` in the live IR");
    vouched_.insert(key);
  }
  failed_ = difference.has_value();
  return difference ? Difference(concat("after step ", ir.step(), ", ", *difference))
                    : std::nullopt;
}

Difference Audit::checkResult(Operation *unobserved) const {
  const Reparsed replay(Snapshot(trace_, trace_.stepCount()), *unobserved->getContext());
  if (!replay.root)
    return concat("the last step does not parse: ", replay.error);
  // Printing and parsing does not keep everything, so the other result takes the same way.
  MLIRContext context(unobserved->getContext()->getDialectRegistry(),
                      MLIRContext::Threading::DISABLED);
  context.allowUnregisteredDialects();
  const auto other = parseSourceString(llvm::to_string(*unobserved), ParserConfig(&context, false));
  const std::string ours = withStableNames(llvm::to_string(**replay.root));
  const std::string theirs = withStableNames(llvm::to_string(other ? **other : *unobserved));
  for (const auto [first, second] :
       llvm::zip_longest(llvm::split(ours, '\n'), llvm::split(theirs, '\n')))
    if (first != second)
      return concat("the last step has `", first.value_or("").trim().take_front(200).str(),
                    "` where an unobserved run has `",
                    second.value_or("").trim().take_front(200).str(), '`');
  return std::nullopt;
}

} // namespace irscope::record
