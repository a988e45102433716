#include "graph/Dataflow.h"

#include "analysis/memory/Sizes.h"
#include "graph/Computation.h"

namespace irscope::graph {
namespace {

using enum FormFlag;

/// A value that may be any of more buffers than this is followed to the first few.
constexpr size_t kMostHomes = 8;
/// Finding an input twice costs less than searching a long list for it.
constexpr size_t kMostCompared = 64;

/// For each buffer, the vertices that may have been the last to write it.
using Writers = std::unordered_map<ValueId, std::vector<uint32_t>>;

void mergeInto(Writers &all, const Writers &more) {
  for (const auto &[home, vertices] : more)
    for (const uint32_t vertex : vertices)
      if (std::vector<uint32_t> &known = all[home]; !std::ranges::count(known, vertex))
        known.push_back(vertex);
}

class Tracer {
public:
  Tracer(const Snapshot &ir, OpId scope, const std::set<OpId> &open)
      : ir_(ir), scope_(scope), open_(open) {}

  Dataflow trace() {
    addRegions(scope_, 0);
    return std::move(flow_);
  }

private:
  [[nodiscard]] uint32_t current() const {
    return static_cast<uint32_t>(flow_.vertices.size() - 1);
  }
  Dataflow::Vertex &vertex() { return flow_.vertices.back(); }

  void addRegions(OpId outer, unsigned depth) {
    if (!ir_.is(outer, Conditional)) {
      for (const BlockId block : ir_.blocks(outer))
        addBlock(block, depth);
      return;
    }
    const Writers before = writers_;
    Writers after;
    for (uint32_t region = 0; region < ir_.trace().op(outer).regionCount; ++region) {
      writers_ = before;
      for (const BlockId block : ir_.blocks(outer, region))
        addBlock(block, depth);
      mergeInto(after, writers_);
    }
    writers_ = std::move(after);
  }

  [[nodiscard]] bool onlyEndsRegion(OpId op) const {
    const Version version = ir_.version(op);
    return ir_.is(op, Terminator) && !ir_.is(op, Returns) && version.operands.empty() &&
           version.successors.empty() && !ir_.trace().op(op).regionCount;
  }

  void addBlock(BlockId block, unsigned depth) {
    for (const OpId op : ir_.ops(block)) {
      if (depth >= kMaxDepth || flow_.vertexOf.contains(op) || onlyEndsRegion(op))
        continue;
      flow_.vertices.push_back({op});
      flow_.vertexOf[op] = current();
      const bool isOpen = open_.contains(op);
      visit(op, 1, isOpen ? kMaxDepth : depth);
      if (const ValueId result = ir_.trace().result(op, 0); ir_.isShaped(result))
        vertex().output = result;
      for (const ReferenceRow &successor : ir_.version(op).successors)
        branches_.try_emplace(BlockId{successor.id}, current());
      if (isOpen)
        addRegions(op, depth + 1);
    }
  }

  /// `runs` is how often the op is sure to run for each time that its vertex does.
  void visit(OpId op, uint64_t runs, unsigned depth) {
    const Operands operands = ir_.version(op).operands;
    const Rows<ArgumentRow> elements = elementArgumentsOf(ir_, op);
    const bool isKnown = ir_.is(op, DeclaresEffects) || ir_.is(op, Terminator);
    std::vector<ValueId> written;
    for (uint32_t index = 0; index < operands.size(); ++index) {
      const ValueId value{operands[index].id};
      use(value);
      if (!ir_.isShaped(value))
        continue;
      vertex().takesShaped = true;
      const bool isIgnored = index < elements.size() && ir_.users(elements[index].value).empty();
      if (!isIgnored && (!isKnown || reads(op, index)))
        read(value);
      if (ir_.isBuffer(value) && (!isKnown || hasEffect(ir_, op, Effect::Write, index)))
        written.push_back(value);
    }
    const bool hasRegions = ir_.trace().op(op).regionCount > 0;
    const bool writesAll = !elements.empty() || exists(ir_.operand(op, OperandRole::CopyTarget));
    for (const ValueId value : written)
      write(value, writesAll ? runs > 0 : runs == elementsOf(ir_, value) && isIndexedByLoops(op));
    followFlows(op);
    vertex().works |= !isKnown || (op != vertex().op && !hasRegions && computes(op));
    if (!hasRegions || depth >= kMaxDepth)
      return;
    if (ir_.is(op, Loop) &&
        __builtin_mul_overflow(runs, analysis::tripsOf(ir_, op).exact().value_or(0), &runs))
      runs = UINT64_MAX;
    if (ir_.is(op, Conditional))
      runs = 0;
    for (const BlockId block : ir_.blocks(op))
      for (const OpId inner : ir_.ops(block))
        if (inner != vertex().op)
          visit(inner, runs, depth + 1);
  }

  /// Whether each operand after the buffer is the variable of another loop.
  [[nodiscard]] bool isIndexedByLoops(OpId op) const {
    std::set<ValueId> indices;
    bool isPastBuffer = false;
    for (const ReferenceRow &operand : ir_.version(op).operands) {
      const ValueId value{operand.id};
      if (isPastBuffer && (exists(ir_.trace().value(value).op) ||
                           !ir_.is(ir_.definer(value), Loop) || !indices.insert(value).second))
        return false;
      isPastBuffer |= ir_.isBuffer(value);
    }
    return true;
  }

  [[nodiscard]] bool computes(OpId op) const {
    return ir_.trace().op(op).resultCount && !ir_.is(op, Constant) && !ir_.is(op, Subscript);
  }

  [[nodiscard]] bool reads(OpId op, uint32_t operand) const {
    const auto flows = [&](const FlowRow &flow) { return flow.operand == operand; };
    if (!ir_.isBuffer(ir_.operand(op, operand)))
      return !ir_.is(op, Materializes);
    if (ir_.is(op, Terminator))
      return std::ranges::none_of(ir_.facts<FlowRow>(op), flows);
    // A free comes after the last write, as a read does.
    return hasEffect(ir_, op, Effect::Read, operand) || hasEffect(ir_, op, Effect::Free, operand);
  }

  void use(ValueId value) {
    const ValueRow &row = ir_.trace().value(value);
    const OpId definer = ir_.definer(value);
    if (const auto branch = branches_.find(ir_.blockOf(value));
        !exists(row.op) && branch != branches_.end())
      depend(branch->second, value);
    else if (definer == scope_)
      vertex().add({Dataflow::kArgument, value});
    else if (const auto found = flow_.vertexOf.find(definer); found != flow_.vertexOf.end())
      depend(found->second, value);
  }

  void depend(uint32_t from, ValueId value) {
    if (from != current())
      vertex().add({from, value});
  }

  /// The values that were the first to stand for the memory that `value` may be.
  [[nodiscard]] std::vector<ValueId> homesOf(ValueId value) const {
    const auto found = homes_.find(value);
    return found == homes_.end() ? std::vector{value} : found->second;
  }

  void dependOnWriters(ValueId value) {
    for (const ValueId home : homesOf(value))
      if (const auto found = writers_.find(home); found != writers_.end())
        for (const uint32_t writer : found->second)
          depend(writer, value);
  }

  void read(ValueId value) {
    vertex().readsElements = true;
    dependOnWriters(value);
  }

  /// What a write leaves of the earlier contents flows on through it.
  void write(ValueId value, bool coversValue) {
    const std::vector<ValueId> homes = homesOf(value);
    const std::optional<uint64_t> size = elementsOf(ir_, value);
    const bool isWhole = homes.size() == 1 &&
                         (homes.front() == value || (size && size == elementsOf(ir_, homes[0])));
    if (!coversValue || !isWhole)
      dependOnWriters(value);
    for (const ValueId home : homes)
      writers_[home] = {current()};
    const ValueId outer = isLocal(value) ? homes.front() : value;
    if (!isLocal(outer) &&
        (!exists(vertex().output) || elementsOf(ir_, outer) > elementsOf(ir_, vertex().output)))
      vertex().output = outer;
  }

  [[nodiscard]] bool isLocal(ValueId value) const {
    const OpId own = flow_.vertices.back().op;
    return ir_.definer(value) == own || ir_.encloses(own, ir_.definer(value));
  }

  void followFlows(OpId op) {
    for (const FlowRow &flow : ir_.facts<FlowRow>(op)) {
      const ValueId target = ir_.targetOf(op, flow);
      if (!exists(target) || !(flow.isView() || ir_.isBuffer(target)))
        continue;
      const std::vector<ValueId> added = homesOf(ir_.operand(op, flow.operand));
      std::vector<ValueId> &homes = homes_[target];
      for (const ValueId home : added)
        if (homes.size() < kMostHomes && !std::ranges::count(homes, home))
          homes.push_back(home);
    }
  }

  const Snapshot &ir_;
  OpId scope_;
  const std::set<OpId> &open_;
  Dataflow flow_;
  std::unordered_map<ValueId, std::vector<ValueId>> homes_;
  Writers writers_;
  /// The first branch to each block.
  std::unordered_map<BlockId, uint32_t> branches_;
};

} // namespace

void Dataflow::Vertex::add(Input input) {
  const auto isSame = [&](const Input &other) {
    return other.from == input.from && (input.from != kArgument || other.value == input.value);
  };
  if (std::none_of(inputs.end() - std::min(inputs.size(), kMostCompared), inputs.end(), isSame))
    inputs.push_back(input);
}

Dataflow dataflowOf(const Snapshot &ir, OpId scope, const std::set<OpId> &open) {
  return Tracer(ir, scope, open).trace();
}

} // namespace irscope::graph
