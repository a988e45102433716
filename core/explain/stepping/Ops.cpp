#include "explain/stepping/Ops.h"

#include "support/Text.h"

namespace irscope::explain {
namespace {

/// The first that an op has says what kind of op it is.
constexpr auto kOpKinds = std::to_array<std::pair<FormFlag, std::string_view>>({
    {FormFlag::Returns, "ends the function, and returns its operands"},
    {FormFlag::Terminator, "ends its block, and hands its operands on"},
    {FormFlag::Constant, "gives a value that is known when the program is compiled"},
    {FormFlag::Converts, "stands in for a change of type until both sides are converted"},
    {FormFlag::Materializes, "turns a tensor into a buffer, or a buffer into a tensor"},
    {FormFlag::Casts, "gives its operand under another type"},
    {FormFlag::AllocatesTensor, "gives a tensor that will get a buffer of its own"},
    {FormFlag::Asynchronous, "starts work that goes on beside the ops after it"},
    {FormFlag::Awaits, "waits for work that was started before"},
    {FormFlag::Parallel, "runs its body many times, in any order or at once"},
    {FormFlag::Loop, "runs its body in a loop"},
    {FormFlag::Conditional, "runs one of its regions, by a condition"},
    {FormFlag::Subscript, "computes an index from others"},
});

class Describer {
public:
  Describer(const Snapshot &ir, OpId op) : ir_(ir), op_(op), name_(ir.trace()) {}

  Sentence describe() {
    addKind();
    const ValueId source = ir_.operand(op_, OperandRole::CopySource);
    const ValueId target = ir_.operand(op_, OperandRole::CopyTarget);
    addEffect(Effect::Allocate,
              ir_.is(op_, FormFlag::OnStack) ? "allocates on the stack " : "allocates ");
    if (exists(source) && exists(target)) {
      clause("copies ") << name_(source) << " into " << name_(target);
    } else {
      addEffect(Effect::Read, "reads ");
      addEffect(Effect::Write, "writes ");
    }
    addEffect(Effect::Free, "frees ");
    for (const FlowRow &flow : ir_.facts<FlowRow>(op_))
      if (flow.isView() && sentence_.empty() && ir_.isBuffer(ir_.operand(op_, flow.operand)))
        clause(flow.kind == FlowKind::SameAsResult ? "gives the buffer of " : "gives a view of ")
            << name_(ir_.operand(op_, flow.operand)) << ", and moves no data";
    if (sentence_.empty())
      addDataFlow();
    return sentence_ << ".";
  }

private:
  Sentence &clause(std::string_view words) {
    return sentence_ << (sentence_.empty() ? capitalized(std::string(words)) : concat("; ", words));
  }

  void addKind() {
    const auto *kind = std::ranges::find_if(
        kOpKinds, [this](const auto &each) { return ir_.is(op_, each.first); });
    const Sentence::Piece symbol = literal('@' + std::string(ir_.symbol(op_)));
    if (ir_.is(op_, FormFlag::Function))
      clause(exists(ir_.entry(op_, 0)) ? "defines the function " : "declares the function ")
          << symbol;
    else if (ir_.is(op_, FormFlag::Call))
      clause("calls ") << (ir_.symbol(op_).empty() ? Sentence::Piece{"a function"} : symbol);
    else if (ir_.is(op_, FormFlag::Global) || ir_.is(op_, FormFlag::GetsGlobal))
      clause(ir_.is(op_, FormFlag::Global) ? "defines the global " : "gives the buffer of ")
          << symbol;
    else if (!ir_.version(op_).successors.empty())
      clause("jumps to another block");
    else if (kind != kOpKinds.end())
      clause(kind->second);
  }

  void addEffect(Effect effect, std::string_view verb) {
    std::vector<Sentence::Piece> objects;
    for (const EffectRow &row : ir_.facts<EffectRow>(op_)) {
      const Sentence::Piece object =
          row.affected == Affected::Operand  ? name_(ir_.operand(op_, row.number))
          : row.affected == Affected::Result ? name_(ir_.trace().result(op_, row.number))
                                             : Sentence::Piece{"memory"};
      if (row.effect == effect && !std::ranges::count(objects, object.text, &Sentence::Piece::text))
        objects.push_back(object);
    }
    if (!objects.empty())
      clause(verb) << listed(objects);
  }

  void addDataFlow() {
    std::vector<Sentence::Piece> operands;
    std::vector<Sentence::Piece> results;
    for (const ReferenceRow &operand : ir_.version(op_).operands)
      operands.push_back(name_(ValueId{operand.id}));
    results.reserve(ir_.trace().op(op_).resultCount);
    for (uint32_t index = 0; index < ir_.trace().op(op_).resultCount; ++index)
      results.push_back(name_(ir_.trace().result(op_, index)));
    if (!results.empty())
      clause("computes ") << listed(results) << (operands.empty() ? "" : " from ")
                          << listed(operands);
    else if (!operands.empty())
      clause("takes ") << listed(operands);
    if (ir_.trace().op(op_).regionCount)
      clause("holds other ops");
    if (!ir_.is(op_, FormFlag::DeclaresEffects))
      clause("does not tell MLIR what it does to memory");
    else if (!ir_.trace().op(op_).regionCount)
      clause("touches no memory");
  }

  const Snapshot &ir_;
  OpId op_;
  Namer name_;
  Sentence sentence_;
};

} // namespace

Sentence whatItDoes(const Snapshot &ir, OpId op) {
  const FormRow &form = ir.form(op);
  if (!exists(op))
    return {};
  return exists(form.summary) ? Sentence(ir.trace().text(form.summary))
                              : Describer(ir, op).describe();
}

} // namespace irscope::explain
