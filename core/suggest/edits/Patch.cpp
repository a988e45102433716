#include "suggest/edits/Patch.h"

#include "support/Strings.h"
#include "support/Text.h"

#include <utility>

namespace irscope::suggest {
namespace {

/// More would not be a small edit.
constexpr size_t kMostHoisted = 32;

std::string_view indentOf(std::string_view line) {
  return line.substr(0, line.find_first_not_of(" \t"));
}

/// cse would make one of all equal tensor.empty ops, and then of their fills.
std::string_view emptyOpFor(const Trace &trace) {
  for (const PassId pass : trace.passes()) {
    const std::string_view name = trace.text(trace.pass(pass).name);
    if (name == "cse")
      return "bufferization.alloc_tensor";
    if (name == "one-shot-bufferize")
      break;
  }
  return "tensor.empty";
}

} // namespace

Patch::Patch(const Source &source) : source_(source), emptyOp_(emptyOpFor(ir_.trace())) {}

std::string Patch::nameLike(ValueId value, std::string_view role) {
  std::string stem = source_.nameOf(value).substr(1);
  std::ranges::replace(stem, '#', '_');
  const std::string base = std::isdigit(static_cast<unsigned char>(stem[0]))
                               ? concat('%', role, '_', stem)
                               : concat('%', stem, '_', role);
  while (true) {
    const uint32_t number = takenNames_[base]++;
    std::string name = number ? concat(base, '_', number) : base;
    if (!source_.usesName(name) && (number == 0 || takenNames_[name]++ == 0))
      return name;
  }
}

void Patch::makeEmpty(const std::string &name, ValueId like, Lines &lines) {
  ValueId first = like;
  for (unsigned depth = 0; depth < kMaxDepth; ++depth)
    if (const std::optional<uint32_t> operand = destinationOf(ir_, first))
      first = ir_.operand(producerOf(ir_, first), *operand);
    else
      break;
  const std::vector<std::string> sizes = sizesOf(ir_, like);
  std::vector<std::string> dynamic;
  for (size_t dimension = 0; dimension < sizes.size(); ++dimension) {
    if (sizes[dimension] != "?")
      continue;
    if (isEmpty(ir_, first)) {
      dynamic.push_back(source_.nameOf(ir_.operand(producerOf(ir_, first), dynamic.size())));
      continue;
    }
    const std::string index = nameLike(like, "dim");
    dynamic.push_back(nameLike(like, "size"));
    lines.push_back(concat(index, " = arith.constant ", dimension, " : index"));
    lines.push_back(concat(dynamic.back(), " = tensor.dim ", source_.nameOf(first), ", ", index,
                           " : ", source_.typeOf(first)));
  }
  lines.push_back(
      concat(name, " = ", emptyOp_, '(', joined(dynamic, ", "), ") : ", source_.typeOf(like)));
}

std::string Patch::makeScalar(const Uniform &uniform, ValueId namesake, Lines &lines) {
  if (exists(uniform.scalar))
    return source_.nameOf(uniform.scalar);
  std::string name = nameLike(namesake, "value");
  lines.push_back(concat(name, " = arith.constant ", uniform.constant));
  return name;
}

std::string Patch::fill(const std::string &name, const Uniform &uniform, const std::string &scalar,
                        const std::string &destination, ValueId like) const {
  const std::string type = source_.typeOf(like);
  const std::string element = exists(uniform.scalar)
                                  ? source_.typeOf(uniform.scalar)
                                  : std::string(ir_.trace().text(ir_.type(like).element));
  return concat(name, " = linalg.fill ins(", scalar, " : ", element, ") outs(", destination, " : ",
                type, ") -> ", type);
}

bool Patch::require(OpId op) {
  group_.isBroken |= !source_.has(op);
  return !group_.isBroken;
}

/// What stands before `offset` on its line.
std::string_view Patch::leadOf(size_t offset) const {
  const std::string_view before = source_.text().substr(0, offset);
  return before.substr(before.rfind('\n') + 1);
}

std::optional<Extent> Patch::linesOf(OpId op) const {
  const std::string_view text = source_.text();
  const Extent own = source_.extentOf(op);
  const size_t end = text.find('\n', own.end);
  const std::string_view rest = trimmed(text.substr(own.end, end - own.end));
  if (!trimmed(leadOf(own.begin)).empty() || end == std::string_view::npos ||
      !(rest.empty() || rest.starts_with("//")))
    return std::nullopt;
  size_t begin = own.begin - leadOf(own.begin).size();
  while (begin > 0 && trimmed(leadOf(begin - 1)).starts_with("//"))
    begin -= leadOf(begin - 1).size() + 1;
  return Extent{begin, end + 1};
}

void Patch::insertBefore(OpId op, const Lines &lines) {
  if (!require(op))
    return;
  const size_t begin = source_.extentOf(op).begin;
  const std::string_view indent = indentOf(leadOf(begin));
  const std::optional<Extent> whole = linesOf(op);
  const size_t at = whole ? whole->begin : begin;
  for (const std::string &line : lines)
    group_.splices.push_back(
        {at, at, whole ? concat(indent, line, '\n') : concat(line, '\n', indent)});
  group_.anchors.push_back(op);
}

void Patch::replaceUse(OpId op, uint32_t operand, const std::string &name) {
  const std::optional<Extent> use = source_.useOf(op, operand);
  group_.isBroken |= !use;
  if (use)
    replaceText(*use, name);
}

void Patch::replaceText(Extent extent, std::string text) {
  group_.splices.push_back({extent.begin, extent.end, std::move(text)});
}

void Patch::replace(OpId op, Lines lines) {
  if (!require(op))
    return;
  Extent extent = source_.extentOf(op);
  const std::string_view lead = leadOf(extent.begin);
  if (const Lines comments = source_.commentsIn(op); !comments.empty()) {
    lines.resize(std::max<size_t>(lines.size(), 1));
    lines.insert(lines.begin(), comments.begin(), comments.end());
  }
  if (lines.empty() && trimmed(lead).empty() && source_.text().substr(extent.end, 1) == "\n")
    extent = {extent.begin - lead.size(), extent.end + 1};
  replaceText(extent, joined(lines, concat('\n', indentOf(lead))));
}

void Patch::moveBefore(OpId op, OpId anchor) {
  if (!require(op) || !require(anchor))
    return;
  const Extent extent = linesOf(op).value_or(source_.extentOf(op));
  std::string text(source_.text(extent));
  const auto isInside = [&](const Splice &each) {
    return each.begin > extent.begin && each.end < extent.end;
  };
  std::vector<Splice> inside;
  std::ranges::copy_if(group_.splices, std::back_inserter(inside), isInside);
  std::erase_if(group_.splices, isInside);
  std::ranges::sort(inside, std::greater(), &Splice::begin);
  for (const Splice &each : inside)
    text.replace(each.begin - extent.begin, each.end - each.begin, each.text);
  replaceText(extent, "");
  insertBefore(anchor, {std::string(trimmed(text))});
  group_.moves.emplace_back(op, anchor);
}

std::optional<std::vector<OpId>> Patch::toHoist(std::vector<OpId> ops, OpId anchor) const {
  std::vector<OpId> needed;
  while (!ops.empty()) {
    const OpId op = ops.back();
    ops.pop_back();
    const auto moved = movedBefore_.find(op);
    if (!exists(op) || ir_.block(op) != ir_.block(anchor) || ir_.precedes(op, anchor) ||
        std::ranges::count(needed, op) ||
        (moved != movedBefore_.end() && !ir_.precedes(anchor, moved->second)))
      continue;
    if (op == anchor || ir_.is(op, FormFlag::Terminator) || !isPure(ir_, op) ||
        needed.size() == kMostHoisted)
      return std::nullopt;
    needed.push_back(op);
    for (const ValueId value : valuesUsedIn(ir_, op))
      ops.push_back(producerOf(ir_, value));
  }
  std::ranges::sort(needed, [&](OpId a, OpId b) { return ir_.precedes(a, b); });
  return needed;
}

bool Patch::collides(const Splice &splice) const {
  // Those that are in do not overlap, so the last that begins before its end reaches furthest.
  const auto next = splices_.lower_bound({splice.end, 0});
  return next != splices_.begin() && std::prev(next)->first.second > splice.begin;
}

void Patch::commit(ValueId subject) {
  Group group = std::exchange(group_, {});
  if (group.isBroken || group.splices.empty() ||
      std::ranges::any_of(group.splices, [&](const Splice &each) { return collides(each); }) ||
      std::ranges::any_of(group.anchors, [&](OpId op) { return movedBefore_.contains(op); }) ||
      std::ranges::any_of(group.moves, [&](auto move) { return anchors_.contains(move.first); }))
    return;
  for (Splice &splice : group.splices)
    splices_.emplace(std::pair(splice.begin, splice.end), std::move(splice.text));
  anchors_.insert(group.anchors.begin(), group.anchors.end());
  movedBefore_.insert(group.moves.begin(), group.moves.end());
  subjects_.push_back(source_.nameOf(subject));
}

std::vector<Splice> Patch::splices() const {
  std::vector<Splice> all;
  all.reserve(splices_.size());
  for (const auto &[extent, text] : splices_)
    all.push_back({extent.first, extent.second, text});
  return all;
}

} // namespace irscope::suggest
