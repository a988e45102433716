#include "query/findings/Finders.h"

namespace irscope::query {
namespace {

constexpr unsigned kDeepestView = 8;

bool has(const Snapshot &ir, OpId op, TraitKind kind) {
  return std::ranges::count(ir.traits(op), kind, &TraitRow::kind) > 0;
}

ValueId uncast(const Snapshot &ir, ValueId value) {
  for (unsigned depth = 0; depth < kDeepestView; ++depth)
    if (const OpId definer = ir.trace().value(value).op; has(ir, definer, TraitKind::SameAsResult))
      value = ir.operand(definer, 0);
  return value;
}

/// The same value, or the same view of the same value.
bool areSame(const Snapshot &ir, ValueId first, ValueId second, unsigned depth) {
  first = uncast(ir, first);
  second = uncast(ir, second);
  if (first == second)
    return true;
  const Version one = ir.version(ir.trace().value(first).op);
  const Version other = ir.version(ir.trace().value(second).op);
  const bool isPure = has(ir, one.op, TraitKind::ViewAsResult) ||
                      exists(ir.form(one.op).constant) ||
                      ir.trace().opName(one.op) == "affine.apply";
  return isPure && ir.trace().resultNumber(first) == ir.trace().resultNumber(second) &&
         depth < kDeepestView && one.form == other.form && one.op != other.op &&
         std::ranges::equal(
             one.operands, other.operands,
             [&](ReferenceRow a, ReferenceRow b) {
               return areSame(ir, ValueId{a.id}, ValueId{b.id}, depth + 1);
             });
}

} // namespace

void findSelfCopies(Evidence &evidence, std::vector<Finding> &findings) {
  const Snapshot &ir = evidence.last;
  const Namer name(ir.trace());
  for (const OpId copy : opsNamed(ir, {"memref.copy"})) {
    const ValueId source = ir.operand(copy, 0);
    const ValueId target = ir.operand(copy, 1);
    if (!areSame(ir, source, target, 0))
      continue;
    Sentence sentence;
    sentence << name(copy) << " copies " << name(source);
    if (source == target)
      sentence << " onto itself; canonicalize removes that.";
    else
      sentence << " onto " << name(target)
               << ", which is the same memory; cse and then canonicalize remove that.";
    findings.push_back({"self-copy", ir.function(copy), copy, ir.trace().bornAt(copy), sentence});
  }
}

} // namespace irscope::query
