#pragma once

#include "trace/Trace.h"

#include <functional>

namespace irscope {

/// The IR after one step. It costs nothing to make. Questions about something that is not there
/// at this step are answered for the nearest step at which it was.
class Snapshot {
public:
  Snapshot(const Trace &trace, StepIndex step) : trace_(&trace), step_(step) {}

  [[nodiscard]] const Trace &trace() const { return *trace_; }
  [[nodiscard]] StepIndex step() const { return step_; }

  [[nodiscard]] bool contains(OpId op) const;
  [[nodiscard]] bool contains(ValueId value) const;

  [[nodiscard]] Version version(OpId op) const { return trace_->version(op, step_); }
  [[nodiscard]] const FormRow &form(OpId op) const { return trace_->form(version(op).form); }
  [[nodiscard]] bool is(OpId op, FormFlag flag) const { return form(op).has(flag); }
  /// The op's flows, effects, operand roles or bounds.
  template <class Row> [[nodiscard]] Rows<Row> facts(OpId op) const {
    return trace_->rowsOf<Row>(version(op).form);
  }
  /// The first operand that has `role`, or None.
  [[nodiscard]] ValueId operand(OpId op, OperandRole role) const;
  /// The value that an operand of `op` flows into.
  [[nodiscard]] ValueId targetOf(OpId op, const FlowRow &flow) const;
  [[nodiscard]] std::string_view symbol(OpId op) const { return trace_->text(form(op).symbol); }
  [[nodiscard]] ValueId operand(OpId op, size_t index) const { return version(op).operand(index); }

  [[nodiscard]] BlockId block(OpId op) const;
  [[nodiscard]] OpId owner(BlockId block) const;
  [[nodiscard]] OpId parent(OpId op) const { return owner(block(op)); }
  /// Innermost first, without `op` itself.
  [[nodiscard]] std::vector<OpId> ancestors(OpId op) const;
  [[nodiscard]] bool encloses(OpId outer, OpId inner) const;
  /// `op` itself or the function around it; None outside functions.
  [[nodiscard]] OpId function(OpId op) const;
  /// The function that a call names, or None.
  [[nodiscard]] OpId callee(OpId call) const;
  /// Whether `first` stands above `second` in the text.
  [[nodiscard]] bool precedes(OpId first, OpId second) const;

  [[nodiscard]] std::vector<OpId> ops(BlockId block, size_t most = SIZE_MAX) const;
  [[nodiscard]] OpId lastOp(BlockId block) const;
  [[nodiscard]] std::vector<BlockId> blocks(OpId op, uint32_t region) const;
  /// The blocks of all regions.
  [[nodiscard]] std::vector<BlockId> blocks(OpId op) const;
  [[nodiscard]] BlockId entry(OpId op, uint32_t region) const;
  [[nodiscard]] Rows<ArgumentRow> arguments(BlockId block) const {
    return trace_->arguments(block, step_);
  }
  [[nodiscard]] ValueId argument(BlockId block, uint32_t index) const;

  /// None for a result.
  [[nodiscard]] BlockId blockOf(ValueId value) const { return trace_->blockOf(value, step_); }
  /// The op that has `value` as a result or as an argument of one of its blocks.
  [[nodiscard]] OpId definer(ValueId value) const;
  [[nodiscard]] TypeId typeId(ValueId value) const;
  [[nodiscard]] const TypeRow &type(ValueId value) const { return trace_->type(typeId(value)); }
  [[nodiscard]] bool isShaped(ValueId value) const { return type(value).kind != TypeKind::Other; }
  [[nodiscard]] std::vector<OpId> users(ValueId value) const { return trace_->users(value, step_); }
  [[nodiscard]] bool isBuffer(ValueId value) const { return type(value).kind == TypeKind::Buffer; }
  [[nodiscard]] bool takesShaped(OpId op) const;
  /// The op's results, then the arguments of its blocks.
  [[nodiscard]] std::vector<ValueId> definedBy(OpId op) const;

  /// Visits `root` and all that it encloses, in the order of the text. `visit` returns whether to
  /// go into the op's regions.
  void walk(OpId root, const std::function<bool(OpId)> &visit) const;
  /// The functions, in the order of the text.
  [[nodiscard]] std::vector<OpId> functions() const;

private:
  void walk(OpId op, const std::function<bool(OpId)> &visit, unsigned depth) const;

  const Trace *trace_;
  StepIndex step_;
};

} // namespace irscope
