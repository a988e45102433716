#include "trace/Validation.h"

#include <utility>

namespace irscope {
namespace {

constexpr uint32_t kMaxRegions = 1U << 16;
constexpr uint32_t kMaxIndentation = 64;

void require(bool holds, const char *what) {
  if (!holds)
    throw DamagedTrace(what);
}

} // namespace

class Validator::Check {
public:
  /// Moves `state` on, past `batch`.
  Check(Validator &state, const Batch &batch)
      : ends_(state.ends_), reached_(state.reached_), batch_(batch) {
    ends_.strings += batch.strings.size();
    ends_.types += batch.types.size();
    ends_.forms += batch.forms.size();
    ends_.ops += batch.ops.size();
    ends_.values += batch.values.size();
    ends_.passes += batch.passes.size();
    ends_.steps += batch.steps.size();
    for (const SignatureRow &row : batch.signatures) {
      require(exists(row.block) && raw(row.block) <= ends_.blocks, "a block is out of sequence");
      ends_.blocks += raw(row.block) == ends_.blocks ? 1 : 0;
    }
  }

  void run() {
    uint32_t *reached = reached_.data();
    forEachTable([&](const auto &rows) { checkTable(rows, *reached++); }, batch_);
    checkReferences();
    uint64_t arguments = 0;
    for (const SignatureRow &row : batch_.signatures)
      arguments += row.argumentCount;
    require(arguments == batch_.arguments.size(), "block arguments are missing");
    uint64_t regions = 0;
    for (const OpRow &row : batch_.ops)
      regions += row.regionCount;
    require(regions <= kMaxRegions + 16 * batch_.ops.size(), "there are too many regions");
  }

private:
  [[nodiscard]] bool valid(StringId id) const { return raw(id) < ends_.strings; }
  [[nodiscard]] bool valid(TypeId id) const { return raw(id) < ends_.types; }
  [[nodiscard]] bool valid(FormId id) const { return raw(id) < ends_.forms; }
  [[nodiscard]] bool valid(OpId id) const { return raw(id) < ends_.ops; }
  [[nodiscard]] bool valid(ValueId id) const { return raw(id) < ends_.values; }
  [[nodiscard]] bool valid(PassId id) const { return raw(id) < ends_.passes; }
  [[nodiscard]] bool valid(BlockId id) const { return raw(id) < ends_.blocks; }
  template <class... Ids> void ids(Ids... each) const {
    require((valid(each) && ...), "a row refers to something that does not exist");
  }

  template <class Row> void checkTable(const std::vector<Row> &rows, uint32_t &reached) const {
    for (const Row &row : rows) {
      if constexpr (requires { row.step; })
        require(row.step < ends_.steps && std::exchange(reached, row.step) <= row.step,
                "steps are out of order");
      else if constexpr (requires { row.form; })
        require(valid(row.form) && std::exchange(reached, raw(row.form)) <= raw(row.form),
                "forms are out of order");
      check(row);
    }
  }

  void checkReferences() const {
    size_t next = 0;
    for (const VersionRow &row : batch_.versions) {
      require(uint64_t{row.operandCount} + row.successorCount <= batch_.references.size() - next,
              "operands are missing");
      for (uint32_t i = 0; i < row.operandCount; ++i)
        ids(ValueId{batch_.references[next++].id});
      for (uint32_t i = 0; i < row.successorCount; ++i)
        ids(BlockId{batch_.references[next++].id});
    }
    require(next == batch_.references.size(), "operands are left over");
  }

  void check(const TokenRow &row) const {
    if (row.kind == TokenKind::Text || row.kind == TokenKind::Attribute)
      ids(StringId{row.number});
    else if (row.kind == TokenKind::Type)
      ids(TypeId{row.number});
    else if (row.kind == TokenKind::Newline)
      require(row.number <= kMaxIndentation, "a line is indented too far");
  }
  void check(const OpRow &row) const {
    ids(row.location, row.original);
    require(uint64_t{raw(row.firstResult)} + row.resultCount <= ends_.values,
            "results are missing");
  }
  void check(const PlaceRow &row) const {
    ids(row.op, row.block, row.after);
    require(raw(row.op) > raw(OpId::Root), "the outermost op is moved");
  }
  void check(const BlockPlaceRow &row) const {
    ids(row.block, row.op, row.after);
    require(exists(row.block), "a block is missing");
  }
  void check(const VersionRow &row) const {
    ids(row.op, row.form);
    require(exists(row.op), "an op is missing");
  }
  void check(const RewiringRow &row) const {
    ids(row.op, row.value);
    require(row.step > 0, "the input is rewired");
  }
  void check(const StepRow &row) const {
    ids(row.pass, row.name, row.function, row.subject);
    require(ends_.ops > 1, "a step comes before the input");
  }
  void check(const CopyRow &row) const {
    ids(row.op, row.original);
    require(row.decision <= row.step, "a copy comes before its decision");
  }
  void check(const TypeRow &r) const { ids(r.text, r.shape, r.element, r.layout, r.memorySpace); }
  void check(const FormRow &r) const {
    ids(r.name, r.symbol, r.defaultDialect, r.constant, r.summary);
  }
  void check(const ValueRow &r) const { ids(r.stem, r.op, r.block); }
  void check(const ReferenceRow & /*row*/) const {}
  void check(const SignatureRow &r) const { ids(r.block); }
  void check(const ArgumentRow &r) const { ids(r.value, r.type); }
  void check(const ReplacementRow &r) const { ids(r.from, r.to); }
  void check(const ResourceRow &r) const { ids(r.dialect, r.key, r.value); }
  void check(const PassRow &r) const { ids(r.name, r.text, r.anchor, r.outer); }
  void check(const DecisionRow &r) const {
    ids(r.op, r.value, r.definition, r.write, r.written, r.read, r.readValue, r.region);
  }
  void check(const MergeRow &r) const { ids(r.op, r.alias); }
  void check(const BoundaryRow &r) const { ids(r.function); }
  void check(const HoistRow &r) const { ids(r.pass, r.op, r.from, r.to, r.value); }
  void check(const CrossingRow &r) const { ids(r.crossed); }
  void check(const LoopRow &r) const { ids(r.loop, r.induction, r.bound, r.indexReplacement); }
  void check(const DiagnosticRow &r) const { ids(r.message); }
  void check(const ResultRow &r) const { ids(r.type); }
  void check(const BoundRow &r) const { ids(r.constant); }
  void check(const TripCountRow &r) const { ids(r.loop, r.count); }
  void check(const MemcpyRow &r) const { ids(r.op, r.source, r.target); }
  void check(const OverrideRow &r) const { ids(r.op, r.pattern); }
  void check(const FallbackRow &r) const { ids(r.pass); }
  void check(const AttemptRow &r) const {
    ids(r.pass, r.op, r.pattern, r.other, r.witness, r.value, r.text, r.detail);
  }
  void check(const SupersededRow &r) const { ids(r.op); }
  void check(const ConversionRow &row) const {
    ids(row.pass, row.illegal);
    require(row.start <= row.step, "a conversion ends before it begins");
  }
  void check(const TransformRow &row) const {
    ids(row.op, row.name, row.file, row.message, row.wanted);
    require(row.start < row.step, "a transform ends before it begins");
  }
  void check(const HandleRow &r) const { ids(r.handle, r.op, r.value, r.parameter, r.name); }
  // These hold only numbers, which readers look up with a check.
  void check(const FlowRow & /*row*/) const {}
  void check(const EffectRow & /*row*/) const {}
  void check(const OperandRoleRow & /*row*/) const {}
  void check(const FailedPatternRow &row) const {
    require(row.step > 0, "the input is no pattern");
  }

  Ends &ends_;
  std::array<uint32_t, kTableCount> &reached_;
  const Batch &batch_;
};

void Validator::admit(const Batch &batch) {
  Validator next = *this;
  Check(next, batch).run();
  *this = next;
}

} // namespace irscope
