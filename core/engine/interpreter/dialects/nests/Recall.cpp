#include "interpreter/dialects/nests/Recall.h"

#include "interpreter/dialects/nests/Products.h"

#include <mlir/Interfaces/FunctionInterfaces.h>
#include <mlir/Interfaces/SideEffectInterfaces.h>

namespace irscope::interpreter {
namespace {

/// Larger arrays take longer to tell apart than most loops take to run.
constexpr int64_t kMostRecalledElements = 1 << 22;
constexpr int64_t kMostRecalledBytes = 32 << 20;
constexpr std::chrono::milliseconds kWorthRecalling(5);
constexpr std::array<llvm::StringLiteral, 4> kSequentialOps = {"scf.for", "scf.if", "affine.for",
                                                               "affine.if"};

/// A loop that does nothing but compute, and read and write memrefs from outside.
class ClosedLoop {
public:
  /// Null for any other.
  static std::optional<ClosedLoop> of(PreparedOp &loop) {
    ClosedLoop closed;
    return closed.add(loop) ? std::optional(std::move(closed)) : std::nullopt;
  }

  /// Of its ops and of all that they can read. Null if that does not decide what it does.
  [[nodiscard]] std::optional<uint64_t> key(Machine &machine) const {
    uint64_t hash = mixed(mixed(machine.options.seed, *machine.options.hashesFrom), text_);
    for (const Cell *cell : outside_) {
      const std::optional<uint64_t> part =
          cell->array ? keyOfArray(machine, *cell) : keyOfScalar(*cell);
      if (!part)
        return std::nullopt;
      hash = mixed(hash, *part);
    }
    return hash;
  }

  std::vector<mlir::Operation *> ops;
  llvm::SetVector<Cell *> written;

private:
  bool add(PreparedOp &prepared) {
    ops.push_back(prepared.op);
    llvm::raw_string_ostream out(text_);
    out << prepared.op->getName() << prepared.op->getAttrDictionary();
    for (Cell *cell : prepared.operands) {
      if (numbers_.try_emplace(cell, numbers_.size()).second)
        outside_.push_back(cell);
      out << ' ' << numbers_[cell];
    }
    if (!define(prepared.results))
      return false;
    if (prepared.regions.empty())
      return addEffects(prepared);
    if (!llvm::is_contained(kSequentialOps, prepared.op->getName().getStringRef()))
      return false;
    for (Region &region : prepared.regions) {
      text_ += '{';
      for (Block &block : region)
        if (!define(block.arguments) ||
            !llvm::all_of(block.steps, [&](PreparedOp &each) { return add(each); }))
          return false;
      text_ += '}';
    }
    return true;
  }

  bool define(llvm::ArrayRef<Cell *> cells) {
    return llvm::all_of(cells, [&](Cell *cell) {
      numbers_.try_emplace(cell, numbers_.size());
      llvm::raw_string_ostream(text_) << ':' << cell->source.getType();
      return cell->isVector || cell->source.getType().isIntOrIndexOrFloat();
    });
  }

  bool addEffects(PreparedOp &prepared) {
    if (mlir::isMemoryEffectFree(prepared.op))
      return llvm::none_of(prepared.op->getOperandTypes(), llvm::IsaPred<mlir::BaseMemRefType>);
    const auto effects = mlir::getEffectsRecursively(prepared.op);
    return effects && llvm::all_of(*effects, [&](const auto &each) {
             const bool writes = mlir::isa<mlir::MemoryEffects::Write>(each.getEffect());
             if (!each.getValue() ||
                 !(writes || mlir::isa<mlir::MemoryEffects::Read>(each.getEffect())))
               return false;
             if (writes)
               written.insert(prepared.operands[prepared.positionOf(each.getValue())]);
             return true;
           });
  }

  static std::optional<uint64_t> keyOfScalar(const Cell &cell) {
    const mlir::Type type = cell.source.getType();
    if (cell.scalar.taint || !type.isIntOrIndexOrFloat())
      return std::nullopt;
    const Element &element = elementOf(type);
    return mixed(
        mixed(0, element.name),
        llvm::StringRef(reinterpret_cast<const char *>(&cell.scalar.bits), element.laneBytes));
  }

  [[nodiscard]] std::optional<uint64_t> keyOfArray(Machine &machine, const Cell &cell) const {
    const Array &array = cell.array;
    const Buffer &buffer = *array.buffer;
    const auto isOverwritten = [&](const Cell *other) {
      return other->array.buffer == array.buffer && (other != &cell || buffer.isReadOnly);
    };
    if (!mlir::cast<mlir::ShapedType>(cell.source.getType())
             .getElementType()
             .isIntOrIndexOrFloat() ||
        !(cell.isVector || array.coversBuffer()) || array.count() > kMostRecalledElements ||
        buffer.isFreed || buffer.isClobbered || machine.races.watches(buffer) ||
        llvm::any_of(written, isOverwritten))
      return std::nullopt;
    uint64_t hash = mixed(array.rank(), array.element->name);
    for (const int64_t size : array.sizes)
      hash = mixed(hash, size);
    if (!firstTaint(array))
      return mixed(hash, digestOf(machine, array));
    return splatOf(array) ? std::optional(hash) : std::nullopt;
  }

  std::string text_;
  llvm::DenseMap<Cell *, unsigned> numbers_;
  std::vector<Cell *> outside_;
};

struct Recollection {
  std::vector<Array> written;
  std::vector<bool> ran;
};

void runOrRecall(PreparedOp &prepared, const ClosedLoop &loop, const Action &action) {
  static std::map<uint64_t, Recollection> known;
  static int64_t knownBytes = 0;
  Outcome &outcome = prepared.machine.outcome;
  const std::optional<uint64_t> key = loop.key(prepared.machine);
  if (const auto found = key ? known.find(*key) : known.end(); found != known.end()) {
    for (const auto [contents, cell] : llvm::zip(found->second.written, loop.written))
      copy(contents, cell->array);
    for (size_t index = 0; index < loop.ops.size(); ++index)
      if (found->second.ran[index])
        outcome.ran.insert(loop.ops[index]);
    return;
  }
  const auto traces = [&] {
    return std::tuple(outcome.faults.size(), outcome.hashedOps, outcome.copies,
                      outcome.seededConstants);
  };
  const auto before = traces();
  const auto start = std::chrono::steady_clock::now();
  action(prepared);
  if (!key || traces() != before || knownBytes > kMostRecalledBytes ||
      std::chrono::steady_clock::now() - start < kWorthRecalling ||
      llvm::any_of(loop.written, [](Cell *cell) { return firstTaint(cell->array) != 0; }))
    return;
  Recollection recollection;
  for (const Cell *cell : loop.written)
    knownBytes += recollection.written.emplace_back(cell->array.clone()).buffer->bytes();
  for (mlir::Operation *op : loop.ops)
    recollection.ran.push_back(outcome.ran.contains(op));
  known[*key] = std::move(recollection);
}

} // namespace

Action recalling(PreparedOp &loop, Action action) {
  const Options &options = loop.machine.options;
  if (!options.hashesFrom || options.previewElements > 0 || !loop.results.empty() ||
      !mlir::isa<mlir::FunctionOpInterface>(loop.op->getParentOp()))
    return action;
  // A function that is called often would pay for the key each time.
  return [closed = ClosedLoop::of(loop), action = std::move(action)](PreparedOp &prepared) mutable {
    if (const std::optional<ClosedLoop> once = std::exchange(closed, std::nullopt))
      runOrRecall(prepared, *once, action);
    else
      action(prepared);
  };
}

} // namespace irscope::interpreter
