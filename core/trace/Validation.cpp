#include "trace/Validation.h"

#include "trace/Trace.h"

namespace irscope {
namespace {

constexpr uint32_t kMaxRegions = 1U << 16;
constexpr uint32_t kMaxIndentation = 64;

void require(bool holds, const char *what) {
  if (!holds)
    throw DamagedTrace(what);
}

class Validator {
public:
  Validator(const Batch &known, uint32_t blockEnd, const Batch &batch)
      : known_(known), batch_(batch), blockEnd_(blockEnd) {
    for (const SignatureRow &row : batch.signatures) {
      require(exists(row.block) && raw(row.block) <= blockEnd_, "a block is out of sequence");
      blockEnd_ += raw(row.block) == blockEnd_ ? 1 : 0;
    }
  }

  void run() const {
    forEachTable([this](const auto &before, const auto &rows) { checkTable(before, rows); }, known_,
                 batch_);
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
  template <class Row> [[nodiscard]] size_t end(std::vector<Row> Batch::*table) const {
    return (known_.*table).size() + (batch_.*table).size();
  }
  [[nodiscard]] bool valid(StringId id) const { return raw(id) < end(&Batch::strings); }
  [[nodiscard]] bool valid(TypeId id) const { return raw(id) < end(&Batch::types); }
  [[nodiscard]] bool valid(FormId id) const { return raw(id) < end(&Batch::forms); }
  [[nodiscard]] bool valid(OpId id) const { return raw(id) < end(&Batch::ops); }
  [[nodiscard]] bool valid(ValueId id) const { return raw(id) < end(&Batch::values); }
  [[nodiscard]] bool valid(PassId id) const { return raw(id) < end(&Batch::passes); }
  [[nodiscard]] bool valid(BlockId id) const { return raw(id) < blockEnd_; }
  template <class... Ids> void ids(Ids... each) const {
    require((valid(each) && ...), "a row refers to something that does not exist");
  }

  template <class Row>
  void checkTable(const std::vector<Row> &before, const std::vector<Row> &rows) const {
    const Row *previous = before.empty() ? nullptr : &before.back();
    for (const Row &row : rows) {
      if constexpr (requires { row.step; })
        require(row.step < end(&Batch::steps) && (!previous || previous->step <= row.step),
                "steps are out of order");
      else if constexpr (requires { row.form; })
        require(valid(row.form) && (!previous || previous->form <= row.form),
                "forms are out of order");
      check(row);
      previous = &row;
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
    require(uint64_t{raw(row.firstResult)} + row.resultCount <= end(&Batch::values),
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
  void check(const StepRow &row) const {
    ids(row.pass, row.name, row.function, row.subject);
    require(end(&Batch::ops) > 1, "a step comes before the input");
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
    ids(row.op, row.name, row.file, row.message);
    require(row.start < row.step, "a transform ends before it begins");
  }
  void check(const HandleRow &r) const { ids(r.handle, r.op, r.value, r.parameter); }
  // These hold only numbers, which readers look up with a check.
  void check(const FlowRow & /*row*/) const {}
  void check(const EffectRow & /*row*/) const {}
  void check(const OperandRoleRow & /*row*/) const {}
  void check(const FailedPatternRow &row) const {
    require(row.step > 0, "the input is no pattern");
  }

  const Batch &known_;
  const Batch &batch_;
  uint32_t blockEnd_;
};

} // namespace

void validate(const Batch &known, uint32_t blockEnd, const Batch &batch) {
  Validator(known, blockEnd, batch).run();
}

} // namespace irscope
