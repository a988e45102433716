// A tensor is computed in a buffer of its own, and then copied into a larger one by an insertion, a
// pad or a concatenation.

#include "suggest/edits/Edits.h"
#include "support/Text.h"

#include <utility>

namespace irscope::suggest {
namespace {

/// The ops that update a tensor one after the other, from where its old contents do not matter.
struct Chain {
  std::vector<OpId> ops;
  uint32_t operand = 0; ///< The destination of the first.
  /// What that must hold, unless it is overwritten or was undefined.
  std::optional<Uniform> contents;
};

/// A part of a larger tensor.
struct Slice {
  std::string whole;
  std::string wholeType;
  std::string brackets;
};

std::string inBrackets(const std::vector<std::string> &lists) {
  return concat('[', joined(lists, "] ["), ']');
}

class InPlace {
public:
  explicit InPlace(const Evidence &evidence)
      : source_(evidence.source), ir_(evidence.ir), patch_(evidence.patch) {}

  void rewrite(OpId op) {
    if (insertsSlice(ir_, op))
      rewriteInsertion(op);
    else if (isNamed(ir_, op, "tensor.pad"))
      rewritePad(op);
    else if (isNamed(ir_, op, "tensor.concat"))
      rewriteConcatenation(op);
    patch_.abandon();
  }

private:
  [[nodiscard]] bool isStatic(ValueId value) const {
    return isPlainTensor(ir_, value) && !std::ranges::count(sizesOf(ir_, value), "?");
  }

  [[nodiscard]] bool hasOneUse(ValueId value) const {
    const std::vector<OpId> users = ir_.users(value);
    return users.size() == 1 &&
           std::ranges::count(ir_.version(users[0]).operands, raw(value), &ReferenceRow::id) == 1;
  }

  [[nodiscard]] std::optional<Chain> chainOf(ValueId value, OpId consumer) const {
    Chain chain;
    while (true) {
      const OpId op = producerOf(ir_, value);
      const std::optional<uint32_t> operand = destinationOf(ir_, value);
      if (!operand || !source_.has(op) || ir_.block(op) != ir_.block(consumer) ||
          (!chain.ops.empty() && !hasOneUse(value))) {
        chain.contents = chain.ops.empty() ? std::nullopt : uniformOf(source_, value);
        return chain.contents ? std::optional(chain) : std::nullopt;
      }
      chain.ops.insert(chain.ops.begin(), op);
      chain.operand = *operand;
      value = ir_.operand(op, *operand);
      if (isEmpty(ir_, value) || overwrites(source_, op, *operand))
        return chain;
    }
  }

  [[nodiscard]] bool canSink(const Chain &chain) const {
    return std::ranges::all_of(chain.ops, [&](OpId op) {
      return ir_.trace().op(op).resultCount == 1 && hasOneUse(ir_.trace().result(op, 0)) &&
             isPure(ir_, op);
    });
  }

  /// Has the chain start from `slice`, which is made after `lines` and before `anchor`. The chain
  /// moves there unless it begins there.
  void redirect(const Chain &chain, const Slice &slice, OpId anchor, Patch::Lines lines = {}) {
    const OpId first = chain.ops.front();
    const ValueId former = ir_.operand(first, chain.operand);
    const ValueId namesake = ir_.trace().result(chain.ops.back(), 0);
    const bool inherits = isEmpty(ir_, former) && hasOneUse(former);
    std::string name = inherits ? source_.nameOf(former) : patch_.nameLike(namesake, "slice");
    lines.push_back(concat(name, " = tensor.extract_slice ", slice.whole, slice.brackets, " : ",
                           slice.wholeType, " to ", source_.typeOf(former)));
    if (chain.contents) {
      const std::string scalar = patch_.makeScalar(*chain.contents, former, lines);
      const std::string empty = std::exchange(name, patch_.nameLike(namesake, "init"));
      lines.push_back(patch_.fill(name, *chain.contents, scalar, empty, former));
    }
    if (inherits)
      patch_.replace(producerOf(ir_, former), {});
    else
      patch_.replaceUse(first, chain.operand, name);
    patch_.insertBefore(anchor, lines);
    if (anchor != first)
      for (const OpId op : chain.ops)
        patch_.moveBefore(op, anchor);
  }

  /// Where `needed` and the chain can meet: at its start, if that takes moving only small ops, and
  /// else at its consumer. None if neither will do.
  OpId meet(const Chain &chain, const std::vector<OpId> &needed, OpId consumer) {
    const auto hoisted = patch_.toHoist(needed, chain.ops.front());
    const auto isSmall = [&](OpId op) {
      return !ir_.takesShaped(op) || !destinationOf(ir_, ir_.trace().result(op, 0)) ||
             isNamed(ir_, op, "linalg.fill");
    };
    if (!hoisted || (!std::ranges::all_of(*hoisted, isSmall) && canSink(chain)))
      return canSink(chain) ? consumer : OpId::None;
    for (const OpId op : *hoisted)
      patch_.moveBefore(op, chain.ops.front());
    return chain.ops.front();
  }

  [[nodiscard]] std::vector<OpId> producersAfterFirstOperand(OpId op) const {
    std::vector<OpId> producers;
    for (size_t index = 1; index < ir_.version(op).operands.size(); ++index)
      producers.push_back(producerOf(ir_, ir_.operand(op, index)));
    return producers;
  }

  void rewriteInsertion(OpId op) {
    const OpId consumer = ir_.is(ir_.parent(op), FormFlag::Terminator) ? ir_.parent(op) : op;
    const ValueId part = ir_.operand(op, 0);
    const ValueId whole = ir_.operand(op, 1);
    const std::optional<Chain> chain = chainOf(part, consumer);
    const std::vector<std::string> lists = bracketsOf(source_, op);
    if (!chain)
      return;
    if (const OpId start = producerOf(ir_, ir_.operand(chain->ops.front(), chain->operand));
        isNamed(ir_, start, "tensor.extract_slice") && bracketsOf(source_, start) == lists)
      return;
    if (const OpId anchor = meet(*chain, producersAfterFirstOperand(op), consumer);
        exists(anchor)) {
      redirect(*chain, {source_.nameOf(whole), source_.typeOf(whole), inBrackets(lists)}, anchor);
      patch_.commit(part);
    }
  }

  [[nodiscard]] std::string bracketsFor(ValueId part, const std::string &offsets) const {
    const std::vector<std::string> sizes = sizesOf(ir_, part);
    return inBrackets(
        {offsets, joined(sizes, ", "), joined(std::vector(sizes.size(), std::string("1")), ", ")});
  }

  [[nodiscard]] std::string insertion(const std::string &name, ValueId part,
                                      const Slice &slice) const {
    return concat(name, " = tensor.insert_slice ", source_.nameOf(part), " into ", slice.whole,
                  slice.brackets, " : ", source_.typeOf(part), " into ", slice.wholeType);
  }

  void rewritePad(OpId op) {
    const ValueId part = ir_.operand(op, 0);
    const ValueId whole = ir_.trace().result(op, 0);
    const std::optional<Chain> chain = chainOf(part, op);
    const std::vector<std::string> lists = bracketsOf(source_, op);
    const ValueId padding = ir_.operand(ir_.lastOp(ir_.entry(op, 0)), 0);
    const OpId maker = ir_.definer(padding);
    const bool isInside = maker == op || ir_.encloses(op, maker);
    if (!chain || lists.empty() || !isStatic(part) || !isStatic(whole) ||
        (isInside && !(ir_.is(maker, FormFlag::Constant) && source_.has(maker))))
      return;
    std::vector<OpId> needed = producersAfterFirstOperand(op);
    needed.push_back(producerOf(ir_, padding));
    const OpId anchor = meet(*chain, needed, op);
    if (!exists(anchor))
      return;
    Patch::Lines lines;
    // Outside the region, its name might be another's.
    const std::string scalar = isInside ? patch_.nameLike(whole, "value") : source_.nameOf(padding);
    if (isInside)
      lines.push_back(concat(scalar, " = ", ir_.trace().opName(maker), source_.printed(maker)));
    const std::string empty = patch_.nameLike(whole, "empty");
    const Slice slice{patch_.nameLike(whole, "padding"), source_.typeOf(whole),
                      bracketsFor(part, lists.front())};
    patch_.makeEmpty(empty, whole, lines);
    lines.push_back(patch_.fill(slice.whole, {padding}, scalar, empty, whole));
    redirect(*chain, slice, anchor, std::move(lines));
    patch_.replace(op, {insertion(source_.nameOf(whole), part, slice)});
    patch_.commit(part);
  }

  void rewriteConcatenation(OpId op) {
    const ValueId whole = ir_.trace().result(op, 0);
    const std::vector<ValueId> parts = valuesUsedIn(ir_, op);
    if (parts.size() < 2 || !isStatic(whole) ||
        !std::ranges::all_of(parts, [&](ValueId part) { return isStatic(part); }))
      return;
    const std::vector<std::string> sizes = sizesOf(ir_, whole);
    const size_t along = std::ranges::mismatch(sizes, sizesOf(ir_, parts[0])).in1 - sizes.begin();
    if (along == sizes.size())
      return;
    Slice slice{patch_.nameLike(whole, "empty"), source_.typeOf(whole)};
    Patch::Lines lines;
    patch_.makeEmpty(slice.whole, whole, lines);
    ValueId subject{};
    std::vector<std::string> offsets(sizes.size(), "0");
    for (const ValueId &part : parts) {
      slice.brackets = bracketsFor(part, joined(offsets, ", "));
      if (const std::optional<Chain> chain = chainOf(part, op); chain && canSink(*chain)) {
        redirect(*chain, slice, op, std::exchange(lines, {}));
        subject = part;
      }
      const std::string name =
          &part == &parts.back() ? source_.nameOf(whole) : patch_.nameLike(whole, "part");
      lines.push_back(insertion(name, part, slice));
      slice.whole = name;
      offsets[along] = concat(std::strtoull(offsets[along].c_str(), nullptr, 10) +
                              std::strtoull(sizesOf(ir_, part)[along].c_str(), nullptr, 10));
    }
    patch_.replace(op, lines);
    if (exists(subject))
      patch_.commit(subject);
  }

  const Source &source_;
  const Snapshot &ir_;
  Patch &patch_;
};

} // namespace

void computeInPlace(const Evidence &evidence) {
  InPlace inPlace(evidence);
  std::set<OpId> seen;
  for (const analysis::Entry &entry : evidence.paid) {
    const OpId origin = evidence.source.inputOp(entry.reason.origin);
    if (entry.copies() && entry.reason.cause == analysis::Cause::OpSemantics && exists(origin) &&
        seen.insert(origin).second)
      inPlace.rewrite(origin);
  }
}

} // namespace irscope::suggest
