#include "analysis/findings/LeftoverCasts.h"
#include "explain/findings/Finders.h"
#include "trace/Changes.h"

namespace irscope::explain {
namespace {

using analysis::LeftoverCast;

Sentence typesOf(const Snapshot &ir, const std::vector<ValueId> &values) {
  std::vector<Sentence::Piece> types;
  types.reserve(values.size());
  for (const ValueId value : values)
    types.push_back(Namer(ir.trace()).type(ir.typeId(value)));
  return types.empty() ? Sentence("nothing") : listed(types);
}

Sentence whatKeeps(const Snapshot &ir, const LeftoverCast &cast) {
  using enum LeftoverCast::Cause;
  const Namer name(ir.trace());
  const std::vector<Sentence::Piece> names = name.all(cast.keepers);
  const bool isOne = names.size() == 1;
  const Sentence unconverted = listed(names)
                               << (isOne ? " was" : " were") << " not converted and still ";
  const ValueId value =
      cast.cause == Users ? ir.trace().result(cast.op, 0) : ir.operand(cast.op, 0);
  switch (cast.cause) {
  case Unused:
    return Sentence("no pass has erased it, though nothing uses it");
  case Cancels:
    return Sentence("no pass has reconciled it with ") << listed(names) << ", which is its reverse";
  case FromInput:
    return listed(names) << (isOne ? " takes" : " take") << " its result";
  default:
    return Sentence() << unconverted << (cast.cause == Users ? "take" : "give")
                      << (isOne ? "s " : " ") << name(value) << " as "
                      << name.type(ir.typeId(value));
  }
}

} // namespace

void findLeftoverCasts(const Snapshot &last, std::vector<Finding> &findings) {
  const Trace &trace = last.trace();
  for (const LeftoverCast &cast : analysis::leftoverCastsOf(last)) {
    const OpId op = cast.op;
    std::vector<ValueId> operands;
    for (const ReferenceRow &operand : last.version(op).operands)
      operands.push_back(ValueId{operand.id});
    Sentence sentence;
    sentence << Namer(trace)(op) << ", from " << typesOf(last, operands) << " to "
             << typesOf(last, last.definedBy(op)) << ", ";
    if (cast.madeAt == 0)
      sentence << "is in the input.";
    else
      sentence << "was made by " << passName(trace, cast.madeAt) << " at "
               << Namer::step(cast.madeAt) << ".";
    sentence << " It stays because " << whatKeeps(last, cast) << ".";
    findings.push_back({"leftover-cast", last.function(op), op, cast.madeAt, sentence});
  }
}

} // namespace irscope::explain
