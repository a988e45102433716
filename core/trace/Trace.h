#pragma once

#include "trace/Batch.h"
#include "trace/Weave.h"

#include <algorithm>
#include <span>
#include <stdexcept>
#include <string_view>
#include <unordered_map>

namespace irscope {

/// Thrown for rows that no recorder would have written.
struct DamagedTrace : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// An op during a range of steps. The spans last until the trace grows.
struct Version {
  StepIndex since = 0;
  OpId op{};
  FormId form{};
  std::span<const ReferenceRow> operands;
  std::span<const ReferenceRow> successors;

  [[nodiscard]] ValueId operand(size_t index) const {
    return ValueId{index < operands.size() ? operands[index].id : 0};
  }
  [[nodiscard]] BlockId successor(size_t index) const {
    return BlockId{index < successors.size() ? successors[index].id : 0};
  }
};

/// A whole recording. It only grows; use a Snapshot to look at the IR of one step.
class Trace {
public:
  Trace();

  /// Adds the rows of `batch`. Throws DamagedTrace, and changes nothing, if one refers to
  /// something that does not exist.
  void append(Batch batch);

  [[nodiscard]] bool hasInput() const { return opCount() > 0; }
  /// Made from IR dumps: its steps are text, and no pass was run.
  [[nodiscard]] bool isLog() const {
    return form(version(OpId::Root, 0).form).has(FormFlag::Verbatim);
  }
  [[nodiscard]] StepIndex stepCount() const { return countOf(rows_.steps); }
  [[nodiscard]] uint32_t opCount() const { return countOf(rows_.ops); }
  [[nodiscard]] uint32_t valueCount() const { return countOf(rows_.values); }
  [[nodiscard]] uint32_t passCount() const { return countOf(rows_.passes); }

  [[nodiscard]] std::string_view text(StringId id) const { return rows_.strings[raw(id)]; }
  [[nodiscard]] const TypeRow &type(TypeId id) const { return rows_.types[raw(id)]; }
  [[nodiscard]] const FormRow &form(FormId id) const { return rows_.forms[raw(id)]; }
  [[nodiscard]] const OpRow &op(OpId id) const { return rows_.ops[raw(id)]; }
  [[nodiscard]] const ValueRow &value(ValueId id) const { return rows_.values[raw(id)]; }
  [[nodiscard]] const PassRow &pass(PassId id) const { return rows_.passes[raw(id)]; }
  [[nodiscard]] const StepRow &step(StepIndex index) const { return rows_.steps[index]; }
  [[nodiscard]] std::span<const TokenRow> tokens(FormId id) const;
  [[nodiscard]] std::span<const TraitRow> traits(FormId id) const;

  /// All rows of a table that is ordered by step, as in `all(&Batch::hoists)`.
  template <class Row>
  [[nodiscard]] std::span<const Row> all(std::vector<Row> Batch::*table) const {
    return rows_.*table;
  }
  /// Those of them from step `first` to step `last`.
  template <class Row>
  [[nodiscard]] std::span<const Row> during(std::vector<Row> Batch::*table, StepIndex first,
                                            StepIndex last) const {
    const std::vector<Row> &rows = rows_.*table;
    const auto begin = std::ranges::lower_bound(rows, first, {}, &Row::step);
    return {begin, std::ranges::upper_bound(begin, rows.end(), last, {}, &Row::step)};
  }
  template <class Row>
  [[nodiscard]] std::span<const Row> at(std::vector<Row> Batch::*table, StepIndex step) const {
    return during(table, step, step);
  }

  [[nodiscard]] std::string_view opName(OpId id) const;
  /// With its `%`.
  [[nodiscard]] std::string valueName(ValueId id) const;
  [[nodiscard]] ValueId result(OpId id, uint32_t index) const;
  /// Which of its op's results it is.
  [[nodiscard]] uint32_t resultNumber(ValueId id) const {
    return raw(id) - raw(op(value(id).op).firstResult);
  }
  [[nodiscard]] StepIndex bornAt(OpId id) const { return op(id).step; }
  /// kNever for an op that is still there.
  [[nodiscard]] StepIndex erasedAt(OpId id) const;
  /// The op's last version by `step`, or else its first.
  [[nodiscard]] Version version(OpId id, StepIndex step) const;
  /// The steps that gave the op a new version, oldest first.
  [[nodiscard]] std::vector<StepIndex> versionSteps(OpId id) const;
  [[nodiscard]] std::span<const ArgumentRow> arguments(BlockId id, StepIndex step) const;
  /// The ops that use `id` at `step`, each once, oldest use first.
  [[nodiscard]] std::vector<OpId> users(ValueId id, StepIndex step) const;
  /// The row that replaced `id`, or null.
  [[nodiscard]] const ReplacementRow *replacementOf(ValueId id) const;
  /// The merges that name `op`, and those that name `alias`, oldest first.
  [[nodiscard]] std::vector<MergeRow> mergesOf(OpId op) const;
  [[nodiscard]] std::vector<MergeRow> mergesInto(ValueId alias) const;
  /// The ops other than calls that define or name `symbol` at any step, once for each version.
  [[nodiscard]] std::span<const OpId> opsWithSymbol(StringId symbol) const;
  /// The first row of what the analysis held about `function`, or null.
  [[nodiscard]] const BoundaryRow *boundaryOf(OpId function) const;

  /// Ops in blocks.
  [[nodiscard]] const Weave &opWeave() const { return opWeave_; }
  /// Blocks in regions.
  [[nodiscard]] const Weave &blockWeave() const { return blockWeave_; }
  /// The list of `blockWeave` that is a region, or 0; and the op that a list belongs to.
  [[nodiscard]] uint32_t regionList(OpId id, uint32_t region) const;
  [[nodiscard]] OpId regionOwner(uint32_t list) const { return regionOwners_[list]; }

private:
  /// Threads the rows of a table into one list for each key, newest first. Links are row + 1.
  struct Chains {
    std::vector<uint32_t> heads;
    std::vector<uint32_t> earlier;

    void add(uint32_t key);
    [[nodiscard]] uint32_t head(uint32_t key) const { return key < heads.size() ? heads[key] : 0; }
    [[nodiscard]] uint32_t next(uint32_t link) const { return earlier[link - 1]; }
  };

  template <class Row> static uint32_t countOf(const std::vector<Row> &table) {
    return static_cast<uint32_t>(table.size() - 1);
  }
  void index(const Batch &batch);
  [[nodiscard]] std::vector<MergeRow> merges(const Chains &chains, uint32_t key) const;

  Batch rows_;
  Weave opWeave_;
  Weave blockWeave_;
  Chains versionsByOp_;
  Chains referencesByValue_;
  Chains signaturesByBlock_;
  Chains replacementsByValue_;
  Chains mergesByOp_;
  Chains mergesByAlias_;
  std::vector<uint32_t> firstReference_; ///< By version.
  std::vector<uint32_t> referenceOwner_; ///< By reference: its version.
  std::vector<uint32_t> firstArgument_;  ///< By signature.
  std::vector<uint32_t> firstRegion_{0}; ///< By op.
  std::vector<OpId> regionOwners_{OpId::None};
  std::vector<StringId> opNames_;
  std::unordered_map<StringId, std::vector<OpId>> opsBySymbol_;
  std::unordered_map<OpId, size_t> boundaryByFunction_;
};

} // namespace irscope
