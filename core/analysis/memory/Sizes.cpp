#include "analysis/memory/Sizes.h"

#include "analysis/memory/AllocationSites.h"
#include "support/Text.h"

#include <array>
#include <charconv>
#include <cmath>
#include <map>

namespace irscope::analysis {
namespace {

/// The size of memory whose type tells nothing.
constexpr const char *kOpaqueBytes = "? B";

constexpr uint64_t kLargest = std::numeric_limits<uint64_t>::max();

std::optional<int64_t> numberIn(std::string_view text) {
  int64_t number = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), number);
  return error == std::errc() && end == text.end() ? std::optional(number) : std::nullopt;
}

/// The value's number if it is a constant, else its name.
std::string spelled(const Snapshot &ir, ValueId value) {
  const OpId definer = ir.trace().value(value).op;
  const StringId constant = exists(definer) ? ir.form(definer).constant : StringId::None;
  return exists(constant) ? std::string(ir.trace().text(constant)) : ir.trace().valueName(value);
}

Quantity quantityOf(const std::string &text) {
  const std::optional<int64_t> number = numberIn(text);
  return number ? Quantity{static_cast<uint64_t>(std::max<int64_t>(*number, 0))}
                : Quantity{1, {text}};
}

Quantity tripCount(const std::array<std::string, 3> &bounds) {
  const auto &[lower, upper, step] = bounds;
  if (lower.empty() || upper.empty() || step.empty())
    return {1, {"?"}};
  const auto from = numberIn(lower);
  const auto to = numberIn(upper);
  const auto by = numberIn(step);
  if (from && to && by && *by > 0) {
    const uint64_t span = static_cast<uint64_t>(*to) - static_cast<uint64_t>(*from);
    return {*to > *from ? (span - 1) / *by + 1 : 0};
  }
  const std::string span = lower == "0" ? upper : concat('(', upper, " − ", lower, ')');
  return {1, {step == "1" ? span : concat(span, " / ", step)}};
}

std::optional<uint64_t> recordedTrips(const Snapshot &ir, OpId loop, bool mayBeUpperBound) {
  const TripCountRow *row =
      ir.trace().tripCountOf(loop, std::max(ir.step(), ir.trace().bornAt(loop)));
  if (!row || !exists(row->count) || (row->isUpperBound && !mayBeUpperBound))
    return std::nullopt;
  const std::string_view text = ir.trace().text(row->count);
  uint64_t count = kLargest;
  std::from_chars(text.begin(), text.end(), count);
  return count;
}

/// Whether the step only cut or joined blocks around the op, or turned a region into branches.
bool onlyBranches(const Trace &trace, const Stay &former, const Stay &stay) {
  const Snapshot ir(trace, stay.from);
  if (former.block == stay.block || trace.step(stay.from).kind == StepKind::Hoist)
    return false;
  const OpId before = Snapshot(trace, stay.from - 1).owner(former.block);
  const OpId after = ir.owner(stay.block);
  // A conversion gives a function a new op and a new first block.
  const bool isConverted = ir.is(before, FormFlag::Function) && ir.is(after, FormFlag::Function) &&
                           ir.symbol(before) == ir.symbol(after);
  return before == after || isConverted ||
         std::ranges::any_of(trace.opsBornAt(stay.from),
                             [&](OpId op) { return !ir.version(op).successors.empty(); });
}

} // namespace

Quantity &Quantity::operator*=(const Quantity &other) {
  if (__builtin_mul_overflow(known, other.known, &known))
    known = kLargest;
  unknown.insert(unknown.end(), other.unknown.begin(), other.unknown.end());
  return *this;
}

std::string Quantity::asBytes() const {
  if (!unknown.empty() && unknown.front().starts_with("sizeof"))
    return asCount();
  if (std::ranges::count(unknown, kOpaqueBytes) > 0)
    return kOpaqueBytes;
  return concat(bytesText(known), unknown.empty() ? "" : " × ", joined(unknown, " × "));
}

std::string Quantity::asCount() const {
  if (unknown.empty())
    return std::to_string(known);
  return concat(known == 1 ? "" : concat(known, " × "), joined(unknown, " × "));
}

uint64_t saturatingSum(uint64_t first, uint64_t second) {
  return first > kLargest - second ? kLargest : first + second;
}

std::string bytesText(uint64_t bytes) {
  constexpr std::array kUnits = {"B", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"};
  constexpr double kBase = 1024;
  auto size = static_cast<double>(bytes);
  size_t unit = 0;
  for (; size >= kBase; ++unit)
    size /= kBase;
  // By hand, since printf follows the user's locale.
  const auto tenths = static_cast<uint64_t>(std::llround(size * 10));
  const bool whole = tenths % 10 == 0 || tenths >= 1000;
  return concat(whole ? concat((tenths + 5) / 10) : concat(tenths / 10, '.', tenths % 10), ' ',
                kUnits[unit]);
}

Quantity bytesOf(const Snapshot &ir, ValueId value) {
  const Trace &trace = ir.trace();
  const TypeRow &type = ir.type(value);
  Quantity bytes{type.elementBytes};
  if (type.elementBytes == 0)
    bytes = {1, {concat("sizeof ", trace.text(type.element))}};
  const OpId definer = trace.value(value).op;
  std::vector<ValueId> sizes;
  for (const OperandRoleRow &row : ir.facts<OperandRoleRow>(definer))
    if (row.role == OperandRole::DynamicSize)
      sizes.push_back(ir.operand(definer, row.operand));
  size_t dynamic = 0;
  for (std::string_view rest = trace.text(type.shape); !rest.empty();) {
    const std::string extent(rest.substr(0, rest.find('x')));
    rest.remove_prefix(std::min(extent.size() + 1, rest.size()));
    const ValueId size = extent == "?" && dynamic < sizes.size() ? sizes[dynamic++] : ValueId::None;
    bytes *= quantityOf(exists(size) && !ir.isShaped(size) ? spelled(ir, size)
                        : extent == "*"                    ? "?"
                                                           : extent);
  }
  return bytes;
}

Quantity bytesOf(const Snapshot &ir, OpId op) {
  if (const ValueId count = ir.operand(op, OperandRole::ByteCount); exists(count))
    return quantityOf(spelled(ir, count));
  if (const ValueId result = ir.trace().result(op, 0); ir.isShaped(result))
    return bytesOf(ir, result);
  const Transfer transfer = transferOf(ir, op);
  if (!ir.isShaped(transfer.source))
    return {1, {kOpaqueBytes}};
  const Quantity source = bytesOf(ir, transfer.source);
  const Quantity target = ir.isShaped(transfer.target) ? bytesOf(ir, transfer.target) : source;
  const auto vagueness = [](const Quantity &size) {
    return std::pair(std::ranges::count(size.unknown, "?"), size.unknown.size());
  };
  return vagueness(source) < vagueness(target) ? source : target;
}

std::optional<uint64_t> mostTripsOf(const Snapshot &ir, OpId loop) {
  const std::optional<uint64_t> recorded = recordedTrips(ir, loop, true);
  return recorded ? recorded : tripsOf(ir, loop).exact();
}

Quantity tripsOf(const Snapshot &ir, OpId loop) {
  if (const std::optional<uint64_t> recorded = recordedTrips(ir, loop, false))
    return {*recorded};
  Quantity runs;
  std::map<uint32_t, std::array<std::string, 3>> dimensions;
  for (const BoundRow &row : ir.facts<BoundRow>(loop))
    if (row.kind <= BoundKind::Step)
      dimensions[row.dimension][raw(row.kind)] = exists(row.constant)
                                                     ? std::string(ir.trace().text(row.constant))
                                                     : spelled(ir, ir.operand(loop, row.operand));
  dimensions.try_emplace(0);
  for (const auto &[dimension, bounds] : dimensions)
    runs *= tripCount(bounds);
  return runs;
}

Quantity runsOf(const Snapshot &ir, OpId op) {
  Quantity runs;
  std::vector<OpId> outer = ir.ancestors(op);
  std::ranges::reverse(outer);
  for (const OpId loop : outer)
    if (ir.is(loop, FormFlag::Loop))
      runs *= tripsOf(ir, loop);
  return runs;
}

StepIndex settledAt(const Trace &trace, OpId op, StepIndex by) {
  const std::vector<Stay> stays = trace.staysOf(op);
  std::optional<PassId> lowering;
  for (size_t index = stays.size(); index-- > 1;) {
    const Stay &stay = stays[index];
    if (stay.from > by || trace.step(stay.from).pass == lowering)
      continue;
    if (!onlyBranches(trace, stays[index - 1], stay))
      return stay.from;
    lowering = trace.step(stay.from).pass;
  }
  return trace.bornAt(op);
}

} // namespace irscope::analysis
