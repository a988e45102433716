#include "record/mirror/Forms.h"

#include "record/ThreadState.h"
#include "record/meaning/Meaning.h"
#include "record/mirror/Syntax.h"

#include <mlir/IR/Diagnostics.h>

namespace irscope::record {
namespace {

using namespace mlir;

class Key {
public:
  void add(uint64_t word) { hash_ = mixed(hash_, word); }
  void add(const void *pointer) { add(reinterpret_cast<uintptr_t>(pointer)); }

  void addOperandTypes(Operation *op) {
    for (const Value operand : op->getOperands())
      add(operand ? operand.getType().getAsOpaquePointer() : nullptr);
  }

  void addOp(Operation *op) {
    add(op->getName().getAsOpaquePointer());
    add(op->getRawDictionaryAttrs().getAsOpaquePointer());
    if (op->isRegistered())
      add(op->getPropertiesStorageSize() ? static_cast<size_t>(op->hashProperties()) : 0);
    else
      add(op->getPropertiesAsAttribute().getAsOpaquePointer());
    add(uint64_t{op->getNumOperands()} << 32 | op->getNumResults());
    for (const Type type : op->getResultTypes())
      add(type.getAsOpaquePointer());
  }

  // A printer hands over values, not positions, so a form holds only while the same ones repeat.
  template <class Range> void addRepeats(const Range &items) {
    if (items.size() > 8) {
      llvm::SmallDenseMap<llvm::detail::ValueOfRange<Range>, uint64_t, 32> first;
      for (const auto item : items)
        add(first.try_emplace(item, first.size()).first->second);
      return;
    }
    uint64_t pattern = 1;
    for (const auto item : items)
      pattern = pattern * 8 + (llvm::find(items, item) - items.begin());
    add(pattern);
  }

  void addShape(Region &region) {
    add(region.empty() ? 0 : 1 + uint64_t{region.hasOneBlock()});
    if (region.empty())
      return;
    Block &entry = region.front();
    for (const Type type : entry.getArgumentTypes())
      add(type.getAsOpaquePointer());
    Operation *last = entry.empty() ? nullptr : &entry.back();
    const auto terminates = [](Operation *op) {
      return op && op->hasTrait<OpTrait::IsTerminator>();
    };
    add(last ? 1 + uint64_t{terminates(last)} + 2 * uint64_t{terminates(last->getPrevNode())} : 0);
    if (terminates(last)) {
      add(last->getName().getAsOpaquePointer());
      add(last->getRawDictionaryAttrs().getAsOpaquePointer());
      add(last->getNumOperands());
    }
  }

  void addBesidesOperands(Operation *op, Attribute layout) {
    add(layout.getAsOpaquePointer());
    addOp(op);
    if (op->getNumSuccessors())
      addRepeats(op->getSuccessors());
    for (Region &region : op->getRegions())
      addShape(region);
    // Where a terminator's operands flow depends on what it ends.
    if (op->getParentOp() && !op->getNextNode() && op->hasTrait<OpTrait::IsTerminator>()) {
      add(op->getParentOp()->getName().getAsOpaquePointer());
      add(op->getParentRegion()->getRegionNumber());
    }
  }

  void addBody(Operation *op) {
    llvm::SmallDenseMap<Value, uint64_t, 16> numbers;
    const auto number = [&](Value value) {
      add(numbers.try_emplace(value, numbers.size()).first->second);
    };
    op->walk<WalkOrder::PreOrder>([&](Block *block) {
      llvm::for_each(block->getArguments(), number);
      for (Operation &inner : *block) {
        addOp(&inner);
        addOperandTypes(&inner);
        llvm::for_each(inner.getOperands(), number);
        llvm::for_each(inner.getResults(), number);
      }
    });
  }

  // The top bit stays clear of the keys that DenseMap reserves.
  [[nodiscard]] uint64_t hash() const { return hash_ >> 1; }

private:
  uint64_t hash_ = 0;
};

bool hasOneTerminator(Block &block) {
  if (block.empty() || !block.back().mightHaveTrait<OpTrait::IsTerminator>())
    return false;
  Operation *previous = block.back().getPrevNode();
  return !previous || !previous->hasTrait<OpTrait::IsTerminator>();
}

// Custom printers assume a valid op and may crash on another.
bool verifies(Operation *op) {
  if (llvm::is_contained(op->getOperands(), Value()))
    return false;
  if (!op->mightHaveTrait<OpTrait::NoTerminator>())
    for (Region &region : op->getRegions())
      if (!region.empty() && !hasOneTerminator(region.front()))
        return false;
  const QuietDiagnostics quiet(op->getContext());
  return succeeded(op->getName().verifyInvariants(op));
}

template <class Row> void appendBytes(std::string &bytes, ArrayRef<Row> rows) {
  bytes.append(reinterpret_cast<const char *>(rows.data()), rows.size() * sizeof(Row));
  bytes += std::to_string(rows.size());
}

} // namespace

uint64_t Forms::keyBesidesOperands(Operation *op) {
  Key key;
  key.addBesidesOperands(op, tables_.useLayoutAround(op));
  return key.hash();
}

uint64_t Forms::keyOf(Operation *op) {
  Key key;
  key.addBesidesOperands(op, tables_.useLayoutAround(op));
  key.addOperandTypes(op);
  key.addRepeats(op->getOperands());
  return key.hash();
}

Form Forms::of(Operation *op, uint64_t outline) {
  if (const auto found = byKey_.find(outline); found != byKey_.end() && !found->second.hidesBody)
    return found->second;
  const auto withBody = [&] {
    Key whole;
    whole.add(outline);
    whole.addBody(op);
    return whole.hash();
  };
  if (byKey_.contains(outline))
    if (const auto found = byKey_.find(withBody()); found != byKey_.end())
      return found->second;

  const Form form = read(op);
  if (!form.provisional && (!byKey_.try_emplace(outline, form).second || form.hidesBody))
    byKey_[withBody()] = form;
  return form;
}

Form Forms::read(Operation *op) {
  const bool valid = verifies(op);
  Syntax syntax =
      valid && op->isRegistered() ? customSyntax(op, tables_) : genericSyntax(op, tables_);
  Meaning meaning = meaningOf(op, valid, tables_);
  meaning.set(FormFlag::Generic, syntax.generic);
  meaning.set(FormFlag::HidesBody, syntax.hidesBody);
  if (auto interface = dyn_cast<OpAsmOpInterface>(op); interface && !syntax.generic)
    meaning.form.defaultDialect = tables_.string(interface.getDefaultDialect());
  tables_.addResources(op);

  Batch &rows = tables_.rows;
  const auto forEachTable = [&](auto visit) {
    visit(syntax.tokens, rows.tokens);
    visit(meaning.results, rows.results);
    visit(meaning.flows, rows.flows);
    visit(meaning.effects, rows.effects);
    visit(meaning.roles, rows.operandRoles);
    visit(meaning.bounds, rows.bounds);
  };
  std::string content;
  appendBytes(content, ArrayRef(meaning.form));
  forEachTable([&](const auto &own, auto & /*table*/) { appendBytes(content, ArrayRef(own)); });
  const auto [entry, isNew] = byContent_.try_emplace(content);
  const FormId id = isNew ? entry->second = tables_.addForm(meaning.form) : entry->second;
  if (isNew) {
    forEachTable([id](const auto &own, auto &table) {
      for (const auto &row : own)
        table.emplace_back(row).form = id;
    });
  }
  const bool copies = llvm::any_of(
      meaning.roles, [](const OperandRoleRow &row) { return row.role == OperandRole::CopySource; });
  return {id, syntax.hidesBody, !valid, meaning.form.has(FormFlag::Loop), copies};
}

} // namespace irscope::record
