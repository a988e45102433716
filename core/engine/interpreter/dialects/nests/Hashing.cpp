#include "interpreter/dialects/nests/Hashing.h"

#include <llvm/Support/xxhash.h>

namespace irscope::interpreter {
namespace {

uint64_t digestOfElements(Machine &machine, const Array &array) {
  const int64_t count = array.count();
  const bool isSplat = splatOf(array).has_value();
  LaneStorage room;
  uint64_t digest = count;
  uint64_t part = 0;
  for (int64_t done = 0; done < count; done += kBatch) {
    const size_t length = std::min<int64_t>(kBatch, count - done);
    machine.spend(length);
    if (!isSplat || done == 0 || length < kBatch) {
      array.read(done, length, room.data.data(), room.taints.data());
      part = llvm::xxh3_64bits(
          {reinterpret_cast<const uint8_t *>(room.data.data()), length * array.element->laneBytes});
    }
    digest = mixed(digest, part);
  }
  return digest;
}

/// The same however the loops are ordered, split or padded with loops of one trip.
uint64_t hashOfLoops(const Nest &nest) {
  std::vector<Shape> loops;
  for (const auto [loop, size] : llvm::enumerate(nest.sizes)) {
    if (size == 1)
      continue;
    Shape &strides = loops.emplace_back();
    for (const Array &array : nest.operands)
      strides.push_back(array.strides[loop]);
    strides.push_back(size);
  }
  llvm::sort(loops);
  for (size_t inner = 0; inner < loops.size(); ++inner)
    for (size_t outer = inner + 1; outer < loops.size(); ++outer)
      if (llvm::equal(llvm::drop_end(loops[inner]), llvm::drop_end(loops[outer]),
                      [&](int64_t a, int64_t b) { return a * loops[inner].back() == b; })) {
        loops[inner].back() *= loops[outer].back();
        loops.erase(loops.begin() + outer--);
      }
  uint64_t hash = 0;
  for (const Shape &loop : loops)
    for (const int64_t number : loop)
      hash = mixed(hash, number);
  for (const Array &array : nest.operands)
    hash = mixed(hash, array.offset);
  return hash;
}

// Seeded weights are the same in each run of a check, so their digests are kept.
uint64_t digestOf(Machine &machine, const Array &array) {
  const Buffer::Start *start = array.buffer->start();
  const auto *seeding = start ? std::get_if<Seeding>(start) : nullptr;
  if (!seeding || !array.isDense() || array.element != &array.buffer->element())
    return digestOfElements(machine, array);
  const std::tuple key(*seeding, array.element, array.offset, array.shift, array.count());
  static std::map<std::remove_const_t<decltype(key)>, uint64_t> known;
  if (const auto found = known.find(key); found != known.end())
    return found->second;
  return known[key] = digestOfElements(machine, array);
}

} // namespace

bool wantsHash(Machine &machine, int64_t products, bool isQuick) {
  if (machine.options.hashesFrom && products >= *machine.options.hashesFrom)
    return true;
  const int64_t cost = countOf({products, isQuick ? 1 : 4});
  if (cost > machine.options.mostMultiplications - machine.multiplications) {
    machine.outcome.isLarge = true;
    throw LimitReached("it has too many multiplications to compute them all");
  }
  machine.multiplications += cost;
  return false;
}

uint64_t hashOfMultiplyAndAdd(const Element &element) { return mixed(1, element.name); }

bool writeHashed(PreparedOp &prepared, llvm::ArrayRef<Array> operands, const Nest &dense,
                 uint64_t body) {
  Machine &machine = prepared.machine;
  const auto outputs = operands.drop_front(dense.inputs);
  HashedOp hashed{prepared.op, mixed(body, hashOfLoops(dense))};
  hashed.multiplications = countOf(dense.sizes);
  if (machine.options.computes && machine.options.computes(hashed))
    return false;
  ++machine.outcome.hashedOps;
  // A hash has no element of its own to blame, so one undefined cell makes all of them undefined.
  for (const Array &array : operands)
    if (const Taint taint = firstTaint(array)) {
      for (const Array &output : outputs)
        fill(output, {{}, taint});
      return true;
    }
  hashed.digest = hashed.kind;
  for (const Array &array : operands) {
    hashed.digest =
        mixed(hashed.digest, hashed.operandDigests.emplace_back(digestOf(machine, array)));
    hashed.operands.emplace_back(array);
  }
  const uint64_t digest =
      machine.options.onHashed ? machine.options.onHashed(hashed) : hashed.digest;
  // Sums of products are of many sizes, and what follows may clamp them.
  for (const auto [which, output] : llvm::enumerate(outputs))
    copy(Array::make(*output.element, output.sizes,
                     Seeding{.seed = mixed(digest, which),
                             .lowest = -30000,
                             .choices = 60001,
                             .lowestExponent = -3,
                             .exponents = 11}),
         output);
  return true;
}

} // namespace irscope::interpreter
