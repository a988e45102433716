#include "query/Sizes.h"

#include "trace/Text.h"

#include <array>
#include <charconv>
#include <cmath>
#include <map>

namespace irscope::query {
namespace {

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
  // The dynamic sizes of these ops are their first operands.
  const OpId definer = trace.value(value).op;
  const std::string_view name = trace.opName(definer);
  const bool hasSizes = name == "memref.alloc" || name == "memref.alloca" ||
                        name == "tensor.empty" || name == "bufferization.alloc_tensor";
  size_t dynamic = 0;
  for (std::string_view rest = trace.text(type.shape); !rest.empty();) {
    const std::string extent(rest.substr(0, rest.find('x')));
    rest.remove_prefix(std::min(extent.size() + 1, rest.size()));
    const ValueId size = hasSizes && extent == "?" ? ir.operand(definer, dynamic++) : ValueId::None;
    bytes *= quantityOf(exists(size) && !ir.isShaped(size) ? spelled(ir, size)
                        : extent == "*"                    ? "?"
                                                           : extent);
  }
  return bytes;
}

Quantity bytesOf(const Snapshot &ir, OpId op) {
  if (ir.trace().op(op).resultCount)
    return bytesOf(ir, ir.trace().result(op, 0));
  const Quantity source = bytesOf(ir, ir.operand(op, 0));
  const Quantity target = bytesOf(ir, ir.operand(op, 1));
  const auto vagueness = [](const Quantity &size) {
    return std::pair(std::ranges::count(size.unknown, "?"), size.unknown.size());
  };
  return vagueness(source) < vagueness(target) ? source : target;
}

Quantity tripsOf(const Snapshot &ir, OpId loop) {
  Quantity runs;
  std::map<uint32_t, std::array<std::string, 3>> dimensions;
  for (const TraitRow &trait : ir.traits(loop)) {
    if (trait.kind == TraitKind::BoundOperand && trait.b < 3)
      dimensions[trait.c][trait.b] = spelled(ir, ir.operand(loop, trait.a));
    else if (trait.kind == TraitKind::BoundConstant && trait.b < 3)
      dimensions[trait.c][trait.b] = ir.trace().text(StringId{trait.a});
  }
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

StepIndex settledAt(const Trace &trace, OpId op) {
  const Weave &weave = trace.opWeave();
  for (Weave::SlotId slot = weave.latest(raw(op)); slot; slot = weave[slot].earlier) {
    const StepIndex step = weave[slot].from;
    if (trace.text(trace.pass(trace.step(step).pass).name) != "convert-scf-to-cf")
      return step;
  }
  return trace.bornAt(op);
}

} // namespace irscope::query
