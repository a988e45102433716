#include "logs/Migration.h"

#include "logs/DumpSteps.h"
#include "logs/OpScanner.h"
#include "session/Codec.h"
#include "session/EvaluationCodec.h"
#include "session/Reader.h"
#include "session/Writer.h"
#include "trace/Snapshot.h"

namespace irscope::logs {
namespace {

/// The bit of a form's flags that marked a line of text.
constexpr auto kTextLine = static_cast<FormFlag>(1U << 12);

/// The new trace begins with all of them, so their ids hold in both.
void copyDefinitions(const Trace &old, PlainDefinitions &definitions) {
  for (uint32_t id = 1; id <= old.stringCount(); ++id) {
    std::string text;
    old.appendWhole(StringId{id}, text);
    definitions.addString(std::move(text));
  }
  for (uint32_t id = 1; id <= old.typeCount(); ++id)
    definitions.addType(old.type(TypeId{id}));
  Batch &rows = definitions.rows();
  for (const FormId id : old.forms()) {
    FormRow form = old.form(id);
    form.flags &= ~raw(kTextLine);
    definitions.addForm(form);
    const auto copy = [&]<class... Row>(std::vector<Row> &...tables) {
      (std::ranges::copy(old.rowsOf<Row>(id), std::back_inserter(tables)), ...);
    };
    copy(rows.tokens, rows.results, rows.flows, rows.effects, rows.operandRoles, rows.bounds);
  }
}

/// Makes a tree of a step whose dump MLIR did parse.
class StepReader {
public:
  explicit StepReader(const Snapshot &ir) : ir_(ir), trace_(ir.trace()) {}

  std::unique_ptr<DumpOp> read() {
    std::unique_ptr<DumpOp> root = create(OpId::Root, 0);
    for (const auto &[id, op] : ops_) {
      const Version version = ir_.version(id);
      for (const ReferenceRow &operand : version.operands)
        op->operands.push_back(values_[ValueId{operand.id}]);
      for (const ReferenceRow &successor : version.successors)
        op->successors.push_back(blocks_[BlockId{successor.id}]);
    }
    if (!root->results.empty() || root->regions.size() != 1 || root->regions[0].size() != 1)
      throw session::FormatError("the session is damaged: a dump is not a module");
    return root;
  }

private:
  [[nodiscard]] std::string nameOf(ValueId value) const {
    const std::string name = trace_.valueName(value);
    return name.substr(1, name.find('#') - 1);
  }

  std::unique_ptr<DumpOp> create(OpId id, unsigned depth) {
    const OpRow &row = trace_.op(id);
    const FormRow &form = ir_.form(id);
    const bool refers = form.has(FormFlag::Call) || form.has(FormFlag::GetsGlobal);
    auto op = std::make_unique<DumpOp>(DumpOp{ir_.version(id).form, form, row.line, row.column,
                                              row.location, refers ? StringId::None : form.symbol});
    if (depth > kMaxDepth || !ops_.emplace(id, op.get()).second)
      throw session::FormatError("the session is damaged: an op encloses itself");
    if (const TripCountRow *trips = trace_.tripCountOf(id, ir_.step()))
      op->trips = *trips;
    op->results.reserve(row.resultCount);
    for (uint32_t number = 0; number < row.resultCount; ++number) {
      const ValueId result = trace_.result(id, number);
      const uint32_t member = std::min(trace_.value(result).member, number + 1);
      values_[result] =
          &op->results.emplace_back(DumpValue{nameOf(result), member, {}, op.get(), number});
    }
    op->regions.resize(row.regionCount);
    for (uint32_t region = 0; region < row.regionCount; ++region)
      for (const BlockId blockId : ir_.blocks(id, region)) {
        DumpBlock &block = *(blocks_[blockId] = &op->addBlock(region));
        for (const ArgumentRow &argument : ir_.arguments(blockId))
          values_[argument.value] = &block.addArgument(nameOf(argument.value), argument.type);
        for (const OpId inner : ir_.ops(blockId))
          block.add(create(inner, depth + 1));
      }
    return op;
  }

  const Snapshot &ir_;
  const Trace &trace_;
  std::unordered_map<OpId, DumpOp *> ops_;
  std::unordered_map<ValueId, DumpValue *> values_;
  std::unordered_map<BlockId, DumpBlock *> blocks_;
};

std::vector<LogLine> textLinesOf(const Snapshot &ir) {
  std::vector<LogLine> lines;
  for (const OpId op : ir.ops(ir.entry(OpId::Root, 0)))
    for (const TokenRow &token : ir.facts<TokenRow>(op))
      if (token.kind == TokenKind::Text)
        lines.push_back({ir.trace().text(StringId{token.number}), ir.trace().op(op).line});
  return lines;
}

/// Finds the new ids for old ones, by the lines of the log that their ops came from.
class NewIds {
public:
  explicit NewIds(const Trace &old) : old_(old) {}

  void note(const DumpOp &op) {
    Place &place = byLine_[op.line];
    if (!op.line || exists(place.op))
      return;
    place.op = op.id;
    for (const DumpValue &result : op.results)
      place.values.push_back(result.id);
    op.forEachBlock([&](const DumpBlock &block) {
      for (const DumpValue &argument : block.arguments)
        place.values.push_back(argument.id);
    });
  }

  void update(OpId &op) {
    op = raw(op) <= raw(OpId::Root) || raw(op) > old_.opCount() ? op : byLine_[old_.op(op).line].op;
  }

  void update(ValueId &value) {
    if (!exists(value))
      return;
    const OpId definer = Snapshot(old_, old_.stepCount()).definer(value);
    const std::vector<ValueId> former = Snapshot(old_, old_.bornAt(definer)).definedBy(definer);
    const std::vector<ValueId> &now = byLine_[old_.op(definer).line].values;
    const size_t index = std::ranges::find(former, value) - former.begin();
    value = index < now.size() ? now[index] : ValueId::None;
  }

  void update(Annotations &annotations) {
    for (Note &note : annotations.notes) {
      update(note.op);
      update(note.value);
      update(note.picture.whatIf);
    }
    for (Breakpoint &watch : annotations.breakpoints) {
      if (watch.on == BreakOn::OpChange)
        updateNumber<OpId>(watch.first);
      else if (watch.isWatchpoint())
        updateNumber<ValueId>(watch.first);
      if (watch.on == BreakOn::Alias)
        updateNumber<ValueId>(watch.second);
    }
  }

  void update(std::vector<Fault> &faults) {
    for (Fault &fault : faults) {
      update(fault.op);
      update(fault.other);
    }
  }

  void update(RunResult &run) {
    update(run.faults);
    for (Preview &preview : run.previews)
      update(preview.value);
    std::ranges::sort(run.previews, {}, &Preview::value);
  }

  void update(Evaluation &evaluation) {
    for (RunResult &run : evaluation.runs)
      update(run);
    if (!evaluation.check)
      return;
    update(evaluation.check->faults);
    for (std::optional<RunResult> *run : {&evaluation.check->before, &evaluation.check->after})
      if (*run)
        update(**run);
  }

private:
  struct Place {
    OpId op{};
    std::vector<ValueId> values;
  };

  template <class Id> void updateNumber(uint32_t &number) {
    Id id{number};
    update(id);
    number = raw(id);
  }

  const Trace &old_;
  std::unordered_map<uint32_t, Place> byLine_;
};

} // namespace

std::optional<std::string> withTextDumpsScanned(const session::Stripped &session) {
  const std::optional<session::Chunk> first = session::ChunkScanner().next(session.bytes);
  if (!first || first->type != session::ChunkType::Origin ||
      !session::mayHaveTextDumps(first->payload()))
    return std::nullopt;
  Recording old = session::readSession(session);
  const Trace &trace = old.trace;
  if (std::ranges::none_of(trace.forms(), [&](FormId id) { return trace.form(id).has(kTextLine); }))
    return std::nullopt;

  old.origin.inputKind = InputKind::Log;
  old.origin.input = withoutOtherOutput(old.origin.input);
  std::string bytes;
  session::Writer writer(old.origin, [&](std::string_view more) { bytes += more; });
  PlainDefinitions definitions;
  copyDefinitions(trace, definitions);
  OpScanner scanner(definitions);
  DumpSteps steps(definitions, scanner.scan({}), [&](const Batch &rows) { writer.add(rows); });
  NewIds ids(trace);
  for (StepIndex step = 1; step <= trace.stepCount(); ++step) {
    const Snapshot ir(trace, step);
    std::ranges::copy(trace.rowsAt<ResourceRow>(step),
                      std::back_inserter(definitions.rows().resources));
    for (const DiagnosticRow &row : trace.rowsAt<DiagnosticRow>(step))
      if (row.severity == Severity::Error)
        steps.addDiagnostic(row);
    PassRow pass = trace.pass(trace.step(step).pass);
    pass.anchor = OpId::Root;
    pass.outer = PassId::None;
    steps.add(pass,
              ir.is(OpId::Root, kTextLine) ? scanner.scan(textLinesOf(ir)) : StepReader(ir).read(),
              false);
    steps.root().walk([&](const DumpOp &op) { ids.note(op); });
  }
  writer.finish(old.ending());
  ids.update(old.annotations);
  ids.update(old.evaluation);
  return session::withEvaluation(session::withAnnotations(bytes, old.annotations), old.evaluation);
}

} // namespace irscope::logs
