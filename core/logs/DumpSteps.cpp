#include "logs/DumpSteps.h"

#include "logs/OpMatching.h"
#include "support/Text.h"

#include <utility>

namespace irscope::logs {
namespace {

/// For each of `items`, whether it can stay where its partner was. Those that can are the longest
/// run whose partners are in order, of those that `wasHere` accepts.
std::vector<bool> findUnmoved(const auto &items, const auto &wasHere) {
  std::vector<int> predecessor(items.size(), -1);
  std::vector<int> tails;
  const auto formerIndex = [&](int index) { return items[index]->partner->index; };
  for (int index = 0; std::cmp_less(index, items.size()); ++index) {
    if (!items[index]->partner || !wasHere(*items[index]->partner))
      continue;
    const auto at = std::ranges::lower_bound(tails, formerIndex(index), {}, formerIndex);
    predecessor[index] = at == tails.begin() ? -1 : at[-1];
    *(at == tails.end() ? tails.insert(at, 0) : at) = index;
  }
  std::vector<bool> stays(items.size());
  for (int at = tails.empty() ? -1 : tails.back(); at >= 0; at = predecessor[at])
    stays[at] = true;
  return stays;
}

/// The outermost one around `op`, or `op` itself.
OpId functionOf(const DumpOp *op) {
  OpId function{};
  for (; op; op = op->parent())
    function = op->facts.has(FormFlag::Function) ? op->id : function;
  return function;
}

std::vector<uint32_t> referencesOf(const DumpOp &op) {
  std::vector<uint32_t> ids;
  ids.reserve(op.operands.size() + op.successors.size());
  for (const DumpValue *operand : op.operands)
    ids.push_back(operand ? raw(operand->id) : 0);
  for (const DumpBlock *successor : op.successors)
    ids.push_back(successor ? raw(successor->id) : 0);
  return ids;
}

} // namespace

DumpSteps::DumpSteps(Definitions &definitions, std::unique_ptr<DumpOp> emptyModule, Sink sink)
    : definitions_(definitions), sink_(std::move(sink)), root_(std::move(emptyModule)) {
  root_->line = root_->column = 0;
  rows_.fallbacks.push_back({0, Fallback::MatchedDumps});
  write(nullptr, *root_);
  deliver();
}

void DumpSteps::add(const PassRow &pass, std::unique_ptr<DumpOp> dump, bool isPart) {
  rows_.passes.push_back(pass);
  if (dump) {
    auto &ops = dump->regions[0][0]->ops;
    if (DumpOp *nested = exists(dump->symbol) && dump->symbol != root_->symbol
                             ? findSymbol(dump->symbol)
                             : nullptr)
      replace(nested, std::move(dump));
    else if (const StringId symbol = ops.size() == 1 ? ops[0]->symbol : StringId::None;
             isPart && exists(symbol))
      replace(findSymbol(symbol), std::move(ops[0]));
    else
      replace(root_.get(), std::move(dump));
  }
  rows_.steps.push_back(
      {PassId{step_}, StepKind::Pass, pass.name, std::exchange(changedFunction_, {})});
  deliver();
}

void DumpSteps::addDiagnostic(DiagnosticRow row) {
  row.step = step_;
  rows_.diagnostics.push_back(row);
}

void DumpSteps::deliver() {
  sink_(rows_);
  rows_.clear();
  ++step_;
}

DumpOp *DumpSteps::findSymbol(StringId symbol) {
  if (symbols_.empty())
    root_->walk([this](DumpOp &op) {
      if (exists(op.symbol) && op.block)
        symbols_.try_emplace(op.symbol, &op);
    });
  const auto found = symbols_.find(symbol);
  return found == symbols_.end() ? nullptr : found->second;
}

/// With no `former`, the new op goes to the end of the module.
void DumpSteps::replace(DumpOp *former, std::unique_ptr<DumpOp> now) {
  DumpOp &added = *now;
  std::unique_ptr<DumpOp> old;
  if (!former) {
    root_->regions[0][0]->add(std::move(now));
  } else {
    added.block = former->block;
    added.index = former->index;
    old = std::exchange(former->block ? former->block->ops[former->index] : root_, std::move(now));
  }
  bool holdsSymbols = !added.block;
  for (DumpOp *each : {former, &added})
    if (each && !holdsSymbols)
      each->walk([&](DumpOp &op) { holdsSymbols |= &op != each && exists(op.symbol); });
  if (holdsSymbols)
    symbols_.clear();
  else if (!symbols_.empty())
    symbols_[added.symbol] = &added;
  write(former, added);
}

void DumpSteps::write(DumpOp *former, DumpOp &now) {
  if (former && (!now.block || haveSameShape(*former, now)))
    matchOps(*former, now);
  lost_.clear();
  if (former)
    former->walk([this](DumpOp &op) {
      if (!op.partner) {
        rows_.places.push_back({step_, op.id});
        noteChangeIn(op);
        for (const DumpValue &result : op.results)
          lost_.insert(result.id);
      }
      op.forEachBlock([this](DumpBlock &block) {
        if (!block.partner)
          rows_.blockPlaces.push_back({step_, block.id});
        for (const DumpValue &argument : block.arguments)
          lost_.insert(argument.id);
      });
    });
  now.walk([this](DumpOp &op) { define(op); });
  if (now.block && !now.partner)
    rows_.places.push_back(
        {step_, now.id, now.block->id, now.index ? now.block->ops[now.index - 1]->id : OpId::None});
  now.walk([this](DumpOp &op) {
    placeContents(op);
    writeVersion(op);
  });
  now.walk([](DumpOp &op) {
    op.partner = nullptr;
    op.forEachBlock([](DumpBlock &block) { block.partner = nullptr; });
  });
}

/// Gives ids to the op, its results, its blocks and their arguments.
void DumpSteps::define(DumpOp &op) {
  if (op.partner) {
    op.id = op.partner->id;
    for (DumpValue &result : op.results)
      result.id = op.partner->results[result.number].id;
  } else {
    op.id = OpId{++ops_};
    // The implicit body of an op is at the op.
    if (!op.line && op.parent())
      std::tie(op.line, op.column) = std::pair(op.parent()->line, op.parent()->column);
    rows_.ops.push_back({step_, ValueId{static_cast<uint32_t>(isReplaced_.size())},
                         static_cast<uint32_t>(op.results.size()),
                         static_cast<uint32_t>(op.regions.size()), op.line, op.column,
                         op.location});
    for (DumpValue &result : op.results)
      addValue(result, BlockId::None);
  }
  op.forEachBlock([this](DumpBlock &block) { define(block); });
}

void DumpSteps::define(DumpBlock &block) {
  const std::list<DumpValue> none;
  const std::list<DumpValue> &former = block.partner ? block.partner->arguments : none;
  const bool areAsMany = former.size() == block.arguments.size();
  bool isSame = block.partner && areAsMany;
  block.id = block.partner ? block.partner->id : BlockId{++blocks_};
  for (auto known = former.begin(); DumpValue &argument : block.arguments) {
    if (known != former.end() && (areAsMany || known->type == argument.type)) {
      argument.id = known->id;
      lost_.erase(known->id);
      isSame &= known->type == argument.type;
    } else {
      addValue(argument, block.id);
    }
    known = known == former.end() ? known : std::next(known);
  }
  if (isSame)
    return;
  noteChangeIn(*block.owner);
  rows_.signatures.push_back({step_, block.id, static_cast<uint32_t>(block.arguments.size())});
  for (const DumpValue &argument : block.arguments)
    rows_.arguments.push_back({argument.id, argument.type});
}

/// A value keeps its name for life, but each dump numbers its values anew. So a name that is taken
/// gets a suffix.
void DumpSteps::addValue(DumpValue &value, BlockId block) {
  ValueRow row{
      .member = value.member, .op = value.isResult ? value.owner->id : OpId::None, .block = block};
  if (value.member > 1) {
    row.stem = rows_.values.back().stem;
  } else {
    auto &taken = names_[functionOf(value.owner)];
    const std::string wanted = value.name.empty() ? "v" : value.name;
    std::string name = wanted;
    for (uint32_t &suffix = taken[wanted]; suffix++ > 0;) {
      name = concat(std::isdigit(static_cast<unsigned char>(wanted[0])) ? "v" : "", wanted, '_',
                    suffix - 2);
      if (taken[name]++ == 0)
        break;
    }
    row.stem = definitions_.string(name);
  }
  value.id = ValueId{static_cast<uint32_t>(isReplaced_.size())};
  isReplaced_.push_back(false);
  rows_.values.push_back(row);
}

void DumpSteps::placeContents(DumpOp &op) {
  for (const auto &blocks : op.regions) {
    const std::vector<bool> blockStays =
        findUnmoved(blocks, [](const DumpBlock &) { return true; });
    for (const auto &block : blocks) {
      if (!blockStays[block->index])
        rows_.blockPlaces.push_back({step_, block->id, op.id, block->region,
                                     block->index ? blocks[block->index - 1]->id : BlockId::None});
      const std::vector<bool> stays = findUnmoved(
          block->ops, [&](const DumpOp &former) { return former.block == block->partner; });
      for (const auto &inner : block->ops)
        if (!stays[inner->index]) {
          rows_.places.push_back({step_, inner->id, block->id,
                                  inner->index ? block->ops[inner->index - 1]->id : OpId::None});
          noteChangeIn(*inner);
        }
    }
  }
}

void DumpSteps::writeVersion(DumpOp &op) {
  const DumpOp *former = op.partner;
  const std::vector<uint32_t> references = referencesOf(op);
  if (former && former->form == op.form && referencesOf(*former) == references)
    return;
  noteChangeIn(op);
  rows_.versions.push_back({step_, op.id, op.form, static_cast<uint32_t>(op.operands.size()),
                            static_cast<uint32_t>(op.successors.size())});
  for (const uint32_t id : references)
    rows_.references.push_back({id});
  if (op.trips || (former && former->trips)) {
    TripCountRow &row = rows_.tripCounts.emplace_back(op.trips.value_or(TripCountRow()));
    row.step = step_;
    row.loop = op.id;
  }
  // What an op uses in place of a value that is gone has replaced that value.
  for (size_t index = 0;
       former && former->operands.size() == op.operands.size() && index < op.operands.size();
       ++index)
    if (const DumpValue *gone = former->operands[index];
        gone && op.operands[index] && lost_.contains(gone->id) && !isReplaced_[raw(gone->id)]) {
      isReplaced_[raw(gone->id)] = true;
      rows_.replacements.push_back({step_, gone->id, op.operands[index]->id});
    }
}

void DumpSteps::noteChangeIn(const DumpOp &op) {
  if (!exists(changedFunction_))
    changedFunction_ = functionOf(&op);
}

} // namespace irscope::logs
