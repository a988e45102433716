#include "graph/Functions.h"

#include "graph/Computation.h"
#include "support/Strings.h"

namespace irscope::graph {
namespace {

constexpr size_t kFewOps = 80;

size_t sizeOf(const Snapshot &ir, OpId function, size_t most) {
  size_t size = 0;
  ir.walk(function, [&](OpId op) { return ++size < most && !ir.is(op, FormFlag::HidesBody); });
  return size;
}

std::vector<OpId> definersOf(const Snapshot &ir, OpId function, std::string_view name) {
  std::vector<OpId> exact;
  std::vector<OpId> begun;
  ir.walk(function, [&](OpId op) {
    for (uint32_t index = 0; index < ir.trace().op(op).resultCount; ++index) {
      const std::string own = ir.trace().valueName(ir.trace().result(op, index));
      std::vector<OpId> &found = own == name ? exact : begun;
      if (own.starts_with(name) && (found.empty() || found.back() != op))
        found.push_back(op);
    }
    return !ir.is(op, FormFlag::HidesBody);
  });
  return exact.empty() ? begun : exact;
}

} // namespace

bool hasMoreOpsThan(const Snapshot &ir, OpId function, size_t count) {
  return sizeOf(ir, function, count + 1) > count;
}

OpId largestFunction(const Snapshot &ir) {
  std::vector<OpId> functions = ir.functions();
  std::erase_if(functions, [&](OpId function) { return !exists(ir.entry(function, 0)); });
  if (functions.size() < 2)
    return functions.empty() ? OpId::Root : functions.front();
  std::vector<size_t> sizes;
  sizes.reserve(functions.size());
  for (const OpId function : functions)
    sizes.push_back(sizeOf(ir, function, SIZE_MAX));
  return functions[std::ranges::max_element(sizes) - sizes.begin()];
}

bool isLarge(const Snapshot &ir) {
  return std::ranges::any_of(ir.functions(),
                             [&](OpId function) { return hasMoreOpsThan(ir, function, kFewOps); });
}

std::vector<OpId> opsMatching(const Snapshot &ir, OpId function, std::string_view words) {
  if (words.starts_with('%'))
    return definersOf(ir, function, words);
  std::vector<OpId> found;
  ir.walk(function, [&](OpId op) {
    if (op == function)
      return true;
    const bool matches = containsIgnoringCase(ir.trace().opName(op), words) ||
                         containsIgnoringCase(computationOf(ir, op).label, words);
    if (matches)
      found.push_back(op);
    // An op's label names what is in it, so that would be found twice.
    return !matches && !ir.is(op, FormFlag::HidesBody);
  });
  return found;
}

} // namespace irscope::graph
