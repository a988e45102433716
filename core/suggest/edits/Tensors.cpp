#include "suggest/edits/Tensors.h"

#include "support/Strings.h"
#include "support/Text.h"

#include <set>

namespace irscope::suggest {
namespace {

bool carriesTensors(const Snapshot &ir, OpId op) {
  return ir.is(op, FormFlag::Loop) && ir.trace().op(op).regionCount == 1;
}

bool isStructured(const Snapshot &ir, OpId op) {
  return ir.trace().opName(op).starts_with("linalg.") && ir.trace().op(op).regionCount == 1;
}

/// MLIR prints a splat as one number.
std::optional<Uniform> splatOf(const Source &source, ValueId constant) {
  constexpr std::string_view kDense = "dense<";
  const Snapshot &ir = source.ir();
  const std::string printed = source.printed(producerOf(ir, constant));
  const size_t dense = printed.find(kDense);
  if (dense == std::string::npos)
    return std::nullopt;
  const size_t first = dense + kDense.size();
  const std::string number = printed.substr(first, printed.find_first_of(">[(\"", first) - first);
  if (number.empty())
    return std::nullopt;
  const std::string_view element = ir.trace().text(ir.type(constant).element);
  return Uniform{.constant = element == "i1" ? number : concat(number, " : ", element)};
}

/// The value that the op's body gives to every element of its result, or None.
ValueId yieldedBy(const Source &source, OpId op) {
  const Snapshot &ir = source.ir();
  const std::optional<uint32_t> destination = destinationOf(ir, ir.trace().result(op, 0));
  if (ir.trace().op(op).resultCount != 1 ||
      !(destination ? overwrites(source, op, *destination) : isNamed(ir, op, "tensor.generate")))
    return ValueId::None;
  return ir.operand(ir.lastOp(ir.entry(op, 0)), 0);
}

/// The operand of a linalg op that an argument of its body stands for, or None.
ValueId operandFor(const Snapshot &ir, OpId op, ValueId argument) {
  const Rows<ArgumentRow> arguments = ir.arguments(ir.entry(op, 0));
  const auto found = std::ranges::find(arguments, argument, &ArgumentRow::value);
  return isStructured(ir, op) ? ir.operand(op, found - arguments.begin()) : ValueId::None;
}

} // namespace

bool insertsSlice(const Snapshot &ir, OpId op) {
  return isNamed(ir, op, "tensor.insert_slice") || isNamed(ir, op, "tensor.parallel_insert_slice");
}

bool isEmpty(const Snapshot &ir, ValueId value) {
  const OpId op = producerOf(ir, value);
  return ir.is(op, FormFlag::AllocatesTensor) && !ir.takesShaped(op);
}

bool isPlainTensor(const Snapshot &ir, ValueId value) {
  const TypeRow &type = ir.type(value);
  const std::string_view text = ir.trace().text(type.text);
  return text.starts_with("tensor<") && ir.trace().text(type.shape) != "*" &&
         text.ends_with(concat(ir.trace().text(type.element), '>'));
}

std::vector<std::string> sizesOf(const Snapshot &ir, ValueId value) {
  std::vector<std::string> sizes;
  for (const auto size : std::views::split(ir.trace().text(ir.type(value).shape), 'x'))
    sizes.emplace_back(size.begin(), size.end());
  return sizes;
}

std::optional<uint32_t> destinationOf(const Snapshot &ir, ValueId result) {
  const OpId op = producerOf(ir, result);
  if (!exists(op))
    return std::nullopt;
  const size_t operands = ir.version(op).operands.size();
  const uint32_t results = ir.trace().op(op).resultCount;
  uint32_t operand = 1;
  if ((isStructured(ir, op) || carriesTensors(ir, op)) && operands >= results)
    operand = operands - results + ir.trace().resultNumber(result);
  else if (!insertsSlice(ir, op) && !isNamed(ir, op, "tensor.insert") &&
           !isNamed(ir, op, "vector.transfer_write"))
    return std::nullopt;
  return ir.typeId(ir.operand(op, operand)) == ir.typeId(result) ? std::optional(operand)
                                                                 : std::nullopt;
}

bool updates(const Snapshot &ir, OpId op, ValueId value) {
  for (uint32_t index = 0; index < ir.trace().op(op).resultCount; ++index)
    if (const auto operand = destinationOf(ir, ir.trace().result(op, index));
        operand && ir.operand(op, *operand) == value)
      return true;
  return false;
}

bool covers(const Source &source, OpId op, uint32_t operand) {
  constexpr std::string_view kArrow = "-> (";
  const std::string printed = source.printed(op);
  size_t map = printed.find("affine_map<");
  for (uint32_t index = 0; index < operand && map != std::string::npos; ++index)
    map = printed.find("affine_map<", map + 1);
  // A named op that shows no maps has no odd ones.
  if (map == std::string::npos)
    return !isNamed(source.ir(), op, "linalg.generic");
  const size_t first = printed.find(kArrow, map) + kArrow.size();
  const std::string results = printed.substr(first, printed.find(")>", first) - first);
  const std::vector<std::string> sizes = sizesOf(source.ir(), source.ir().operand(op, operand));
  std::set<std::string_view> seen;
  size_t dimension = 0;
  for (const auto part : std::views::split(results, ',')) {
    const std::string_view result = trimmed({part.begin(), part.end()});
    const bool isLoop = result.starts_with('d') && !contains(result, " ");
    if (dimension == sizes.size() ||
        (sizes[dimension++] != "1" && !(isLoop && seen.insert(result).second)))
      return false;
  }
  return true;
}

bool overwrites(const Source &source, OpId op, uint32_t operand) {
  const Snapshot &ir = source.ir();
  if (!isStructured(ir, op))
    return false;
  const Rows<ArgumentRow> arguments = ir.arguments(ir.entry(op, 0));
  // The body of a linalg.map may have no argument for its destination.
  return (operand >= arguments.size() || ir.users(arguments[operand].value).empty()) &&
         covers(source, op, operand);
}

ValueId carriedAs(const Snapshot &ir, OpId loop, ValueId initial) {
  if (!carriesTensors(ir, loop))
    return ValueId::None;
  const Version version = ir.version(loop);
  const Rows<ArgumentRow> arguments = ir.arguments(ir.entry(loop, 0));
  const size_t carried = std::min(
      {size_t{ir.trace().op(loop).resultCount}, version.operands.size(), arguments.size()});
  for (size_t fromEnd = carried; fromEnd > 0; --fromEnd)
    if (version.operand(version.operands.size() - fromEnd) == initial)
      return arguments[arguments.size() - fromEnd].value;
  return ValueId::None;
}

bool isPure(const Snapshot &ir, OpId op) {
  bool holds = true;
  ir.walk(op, [&](OpId each) {
    holds = holds && (ir.is(each, FormFlag::DeclaresEffects) || insertsSlice(ir, each)) &&
            ir.facts<EffectRow>(each).empty() && !ir.is(each, FormFlag::Materializes);
    return holds;
  });
  return holds;
}

std::vector<ValueId> valuesUsedIn(const Snapshot &ir, OpId op) {
  std::vector<ValueId> values;
  ir.walk(op, [&](OpId each) {
    for (const ReferenceRow &operand : ir.version(each).operands)
      values.push_back(ValueId{operand.id});
    return true;
  });
  return values;
}

OpId ancestorIn(const Snapshot &ir, OpId op, BlockId block) {
  if (ir.block(op) == block)
    return op;
  for (const OpId outer : ir.ancestors(op))
    if (ir.block(outer) == block)
      return outer;
  return OpId::None;
}

std::vector<std::string> bracketsOf(const Source &source, OpId op) {
  const std::string printed = source.printed(op);
  const size_t types = printed.find(" : ");
  std::vector<std::string> lists;
  for (size_t open = printed.find('['); open < types; open = printed.find('[', open + 1))
    lists.push_back(printed.substr(open + 1, printed.find(']', open) - open - 1));
  return lists;
}

std::optional<Uniform> uniformOf(const Source &source, ValueId tensor) {
  const Snapshot &ir = source.ir();
  for (unsigned depth = 0; depth < kMaxDepth && isPlainTensor(ir, tensor); ++depth) {
    const OpId op = producerOf(ir, tensor);
    if (!source.has(op))
      break;
    if (ir.is(op, FormFlag::Constant))
      return splatOf(source, tensor);
    if (isNamed(ir, op, "linalg.fill") || isNamed(ir, op, "tensor.splat"))
      return Uniform{ir.operand(op, 0)};
    if (ir.is(op, FormFlag::Reshapes) || ir.is(op, FormFlag::Casts) ||
        isNamed(ir, op, "tensor.expand_shape") || isNamed(ir, op, "tensor.extract_slice")) {
      tensor = ir.operand(op, 0);
      continue;
    }
    // A fill may be spelled with a body, or as a broadcast of another.
    const ValueId yielded = yieldedBy(source, op);
    if (!exists(yielded))
      break;
    const OpId maker = ir.definer(yielded);
    if (maker != op && !ir.encloses(op, maker))
      return Uniform{yielded};
    if (isNamed(ir, maker, "arith.constant"))
      return Uniform{.constant = std::string(trimmed(source.printed(maker)))};
    tensor = maker == op ? operandFor(ir, op, yielded) : ValueId::None;
    if (exists(tensor) && !ir.isShaped(tensor))
      return Uniform{tensor};
  }
  return std::nullopt;
}

} // namespace irscope::suggest
