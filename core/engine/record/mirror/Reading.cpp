// The part of Mirror that finds out what ops and blocks hold.

#include "record/meaning/TripCounts.h"
#include "record/mirror/Mirror.h"

namespace irscope::record {
namespace {

constexpr size_t kMostProvisionalForms = 16;
constexpr uint32_t kPromptRetries = 8;

} // namespace

using namespace mlir;

void Mirror::needRead(OpNode &node) {
  if (!std::exchange(node.needsRead, true))
    opReads_.push_back(&node);
}

void Mirror::needRead(BlockNode &node) {
  if (!std::exchange(node.needsRead, true))
    blockReads_.push_back(&node);
}

void Mirror::needReadOfUsers(Value value) {
  for (OpOperand &use : value.getUses())
    if (OpNode *node = ops_.find(use.getOwner())) {
      needRead(*node);
      if (node->wide && use.getOperandNumber() < node->wide->values.size()) {
        node->wide->values[use.getOperandNumber()] = nullptr;
        node->wide->suspects.push_back(use.getOperandNumber());
      }
    }
}

void Mirror::retryProvisional() {
  llvm::erase_if(provisional_, [this](Provisional &each) {
    const OpNode *known = node(each.op);
    if (!known || known->id != each.id || !known->form.provisional)
      return true;
    // One may stay invalid for a whole conversion, and each try runs its verifier.
    ++each.flushes;
    if (each.flushes <= kPromptRetries || llvm::isPowerOf2_32(each.flushes))
      modified(each.op);
    return false;
  });
}

void Mirror::readAll() {
  const auto drain = [this](auto &queue) {
    // NOLINTNEXTLINE(modernize-loop-convert): the queue grows meanwhile.
    for (size_t index = 0; index < queue.size(); ++index) {
      auto &node = *queue[index];
      node.needsRead = false;
      if (exists(node.id) && !node.erased)
        read(node);
    }
    queue.clear();
  };
  resolveReplacements();
  while (!opReads_.empty() || !blockReads_.empty()) {
    drain(blockReads_);
    drain(opReads_);
  }
}

void Mirror::read(OpNode &node) {
  for (BlockNode *entry : node.regions)
    if (entry)
      read(*entry);
  node.seen = 0;
  if (node.wide && readRewiring(node))
    return;
  node.wide.reset();
  readVersion(node);
  if (node.operandCount >= kWideOp)
    rememberOperands(node);
}

ValueId Mirror::idOfOperand(Value operand) {
  const ValueId id = idOf(operand);
  if (exists(id) || !operand)
    return id;
  if (BlockNode *block = blocks_.find(operand.getParentBlock()); block && exists(block->id))
    read(*block);
  return idOf(operand);
}

SmallVector<uint32_t, 2> Mirror::readSuccessors(Operation *op) {
  SmallVector<uint32_t, 2> ids;
  for (Block *successor : op->getSuccessors()) {
    BlockNode *block = blocks_.find(successor);
    ids.push_back(block ? raw(block->id) : 0);
    if (block)
      needRead(*block);
  }
  return ids;
}

uint64_t Mirror::fingerprintOf(Operation *op, uint64_t formKey) {
  for (const OpOperand &operand : op->getOpOperands())
    formKey = mixed(formKey, reinterpret_cast<uintptr_t>(operand.get().getAsOpaquePointer()));
  for (Block *successor : op->getSuccessors())
    formKey = mixed(formKey, reinterpret_cast<uintptr_t>(successor));
  return formKey;
}

void Mirror::readVersion(OpNode &node) {
  Operation *op = node.live;
  SmallVector<uint32_t, 8> references;
  for (const Value operand : op->getOperands())
    references.push_back(raw(idOfOperand(operand)));
  if (op->hasSuccessors())
    llvm::append_range(references, readSuccessors(op));

  const uint64_t key = forms_.keyOf(op);
  const Form form = forms_.of(op, key);
  node.seen = form.provisional ? 0 : fingerprintOf(op, key);
  if (form.provisional && provisional_.size() < kMostProvisionalForms &&
      llvm::none_of(provisional_, [op](const Provisional &each) { return each.op == op; }))
    provisional_.push_back({node.id, op});
  if (form.id == node.form.id && llvm::equal(references, node.references))
    return;

  // Types lie close together, so the low half of an address tells them apart.
  uint32_t resultTypes = 0;
  for (const Type type : op->getResultTypes())
    resultTypes = resultTypes * 31 + reinterpret_cast<uintptr_t>(type.getAsOpaquePointer());
  if (std::exchange(node.resultTypes, resultTypes) != resultTypes && exists(node.form.id))
    for (const Value result : op->getResults())
      needReadOfUsers(result);

  const uint32_t operandCount = op->getNumOperands();
  for (uint32_t index = 0; index < node.operandCount; ++index) {
    ValueState &former = values_[node.references[index]];
    --former.uses;
    if (former.retired && operandCount == node.operandCount)
      addReplacement(ValueId{node.references[index]}, ValueId{references[index]});
  }
  for (uint32_t index = 0; index < operandCount; ++index)
    ++values_[references[index]].uses;
  node.form = form;
  node.versionStep = tables_.step;
  node.operandCount = operandCount;
  node.references.assign(references);
  if (users_)
    noteUsesOf(node);
  tables_.rows.versions.push_back(
      {tables_.step, node.id, form.id, operandCount, op->getNumSuccessors()});
  for (const uint32_t id : references)
    tables_.rows.references.push_back({id});
  if (form.isLoop && !form.provisional)
    addTripCount(node);
  noteChangeIn(node);
}

void Mirror::addTripCount(OpNode &loop) {
  const std::optional<TripCount> trips = tripCountOf(loop.live);
  if (trips)
    tables_.rows.tripCounts.push_back(
        {tables_.step, loop.id, tables_.string(std::to_string(trips->count)), trips->isUpperBound});
  else if (loop.hasTripCount)
    tables_.rows.tripCounts.push_back({tables_.step, loop.id});
  loop.hasTripCount = trips.has_value();
}

void Mirror::addMemcpy(const OpNode &node, Value source, Value target) {
  // A value that nothing in the op uses any more may have been freed.
  const auto idIfUsed = [&](Value value) {
    const auto uses = [value](Operation *op) {
      return llvm::is_contained(op->getOperands(), value) ? WalkResult::interrupt()
                                                          : WalkResult::advance();
    };
    return node.live->walk(uses).wasInterrupted() ? idOf(value) : ValueId::None;
  };
  tables_.rows.memcpys.push_back({tables_.step, node.id, idIfUsed(source), idIfUsed(target)});
}

bool Mirror::isAsSeen(const BlockNode &node) {
  const auto isSame = [](const BlockNode::Argument &known, Value value) {
    return known.value == value && known.type == value.getType();
  };
  return exists(node.id) && !node.hasLostArguments &&
         llvm::equal(node.arguments, node.live->getArguments(), isSame);
}

void Mirror::read(BlockNode &node) {
  if (isAsSeen(node))
    return;
  node.hasLostArguments = false;
  if (!exists(node.id))
    node.id = BlockId{++blockCount_};

  llvm::SmallDenseMap<Value, BlockNode::Argument> former;
  const auto before = std::exchange(node.arguments, {});
  for (const BlockNode::Argument &argument : before)
    former[argument.value] = argument;
  tables_.useLayoutAround(node.owner->live);
  tables_.rows.signatures.push_back({tables_.step, node.id, node.live->getNumArguments()});
  for (const Value value : node.live->getArguments()) {
    const BlockNode::Argument known = former.lookup(value);
    former.erase(value);
    if (known.value && known.type != value.getType())
      needReadOfUsers(value);
    const ValueId id = known.value ? known.id : addValue(value, *node.owner, {.block = node.id});
    node.arguments.push_back({value, value.getType(), id});
    tables_.rows.arguments.push_back({id, tables_.type(value.getType())});
  }
  for (const BlockNode::Argument &argument : before)
    if (former.contains(argument.value))
      retire(argument.id, Value());
  needRead(*node.owner);
  noteChangeIn(*node.owner);
}

ValueId Mirror::addValue(Value value, const OpNode &scope, ValueRow row) {
  NewValue added{value, ValueId{static_cast<uint32_t>(values_.size())}};
  for (const OpNode *at = exists(row.op) ? scope.parent() : &scope; at; at = at->parent()) {
    ++added.depth;
    added.function = at->isFunction ? at->id : added.function;
  }
  newValues_.push_back(added);
  values_.emplace_back();
  tables_.rows.values.push_back(row);
  if (!source_)
    needReadOfUsers(value);
  return added.id;
}

void Mirror::retire(ValueId id, Value detached) {
  values_[raw(id)].retired = true;
  if (detached)
    detached_[detached] = id;
  else
    destroyedValues_.push_back(id);
}

void Mirror::addReplacement(ValueId from, ValueId to) {
  if (!exists(to) || from == to || values_[raw(from)].replaced)
    return;
  values_[raw(from)].replaced = true;
  tables_.rows.replacements.push_back({tables_.step, from, to});
}

void Mirror::resolveReplacements() {
  for (const auto &[op, pending] : replacements_)
    for (const PendingReplacement &each : pending) {
      if (!exists(each.from) || !values_[raw(each.from)].retired)
        continue;
      if (op) {
        addReplacement(each.from, idOf(each.to));
      } else if (const BlockNode *block = blocks_.find(each.block)) {
        for (const BlockNode::Argument &argument : block->arguments)
          if (argument.value == each.to)
            addReplacement(each.from, argument.id);
      }
    }
  replacements_.clear();
}

} // namespace irscope::record
