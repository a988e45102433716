#include "graph/Computation.h"

#include "analysis/provenance/Lineage.h"
#include "support/Strings.h"
#include "support/Text.h"

#include <charconv>

namespace irscope::graph {
namespace {

using enum FormFlag;

constexpr size_t kLongestList = 30;
constexpr size_t kMostLookedAt = 200;

std::string mnemonicOf(const Snapshot &ir, OpId op) {
  const std::string_view name = ir.trace().opName(op);
  return std::string(name.substr(name.find('.') + 1));
}

/// The op that was lowered to the nest that `op` is the outermost loop of, just before that.
std::optional<std::pair<Snapshot, OpId>> loweredFrom(const Snapshot &ir, OpId op) {
  const Trace &trace = ir.trace();
  for (OpId loop = op; exists(loop) && ir.is(loop, Loop); loop = analysis::predecessor(trace, loop))
    if (const StepIndex step = trace.bornAt(loop); trace.step(step).kind == StepKind::Lower) {
      const OpId subject = trace.step(step).subject;
      if (!exists(subject) || trace.bornAt(subject) >= step || trace.bornAt(ir.parent(op)) == step)
        break;
      return std::pair(Snapshot(trace, step - 1), subject);
    }
  return std::nullopt;
}

/// The names of the ops inside that compute, or if there are none, of those that move data.
/// Arithmetic on indices only finds the data, unless the data are indices.
std::vector<std::string> wordsWithin(const Snapshot &ir, OpId op, bool yieldsIndices = false) {
  std::vector<std::string> computing;
  std::vector<std::string> moving;
  size_t seen = 0;
  ir.walk(op, [&](OpId inner) {
    if (inner == op || ++seen > kMostLookedAt)
      return inner == op;
    const auto lowered = loweredFrom(ir, inner);
    if (lowered || !elementArgumentsOf(ir, inner).empty()) {
      computing.push_back(computationOf(ir, inner).label);
      return false;
    }
    const Rows<EffectRow> effects = ir.facts<EffectRow>(inner);
    const bool onlyMoves = ir.takesShaped(inner) || ir.isShaped(ir.trace().result(inner, 0));
    if (std::ranges::count(effects, Effect::Write, &EffectRow::effect))
      moving.push_back(mnemonicOf(ir, inner));
    else if (ir.is(inner, Call) || std::ranges::count(effects, Effect::Read, &EffectRow::effect) ||
             (effects.empty() && !ir.trace().op(inner).regionCount && !ir.is(inner, Terminator) &&
              !ir.is(inner, Constant) && (yieldsIndices || !isIndexArithmetic(ir, inner))))
      (onlyMoves && ir.is(op, Loop) && !ir.is(inner, Call) ? moving : computing)
          .push_back(mnemonicOf(ir, inner));
    return true;
  });
  return computing.empty() ? moving : computing;
}

/// Whether two extents other than 1 may be the same.
bool hasEqualExtents(std::string_view shape) {
  std::vector<std::string_view> extents = splitAt(shape, 'x');
  std::erase(extents, "1");
  std::ranges::sort(extents);
  return std::ranges::adjacent_find(extents) != extents.end();
}

/// Of an op whose body gets elements.
Computation ofElementwiseBody(const Snapshot &ir, OpId op, Rows<ArgumentRow> arguments) {
  const size_t firstResult = arguments.size() - ir.trace().op(op).resultCount;
  std::vector<ValueId> inputs;
  ValueId output{};
  bool accumulates = false;
  for (uint32_t index = 0; index < arguments.size(); ++index) {
    const ValueId operand = ir.operand(op, index);
    const bool isUsed = !ir.users(arguments[index].value).empty();
    if (index >= firstResult || hasEffect(ir, op, Effect::Write, index)) {
      output = exists(output) ? output : operand;
      accumulates |= isUsed;
    } else if (isUsed && ir.isShaped(operand)) {
      inputs.push_back(operand);
    }
  }
  const auto isLarger = [&](ValueId first, ValueId second) {
    const auto sizes = std::pair(elementsOf(ir, first), elementsOf(ir, second));
    const auto rank = [&](ValueId value) {
      return std::ranges::count(ir.trace().text(ir.type(value).shape), 'x');
    };
    return sizes.first && sizes.second && sizes.first != sizes.second ? sizes.first > sizes.second
                                                                      : rank(first) > rank(second);
  };
  const bool reduces = accumulates && std::ranges::any_of(inputs, [&](ValueId input) {
                         return isLarger(input, output);
                       });
  if (ir.is(op, HidesBody))
    return {mnemonicOf(ir, op), accumulates && !inputs.empty()};
  const bool yieldsIndices = ir.trace().text(ir.type(output).element) == "index";
  if (const std::vector<std::string> words = wordsWithin(ir, op, yieldsIndices); !words.empty())
    return {concat(reduces ? "reduce " : "", wordList(words)), accumulates && inputs.size() > 1};
  if (inputs.empty())
    return {"fill"};
  const ValueId input = inputs.front();
  if (isLarger(output, input))
    return {"broadcast"};
  if (isLarger(input, output))
    return {"slice"};
  if (ir.type(input).shape != ir.type(output).shape)
    return {"transpose"};
  // The facts have no indexing maps, so only the shapes tell.
  return {hasEqualExtents(ir.trace().text(ir.type(input).shape)) ? "identity or transpose"
                                                                 : "identity"};
}

} // namespace

std::optional<uint64_t> elementsOf(const Snapshot &ir, ValueId value) {
  const std::string_view shape = ir.trace().text(ir.type(value).shape);
  uint64_t count = 1;
  for (size_t at = 0; at < shape.size();) {
    uint64_t extent = 0;
    const auto [end, error] = std::from_chars(shape.begin() + at, shape.end(), extent);
    if (error != std::errc() || __builtin_mul_overflow(count, extent, &count))
      return std::nullopt;
    at = end - shape.begin() + 1;
  }
  return count;
}

std::string shapeOf(const Snapshot &ir, ValueId value) {
  std::string text;
  if (ir.isShaped(value))
    for (const char c : ir.trace().text(ir.type(value).shape))
      text += c == 'x' ? "×" : std::string(1, c);
  // A number alone would read as a count.
  if (!text.empty() && text.find("×") == std::string::npos)
    text += concat("×", ir.trace().text(ir.type(value).element));
  return text;
}

bool hasEffect(const Snapshot &ir, OpId op, Effect effect, uint32_t operand) {
  return std::ranges::any_of(ir.facts<EffectRow>(op), [&](const EffectRow &row) {
    return row.effect == effect && row.affected == Affected::Operand && row.number == operand;
  });
}

bool isIndexArithmetic(const Snapshot &ir, OpId op) {
  const Trace &trace = ir.trace();
  const Rows<ResultRow> results = ir.facts<ResultRow>(op);
  return ir.is(op, DeclaresEffects) && ir.facts<EffectRow>(op).empty() && !results.empty() &&
         !trace.op(op).regionCount && std::ranges::all_of(results, [&](const ResultRow &row) {
           return trace.text(trace.type(row.type).text) == "index";
         });
}

Rows<ArgumentRow> elementArgumentsOf(const Snapshot &ir, OpId op) {
  const Trace &trace = ir.trace();
  if (trace.op(op).regionCount != 1 || ir.is(op, Loop) || !ir.takesShaped(op))
    return {};
  const Rows<ArgumentRow> arguments = ir.arguments(ir.entry(op, 0));
  if (arguments.size() != ir.version(op).operands.size() ||
      arguments.size() < trace.op(op).resultCount)
    return {};
  for (size_t index = 0; index < arguments.size(); ++index) {
    const TypeRow &type = ir.type(ir.operand(op, index));
    if (trace.text(type.kind == TypeKind::Other ? type.text : type.element) !=
        trace.text(trace.type(arguments[index].type).text))
      return {};
  }
  return arguments;
}

Computation computationOf(const Snapshot &ir, OpId op) {
  if (const auto lowered = loweredFrom(ir, op))
    return computationOf(lowered->first, lowered->second);
  if (const Rows<ArgumentRow> arguments = elementArgumentsOf(ir, op); !arguments.empty())
    return ofElementwiseBody(ir, op, arguments);
  std::string label = mnemonicOf(ir, op);
  if (const std::string_view symbol = ir.symbol(op); !symbol.empty())
    label += concat(" @", symbol);
  else if (const std::string_view number = ir.trace().text(ir.form(op).constant); !number.empty())
    label += concat(' ', number);
  else if (const auto words = wordsWithin(ir, op); !words.empty() && !ir.is(op, HidesBody))
    label += ": " + wordList(words);
  return {label, ir.is(op, Loop) || ir.is(op, Conditional) || ir.is(op, Call)};
}

std::string wordList(const std::vector<std::string> &words) {
  std::vector<std::string> listed;
  size_t length = 0;
  for (const std::string &word : words) {
    if (std::ranges::count(listed, word))
      continue;
    if (!listed.empty() && length + word.size() > kLongestList)
      return joined(listed, ", ") + (listed.back().ends_with("…") ? "" : ", …");
    listed.push_back(word);
    length += word.size() + 2;
  }
  return joined(listed, ", ");
}

} // namespace irscope::graph
