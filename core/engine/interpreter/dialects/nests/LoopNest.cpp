#include "interpreter/dialects/nests/LoopNest.h"

#include <mlir/Dialect/Arith/IR/Arith.h>
#include <mlir/Dialect/MemRef/IR/MemRef.h>
#include <mlir/Interfaces/LoopLikeInterface.h>

namespace irscope::interpreter {
namespace {

namespace arith = mlir::arith;

/// Fewer iterations are quicker one by one.
constexpr int64_t kLeastTrips = 64;
constexpr size_t kMostLoops = 16;
/// Few enough that following each index back to the counters stays quick.
constexpr size_t kMostIndexOps = 24;

bool is(const PreparedOp &prepared, llvm::StringRef name) {
  return prepared.op->getName().getStringRef() == name;
}
bool isLoad(const PreparedOp &prepared) {
  return is(prepared, "memref.load") || is(prepared, "affine.load");
}
bool isStore(const PreparedOp &prepared) {
  return is(prepared, "memref.store") || is(prepared, "affine.store");
}

mlir::AffineMap mapOf(const PreparedOp &prepared, unsigned indices) {
  const auto map = prepared.op->getAttrOfType<mlir::AffineMapAttr>("map");
  return map && !isa<mlir::memref::LoadOp, mlir::memref::StoreOp>(prepared.op)
             ? map.getValue()
             : mlir::AffineMap::getMultiDimIdentityMap(indices, prepared.op->getContext());
}

bool hasSameCell(const PreparedOp &load, const PreparedOp &store) {
  return llvm::equal(load.operands, llvm::drop_begin(store.operands)) &&
         mapOf(load, load.operands.size() - 1) == mapOf(store, load.operands.size() - 1);
}

/// The header's test and its branch, if the block is nothing else.
bool isHeader(const Block &block) {
  if (block.arguments.size() != 1 || block.steps.size() != 2 || !is(block.steps[1], "cf.cond_br"))
    return false;
  auto test = dyn_cast<arith::CmpIOp>(block.steps[0].op);
  return test && test.getPredicate() == arith::CmpIPredicate::slt && test->hasOneUse() &&
         block.steps[0].operands[0] == block.arguments[0] &&
         llvm::equal(block.steps[1].operands, block.steps[0].results);
}

/// The step, if the block ends by going back to `header` with the next counter.
Cell *strideOf(const Block &latch, const Block &header) {
  const PreparedOp &branch = latch.steps.back();
  if (!is(branch, "cf.br") || branch.successors[0].block != &header || latch.steps.size() < 2)
    return nullptr;
  const PreparedOp &next = latch.steps[latch.steps.size() - 2];
  return isa<arith::AddIOp>(next.op) && next.results[0] == branch.operands[0] &&
                 next.operands[0] == header.arguments[0]
             ? next.operands[1]
             : nullptr;
}

} // namespace

bool LoopNest::addLoops(PreparedOp &prepared) {
  auto loop = dyn_cast<mlir::LoopLikeOpInterface>(prepared.op);
  const bool isParallel = is(prepared, "scf.parallel") || is(prepared, "scf.forall");
  if (!(isParallel || is(prepared, "scf.for") || is(prepared, "affine.for")) ||
      !prepared.results.empty())
    return false;
  const std::array bounds{loop.getLoopLowerBounds(), loop.getLoopUpperBounds(),
                          loop.getLoopSteps()};
  if (llvm::is_contained(bounds, std::nullopt) || loops_.size() > kMostLoops)
    return false;
  Block &block = prepared.body();
  for (const auto [dim, counter] : llvm::enumerate(block.arguments)) {
    Loop &added = loops_.emplace_back(Loop{counter, {}, isParallel});
    for (const auto [bound, all] : llvm::zip(added.bounds, bounds)) {
      if (const auto value = dyn_cast<mlir::Value>((*all)[dim]))
        bound.cell = prepared.operands[prepared.positionOf(value)];
      else
        bound.constant = cast<mlir::IntegerAttr>(cast<mlir::Attribute>((*all)[dim])).getInt();
    }
  }
  steering_.insert(steering_.end(), {prepared.op, block.steps.back().op});
  for (PreparedOp &inner : llvm::drop_end(block.steps)) {
    if (!inner.regions.empty())
      return &inner + 1 == &block.steps.back() && llvm::none_of(steps_, [](PreparedOp *each) {
        return isLoad(*each) || isStore(*each);
      }) && addLoops(inner);
    steps_.push_back(&inner);
  }
  return true;
}

/// Returns the block after the loop, or null.
Block *LoopNest::addBlocks(PreparedOp &branch) {
  if (!is(branch, "cf.br") || !isHeader(*branch.successors[0].block) || loops_.size() > kMostLoops)
    return nullptr;
  Block &header = *branch.successors[0].block;
  const size_t depth = loops_.size();
  loops_.push_back({header.arguments[0], {{{branch.operands[0]}, {header.steps[0].operands[1]}}}});
  Block &body = *header.steps[1].successors[0].block;
  if (llvm::any_of(steps_, [](PreparedOp *each) { return isLoad(*each) || isStore(*each); }))
    return nullptr;
  for (PreparedOp &inner : llvm::drop_end(body.steps))
    steps_.push_back(&inner);
  Block *latch = strideOf(body, header) ? &body : addBlocks(body.steps.back());
  if (!latch || (latch != &body && latch->steps.size() != 2) || &latch->steps.back() == &branch ||
      !strideOf(*latch, header))
    return nullptr;
  loops_[depth].bounds[2].cell = strideOf(*latch, header);
  for (const Block *block : {&header, latch})
    for (const PreparedOp &each : block->steps)
      steering_.push_back(each.op);
  steering_.push_back(branch.op);
  return header.steps[1].successors[1].block;
}

bool LoopNest::isLinear(Cell *cell) {
  PreparedOp *prepared = inside_.lookup(cell);
  if (!prepared)
    return true;
  if (const auto known = isLinear_.find(cell); known != isLinear_.end())
    return known->second;
  const bool isLinearOp =
      isa<arith::ConstantOp, arith::AddIOp, arith::SubIOp>(prepared->op) ||
      (is(*prepared, "affine.apply") && Formula::allOf(mapOf(*prepared, 0))[0].isLinear()) ||
      (isa<arith::MulIOp>(prepared->op) && llvm::any_of(prepared->operands, [&](Cell *factor) {
         return isInvariant(factor) || factor->source.getDefiningOp<arith::ConstantOp>();
       }));
  // A value that is used twice on the way would be followed twice.
  const bool result =
      isLinearOp && isLinear_.size() < kMostIndexOps &&
      (prepared->operands.size() != 2 || prepared->operands[0] != prepared->operands[1]) &&
      llvm::all_of(prepared->operands, [&](Cell *each) { return isLinear(each); });
  return isLinear_[cell] = result;
}

bool LoopNest::isLinear(const Site &site) {
  return isInvariant(site.memref) && llvm::all_of(site.formulas, std::mem_fn(&Formula::isLinear)) &&
         llvm::all_of(site.indices, [&](Cell *index) { return isLinear(index); });
}

bool LoopNest::analyze(Machine &machine) {
  Body::Source source;
  for (const auto [index, loop] : llvm::enumerate(loops_)) {
    if (!inside_.try_emplace(loop.counter).second || !loop.counter->source.getType().isIndex())
      return false;
    source.counters[loop.counter] = index;
  }
  for (PreparedOp *prepared : steps_)
    for (Cell *cell : prepared->results)
      inside_[cell] = prepared;
  for (Loop &loop : loops_)
    for (Bound &bound : loop.bounds) {
      if (!bound.cell || isInvariant(bound.cell))
        continue;
      auto constant = bound.cell->source.getDefiningOp<arith::ConstantIndexOp>();
      if (!constant)
        return false;
      bound = {nullptr, constant.value()};
    }
  std::vector<Site> stores;
  for (PreparedOp *prepared : steps_) {
    const bool writes = isStore(*prepared);
    if (!writes && !isLoad(*prepared)) {
      source.steps.push_back(prepared);
      continue;
    }
    const auto indices = llvm::ArrayRef(prepared->operands).drop_front(writes ? 2 : 1);
    Site site{prepared, prepared->operands[writes],
              Formula::allOf(mapOf(*prepared, indices.size())), indices};
    if (writes ? !isLinear(site) : !stores.empty())
      return false;
    if (writes)
      stores.push_back(std::move(site));
    else if (isLinear(site))
      sites_.push_back(std::move(site));
    else
      source.steps.push_back(prepared);
  }
  for (const Site &store : stores) {
    const auto load = llvm::find_if(
        sites_, [&](const Site &site) { return hasSameCell(*site.prepared, *store.prepared); });
    source.outputs.push_back(load == sites_.end() ? nullptr : load->prepared->results[0]);
    source.yields.push_back(store.prepared->operands[0]);
    if (load != sites_.end())
      sites_.erase(load);
  }
  for (const Site &load : sites_)
    source.inputs.push_back(load.prepared->results[0]);
  llvm::append_range(sites_, stores);
  body_ = Body::of(machine, source);
  return body_.has_value();
}

std::shared_ptr<LoopNest> LoopNest::ofLoop(PreparedOp &loop) {
  auto nest = std::make_shared<LoopNest>();
  return nest->addLoops(loop) && nest->analyze(loop.machine) ? nest : nullptr;
}

std::shared_ptr<LoopNest> LoopNest::ofBranch(PreparedOp &branch) {
  auto nest = std::make_shared<LoopNest>();
  nest->exit_ = nest->addBlocks(branch);
  return nest->exit_ && nest->analyze(branch.machine) ? nest : nullptr;
}

std::optional<Shape> LoopNest::formOf(const Formula &formula, llvm::ArrayRef<Cell *> inputs,
                                      const Space &space) const {
  Shape form(loops_.size() + 1);
  form.back() = formula.constant;
  for (const Formula::Term &term : formula.terms) {
    const auto input = formOf(inputs[term.input], space);
    if (!input)
      return std::nullopt;
    for (const auto [sum, part] : llvm::zip(form, *input))
      sum += static_cast<uint64_t>(part) * term.factor;
  }
  return form;
}

std::optional<Shape> LoopNest::formOf(Cell *cell, const Space &space) const {
  Shape form(loops_.size() + 1);
  if (isInvariant(cell)) {
    form.back() = cell->scalar.bits.integer;
    return cell->scalar.taint ? std::nullopt : std::optional(form);
  }
  PreparedOp *prepared = inside_.lookup(cell);
  if (!prepared) {
    const size_t loop =
        llvm::find_if(loops_, [&](const Loop &each) { return each.counter == cell; }) -
        loops_.begin();
    form[loop] = space.steps[loop];
    form.back() = space.lower[loop];
    return form;
  }
  if (auto constant = dyn_cast<arith::ConstantIndexOp>(prepared->op)) {
    form.back() = constant.value();
    return form;
  }
  if (is(*prepared, "affine.apply"))
    return formOf(Formula::allOf(mapOf(*prepared, 0))[0], prepared->operands, space);
  const auto a = formOf(prepared->operands[0], space);
  const auto b = formOf(prepared->operands[1], space);
  if (!a || !b)
    return std::nullopt;
  for (size_t term = 0; term < form.size(); ++term) {
    const uint64_t left = (*a)[term];
    const uint64_t right = (*b)[term];
    if (isa<arith::MulIOp>(prepared->op))
      form[term] = left * b->back() + (term < loops_.size() ? right * a->back() : 0);
    else
      form[term] = isa<arith::AddIOp>(prepared->op) ? left + right : left - right;
  }
  return form;
}

bool LoopNest::run(PreparedOp &prepared) {
  if (prepared.machine.observer)
    return false;
  Space space;
  for (const Loop &loop : loops_) {
    std::array<int64_t, 3> values{};
    for (const auto [value, bound] : llvm::zip(values, loop.bounds)) {
      value = bound.cell ? bound.cell->scalar.bits.integer : bound.constant;
      if (value < 0 || value > INT64_MAX / 4 || (bound.cell && bound.cell->scalar.taint))
        return false;
    }
    const auto [lower, upper, stride] = values;
    if (stride == 0 || lower >= upper)
      return false;
    if (loop.isParallel)
      space.parallel.push_back(space.sizes.size());
    space.sizes.push_back((upper - lower + stride - 1) / stride);
    space.lower.push_back(lower);
    space.steps.push_back(stride);
  }
  if (countOf(space.sizes) < kLeastTrips)
    return false;
  llvm::SmallVector<Access, 3> accesses;
  for (const Site &site : sites_) {
    Access &access = accesses.emplace_back(Access{site.prepared->op, site.memref->array});
    for (const Formula &formula : site.formulas) {
      auto form = formOf(formula, site.indices, space);
      if (!form)
        return false;
      access.subscripts.push_back(std::move(*form));
    }
  }
  if (!sweep(prepared, *body_, accesses, space))
    return false;
  // The block after the loop may use its counter.
  loops_[0].counter->scalar = Scalar::ofInteger(space.lower[0] + space.sizes[0] * space.steps[0]);
  if (!std::exchange(hasRun_, true)) {
    prepared.machine.outcome.ran.insert_range(steering_);
    for (const PreparedOp *each : steps_)
      prepared.machine.outcome.ran.insert(each->op);
  }
  return true;
}

Action asNestOr(PreparedOp &loop, Action action) {
  auto nest = LoopNest::ofLoop(loop);
  if (!nest)
    return action;
  return [nest = std::move(nest), action = std::move(action)](PreparedOp &prepared) {
    if (!nest->run(prepared))
      action(prepared);
  };
}

} // namespace irscope::interpreter
