#include "views/ir/Essentials.h"

#include "explain/stepping/Headline.h"

namespace irscope::views {

using analysis::Mark;

Essentials::Essentials(const Trace &trace, StepIndex from, StepIndex to,
                       const std::vector<analysis::Row> &rows) {
  const auto add = [&](const std::optional<analysis::Cell> &cell, const Snapshot &ir,
                       std::set<Word> &words) {
    if (!cell || cell->mark == Mark::None || cell->line.part > 0 || exists(cell->line.label))
      return;
    const OpId op = cell->line.op;
    // A cast is all about its types.
    if (ir.is(op, FormFlag::Casts) || ir.is(op, FormFlag::Converts))
      ops_.insert(op);
    if (cell->mark == Mark::Inserted || cell->mark == Mark::Erased)
      for (const TokenRow &token : ir.facts<TokenRow>(op))
        if (token.kind == TokenKind::Type || token.kind == TokenKind::Attribute)
          words.emplace(token.kind == TokenKind::Type ? SpanKind::Type : SpanKind::Attribute,
                        token.number);
  };
  for (const analysis::Row &row : rows) {
    add(row.before, {trace, from}, erased_);
    add(row.after, {trace, to}, inserted_);
  }
  if (to == from + 1)
    addReason(trace, to);
}

void Essentials::addReason(const Trace &trace, StepIndex step) {
  using enum StepKind;
  const StepKind kind = trace.step(step).kind;
  const Snapshot ir(trace, step);
  const DecisionRow *decision = analysis::decisionAt(trace, step);
  if (decision)
    values_ = {decision->value, decision->definition};
  // A conflict between two ops is about their order, and both should fit on the screen.
  if (decision && exists(decision->read) && decision->read != decision->write)
    return;
  for (const analysis::Mention &mention : analysis::mentionsAt(trace, step))
    if (mention.role == analysis::Mention::Role::Subject
            ? kind == Analysis || kind == CopyInsertion || kind == Materialization || kind == Lower
            : mention.role != analysis::Mention::Role::Definition)
      ops_.insert(mention.op);
  if (kind != Materialization && kind != Bufferize)
    return;
  const explain::Sentence reason = explain::headlineOf(trace, step).detail;
  for (const explain::Sentence::Piece &piece : reason.pieces())
    if (const auto *value = std::get_if<ValueId>(&piece.target))
      quoted_.emplace_back(trace.text(ir.type(*values_.insert(*value).first).text));
    else if (piece.isCode && piece.target.index() == 0)
      quoted_.push_back(piece.text);
}

bool Essentials::select(OpId op) { return std::exchange(selected_, op) != op; }

bool Essentials::has(const analysis::Cell &cell, const Span &span) const {
  if (span.kind == SpanKind::Definition || span.kind == SpanKind::Use)
    return values_.contains(ValueId{span.id});
  if (span.kind != SpanKind::Type && span.kind != SpanKind::Attribute)
    return false;
  const Word word{span.kind, span.id};
  return cell.line.op == selected_ || ops_.contains(cell.line.op) ||
         (cell.mark == Mark::Inserted && !erased_.contains(word)) ||
         (cell.mark == Mark::Erased && !inserted_.contains(word)) ||
         std::ranges::any_of(quoted_, [&](const std::string &quote) {
           return span.text.find(quote) != std::string::npos;
         });
}

} // namespace irscope::views
