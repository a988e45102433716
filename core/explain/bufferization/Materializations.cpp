#include "explain/bufferization/Materializations.h"

namespace irscope::explain {

using namespace analysis;

using FoldOutcome = Materialization::Outcome;

Sentence differenceOf(const Trace &trace, TypeId first, TypeId second) {
  Sentence sentence;
  const auto compare = [&](std::string_view part, StringId TypeRow::*field, std::string_view none) {
    const auto spelled = [&](TypeId type) {
      const StringId text = trace.type(type).*field;
      return exists(text) ? literal(trace.text(text)) : Sentence::Piece{std::string(none)};
    };
    if (trace.type(first).*field != trace.type(second).*field)
      sentence << (sentence.empty() ? "the " : " and the ") << part << " (" << spelled(first)
               << " against " << spelled(second) << ")";
  };
  compare("shape", &TypeRow::shape, "rank 0");
  compare("element type", &TypeRow::element, "none");
  compare("layout", &TypeRow::layout, "identity");
  compare("memory space", &TypeRow::memorySpace, "default");
  return sentence.empty() ? Sentence("nothing") : sentence;
}

Sentence sentenceFor(const Trace &trace, const Materialization &fold) {
  const Namer name(trace);
  Sentence sentence;
  sentence << name(fold.source);
  if (fold.from == fold.to)
    return sentence << " already has the type " << name.type(fold.to) << " that " << name(fold.op)
                    << " asks for, so the pair folds to nothing.";
  sentence << " differs from what " << name(fold.op) << " asks for in "
           << differenceOf(trace, fold.from, fold.to);
  if (fold.outcome == FoldOutcome::Copy)
    return sentence
           << ", and no cast is sure to hold, so the pair becomes an allocation and a copy.";
  return sentence << (fold.outcome == FoldOutcome::Cast
                          ? ", and a cast between the two always holds, so the pair becomes a cast."
                          : ", but an earlier cast can be undone, so the pair folds to nothing.");
}

Sentence explainLeftover(const Snapshot &ir, OpId op) {
  const Trace &trace = ir.trace();
  const Namer name(trace);
  const ValueId operand = ir.operand(op, 0);
  Sentence sentence;
  sentence << name(op) << " stays, because ";
  if (ir.type(operand).kind == TypeKind::Buffer) {
    const std::vector<Sentence::Piece> users = name.all(ir.users(trace.result(op, 0)));
    if (users.empty())
      return sentence << "no pass has erased it, though nothing uses it.";
    return sentence << listed(users) << (users.size() > 1 ? " were" : " was")
                    << " not bufferized and still " << (users.size() > 1 ? "take" : "takes")
                    << " the tensor " << name(trace.result(op, 0)) << ".";
  }
  const OpId definer = ir.definer(operand);
  if (ir.is(definer, FormFlag::Materializes))
    return sentence << "no pass has folded it with " << name(definer) << ".";
  return sentence << (ir.is(definer, FormFlag::Function) ? name.symbol(definer) : name(definer))
                  << ", which gives the tensor " << name(operand) << ", was not bufferized.";
}

} // namespace irscope::explain
