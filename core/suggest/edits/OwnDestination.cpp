// An op updates a constant, or a tensor that others still need, and so works on a copy of it.

#include "analysis/bufferization/Decisions.h"
#include "suggest/edits/Edits.h"
#include "support/Strings.h"
#include "support/Text.h"

namespace irscope::suggest {
namespace {

struct Use {
  OpId op{};
  uint32_t operand = 0;

  auto operator<=>(const Use &) const = default;
};

/// An earlier pass may have made the op anew with other inputs. Its destinations stay the last.
std::optional<Use> inInput(const Evidence &evidence, Use use, StepIndex step) {
  const OpId op = evidence.source.inputOp(use.op);
  const size_t fromEnd = evidence.ir.trace().version(use.op, step).operands.size() - use.operand;
  if (!exists(op) || fromEnd == 0 || fromEnd > evidence.ir.version(op).operands.size())
    return std::nullopt;
  return Use{op, static_cast<uint32_t>(evidence.ir.version(op).operands.size() - fromEnd)};
}

/// The operand that was written. The decision may be on a view that leads to it.
Use writeOf(const Trace &trace, const DecisionRow &decision) {
  if (exists(decision.write) && decision.write != decision.op) {
    const Version version = trace.version(decision.write, decision.step);
    for (size_t operand = version.operands.size(); operand-- > 0;)
      if (version.operand(operand) == decision.written)
        return {decision.write, static_cast<uint32_t>(operand)};
  }
  return {decision.op, decision.operand};
}

void fillAnew(const Evidence &evidence, ValueId shared, const Uniform &uniform,
              const std::vector<Use> &uses) {
  const auto &[source, ir, paid, patch] = evidence;
  const OpId definer = producerOf(ir, shared);
  size_t all = 0;
  for (const OpId user : ir.users(shared))
    all += std::ranges::count(ir.version(user).operands, raw(shared), &ReferenceRow::id);
  // With no use left, its op goes and its name passes to the first of the new tensors.
  const bool isSpent = all == uses.size() &&
                       (destinationOf(ir, shared) || !std::ranges::count(sizesOf(ir, shared), "?"));
  Patch::Lines atDefiner;
  const std::string scalar = patch.makeScalar(uniform, shared, atDefiner);
  if (isSpent)
    patch.replace(definer, atDefiner);
  else if (!atDefiner.empty())
    patch.insertBefore(definer, atDefiner);
  for (const Use &use : uses) {
    const ValueId result = ir.trace().result(use.op, 0);
    const ValueId namesake = exists(result) ? result : shared;
    const bool inherits = isSpent && use == uses.front();
    const std::string empty = patch.nameLike(namesake, "empty");
    const std::string filled = inherits ? source.nameOf(shared) : patch.nameLike(namesake, "init");
    Patch::Lines lines;
    patch.makeEmpty(empty, shared, lines);
    lines.push_back(patch.fill(filled, uniform, scalar, empty, shared));
    // An insertion of a parallel loop stands in its terminator.
    patch.insertBefore(ir.is(ir.parent(use.op), FormFlag::Terminator) ? ir.parent(use.op) : use.op,
                       lines);
    if (!inherits)
      patch.replaceUse(use.op, use.operand, filled);
  }
  patch.commit(shared);
}

/// Where the list that is open at `at` ends, and where its last item begins.
Extent lastItemOfList(std::string_view text, size_t at) {
  size_t item = at;
  for (int depth = 0; at < text.size(); ++at) {
    const char c = text[at];
    if (c == ',' && depth == 0)
      item = at + 1;
    depth += (c == '(' || c == '[' ? 1 : 0) - (c == ')' || c == ']' ? 1 : 0);
    if (depth < 0)
      return {item, at};
  }
  return {text.size(), text.size()};
}

/// An elementwise linalg.generic can read the old elements as one more input.
void readAsInput(const Evidence &evidence, Use use) {
  const auto &[source, ir, paid, patch] = evidence;
  const ValueId shared = ir.operand(use.op, use.operand);
  const ValueId result = ir.trace().result(use.op, 0);
  if (!isNamed(ir, use.op, "linalg.generic") || ir.trace().op(use.op).resultCount != 1 ||
      destinationOf(ir, result) != use.operand || !isPlainTensor(ir, shared) ||
      contains(source.printed(use.op), "reduction") || !covers(source, use.op, use.operand))
    return;
  const Extent extent = source.extentOf(use.op);
  const std::string_view text = source.text(extent);
  const size_t maps = text.find('[', text.find("indexing_maps"));
  const size_t outs = text.find("outs");
  const size_t label = text.find('(', text.find('^'));
  if (std::max({maps, outs, label}) == std::string_view::npos || maps > outs)
    return;
  const auto insert = [&](size_t at, std::string words) {
    patch.replaceText({extent.begin + at, extent.begin + at}, std::move(words));
  };
  const Extent last = lastItemOfList(text, maps + 1);
  const std::string_view map = trimmed(text.substr(last.begin, last.end - last.begin));
  insert(last.begin, concat(last.begin == maps + 1 ? "" : " ", map, ','));
  const std::string name = source.nameOf(shared);
  if (const std::optional<Extent> before =
          use.operand ? source.useOf(use.op, use.operand - 1) : std::nullopt) {
    insert(before->end - extent.begin, ", " + name);
    insert(text.rfind(')', outs), ", " + source.typeOf(shared));
  } else {
    insert(outs, concat("ins(", name, " : ", source.typeOf(shared), ") "));
  }
  insert(lastItemOfList(text, label + 1).end, concat(", ", patch.nameLike(result, "out"), ": ",
                                                     ir.trace().text(ir.type(shared).element)));
  const std::string empty = patch.nameLike(result, "empty");
  Patch::Lines lines;
  patch.makeEmpty(empty, shared, lines);
  patch.insertBefore(use.op, lines);
  patch.replaceUse(use.op, use.operand, empty);
  patch.commit(shared);
}

} // namespace

void giveOwnDestinations(const Evidence &evidence) {
  const Trace &trace = evidence.ir.trace();
  const auto valueOf = [&](Use use) { return evidence.ir.operand(use.op, use.operand); };
  std::map<ValueId, std::vector<Use>> usesOfUniform;
  std::set<Use> seen;
  for (const analysis::Entry &entry : evidence.paid) {
    const DecisionRow *decision = analysis::decisionAt(trace, entry.reason.step);
    if (!entry.copies() || !decision)
      continue;
    const std::optional<Use> own =
        inInput(evidence, {decision->op, decision->operand}, decision->step);
    std::optional<Use> use = inInput(evidence, writeOf(trace, *decision), decision->step);
    if (!use || !uniformOf(evidence.source, valueOf(*use)) ||
        (own && updates(evidence.ir, own->op, valueOf(*own))))
      use = own;
    if (!use || !seen.insert(*use).second)
      continue;
    if (uniformOf(evidence.source, valueOf(*use)))
      usesOfUniform[valueOf(*use)].push_back(*use);
    else
      readAsInput(evidence, *use);
  }
  for (const auto &[shared, uses] : usesOfUniform)
    fillAnew(evidence, shared, *uniformOf(evidence.source, shared), uses);
}

} // namespace irscope::suggest
