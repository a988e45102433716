#pragma once

#include "support/Ranges.h"
#include "trace/Batch.h"
#include "trace/Operands.h"
#include "trace/Validation.h"
#include "trace/Weave.h"

#include <algorithm>
#include <functional>
#include <optional>
#include <span>
#include <string_view>
#include <unordered_map>

namespace irscope {

/// An op during a range of steps. The ranges last until the trace grows.
struct Version {
  StepIndex since = 0;
  OpId op{};
  FormId form{};
  Operands operands;
  Operands successors;

  [[nodiscard]] ValueId operand(size_t index) const {
    return ValueId{index < operands.size() ? operands[index].id : 0};
  }
  [[nodiscard]] BlockId successor(size_t index) const {
    return BlockId{index < successors.size() ? successors[index].id : 0};
  }
};

/// A stretch of steps that an op spent at one place in a block. It names that place for as long as
/// the trace lasts.
struct Stay {
  enum class Id : uint32_t { None };

  Id id{};
  OpId op{};
  BlockId block{};
  StepIndex from = 0;
  StepIndex until = 0;
  /// Rises along the block, over the stays of all steps. It lasts until the trace grows.
  uint64_t order = 0;

  [[nodiscard]] bool covers(StepIndex step) const { return from <= step && step < until; }
};

enum class Direction : uint8_t { Backward, Forward };

/// A whole recording. It only grows; use a Snapshot to look at the IR of one step. Readers ask by
/// id or by step and get ranges, so they do not depend on which rows are in memory, or where.
class Trace {
public:
  Trace();

  /// Adds the rows of `batch`. Throws DamagedTrace, and changes nothing, if one refers to
  /// something that does not exist.
  void append(Batch batch);
  /// Appends the hexadecimal digits of a weight to a text.
  using WeightReader = std::function<void(std::string &)>;
  /// `text` may be still to come.
  void addWeight(StringId text, WeightReader read) { weights_[text] = std::move(read); }

  [[nodiscard]] bool hasInput() const { return opCount() > 0; }

  [[nodiscard]] StepIndex stepCount() const { return paged<StepRow>().size() - 1; }
  [[nodiscard]] uint32_t stringCount() const { return countOf(rows_.strings); }
  [[nodiscard]] uint32_t typeCount() const { return countOf(rows_.types); }
  [[nodiscard]] uint32_t opCount() const { return paged<OpRow>().size() - 1; }
  [[nodiscard]] uint32_t valueCount() const { return paged<ValueRow>().size() - 1; }
  [[nodiscard]] uint32_t passCount() const { return countOf(rows_.passes); }

  /// Of a weight, only the first bytes.
  [[nodiscard]] std::string_view text(StringId id) const { return rows_.strings[raw(id)]; }
  /// Appends a string with all of its weight, which is read each time. Throws if the session is
  /// damaged there.
  void appendWhole(StringId id, std::string &whole) const;
  [[nodiscard]] const TypeRow &type(TypeId id) const { return rows_.types[raw(id)]; }
  [[nodiscard]] const FormRow &form(FormId id) const { return rows_.forms[raw(id)]; }
  [[nodiscard]] OpRow op(OpId id) const { return paged<OpRow>()[raw(id)]; }
  [[nodiscard]] ValueRow value(ValueId id) const { return paged<ValueRow>()[raw(id)]; }
  [[nodiscard]] const PassRow &pass(PassId id) const { return rows_.passes[raw(id)]; }
  [[nodiscard]] StepRow step(StepIndex index) const { return paged<StepRow>()[index]; }
  /// The rows of one form: its tokens, results, flows, effects, operand roles or bounds.
  template <class Row> [[nodiscard]] Rows<Row> rowsOf(FormId id) const {
    const std::vector<uint32_t> &starts = std::get<FormIndex<Row>>(formIndices_).starts;
    const std::vector<Row> &table = tableOf<Row>(rows_);
    const auto start = [&](size_t form) {
      return form < starts.size() ? starts[form] : table.size();
    };
    return {table.data() + start(raw(id)), table.data() + start(size_t{raw(id)} + 1)};
  }

  /// The rows of a table that is ordered by step, as in `rows<HoistRow>()`.
  template <class Row> [[nodiscard]] auto rows(StepIndex first = 0, StepIndex last = kNever) const {
    if constexpr (kIsPaged<Row>) {
      const auto [begin, end] = boundsOf<Row>(first, last);
      return paged<Row>().slice(begin, end);
    } else {
      const std::span<const Row> table = tableOf<Row>(rows_);
      const auto begin = std::ranges::lower_bound(table, first, {}, &Row::step);
      const auto end = std::ranges::upper_bound(begin, table.end(), last, {}, &Row::step);
      return Rows<Row>(std::to_address(begin), std::to_address(end));
    }
  }
  template <class Row> [[nodiscard]] auto rowsAt(StepIndex step) const {
    return rows<Row>(step, step);
  }
  /// The ops that were made from step `first` to step `last`, oldest first.
  [[nodiscard]] IdRange<OpId> opsBorn(StepIndex first = 0, StepIndex last = kNever) const;
  [[nodiscard]] IdRange<OpId> opsBornAt(StepIndex step) const { return opsBorn(step, step); }
  [[nodiscard]] IdRange<FormId> forms() const { return {1, countOf(rows_.forms) + 1}; }
  [[nodiscard]] IdRange<PassId> passes() const { return {1, passCount() + 1}; }

  /// The form that says most about an op: its last, unless it did not verify by then.
  [[nodiscard]] FormId bestForm(OpId id) const { return bestForms_.orDefault(raw(id)); }
  [[nodiscard]] std::string_view opName(OpId id) const { return text(form(bestForm(id)).name); }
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
  [[nodiscard]] Rows<ArgumentRow> arguments(BlockId id, StepIndex step) const;
  /// The block that has an argument at `step`. When a block is split, its arguments may go on in a
  /// new one.
  [[nodiscard]] BlockId blockOf(ValueId id, StepIndex step) const;
  /// The ops that use `id` at `step`, each once, oldest use first.
  [[nodiscard]] std::vector<OpId> users(ValueId id, StepIndex step) const;
  /// The numbers of the operands of `op` that are `id` at `step`, rising.
  [[nodiscard]] std::vector<uint32_t> operandNumbers(OpId op, ValueId id, StepIndex step) const;
  /// The row that replaced `id`, if any.
  [[nodiscard]] std::optional<ReplacementRow> replacementOf(ValueId id) const;
  /// The merges that name `op`, and those that name `alias`, oldest first.
  [[nodiscard]] std::vector<MergeRow> mergesOf(OpId op) const;
  [[nodiscard]] std::vector<MergeRow> mergesInto(ValueId alias) const;
  /// The ops other than calls that define or name `symbol` at any step, once for each version.
  [[nodiscard]] Rows<OpId> opsWithSymbol(StringId symbol) const;
  /// The first row of what the analysis held about `function`, or null.
  [[nodiscard]] const BoundaryRow *boundaryOf(OpId function) const;
  /// The last word on a loop's trips by `step`, or null.
  [[nodiscard]] const TripCountRow *tripCountOf(OpId loop, StepIndex step) const;
  /// Null unless bufferization made `op`, or the op that it is a clone of, as a copy.
  [[nodiscard]] const MemcpyRow *memcpyOf(OpId op) const;

  /// Where the op has been, oldest first.
  [[nodiscard]] std::vector<Stay> staysOf(OpId op) const;
  /// The op's last stay that began by `step`, or else its first.
  [[nodiscard]] Stay stayOf(OpId op, StepIndex step) const;
  /// These go along a block, through the stays that cover one of two steps. Past the end, the stay
  /// has no id.
  [[nodiscard]] Stay firstStay(BlockId block, StepIndex early, StepIndex late) const;
  [[nodiscard]] Stay nextStay(Stay::Id stay, Direction direction, StepIndex early,
                              StepIndex late) const;

private:
  friend class Snapshot;

  /// Where the rows of each form begin.
  template <class Row> struct FormIndex {
    std::vector<uint32_t> starts;
  };

  /// Threads the rows of a table into one list for each key, newest first. Links are row + 1.
  struct Chains {
    PagedTable<uint32_t> heads;
    PagedTable<uint32_t> earlier;

    void add(uint32_t key);
    [[nodiscard]] uint32_t head(uint32_t key) const { return heads.orDefault(key); }
    [[nodiscard]] uint32_t next(uint32_t link) const { return earlier[link - 1]; }
  };

  /// The tables that have rows for most steps. The others are in `rows_`.
  using PagedTables = std::tuple<PagedTable<OpRow>, PagedTable<ValueRow>, PagedTable<VersionRow>,
                                 PagedTable<ReferenceRow>, PagedTable<PlaceRow>,
                                 PagedTable<ReplacementRow>, PagedTable<StepRow>>;
  template <class Row>
  static constexpr bool kIsPaged = []<class... Tables>(std::tuple<Tables...> *) {
    return (std::is_same_v<Tables, PagedTable<Row>> || ...);
  }(static_cast<PagedTables *>(nullptr));

  template <class Row> [[nodiscard]] const PagedTable<Row> &paged() const {
    return std::get<PagedTable<Row>>(paged_);
  }
  /// Where the rows from step `first` to step `last` begin and end.
  template <class Row>
  [[nodiscard]] std::pair<uint32_t, uint32_t> boundsOf(StepIndex first, StepIndex last) const {
    const PagedTable<Row> &table = paged<Row>();
    const uint32_t begin = table.partitionPoint([&](const Row &row) { return row.step < first; });
    const uint32_t end = table.partitionPoint([&](const Row &row) { return row.step <= last; });
    return {begin, std::max(begin, end)};
  }
  [[nodiscard]] VersionRow versionRow(uint32_t link) const { return paged<VersionRow>()[link - 1]; }
  void pack();
  template <class Row> static uint32_t countOf(const std::vector<Row> &table) {
    return static_cast<uint32_t>(table.size() - 1);
  }
  void index(const Batch &batch);
  template <class Row> void index(FormIndex<Row> &index, const Batch &batch);
  void indexRewirings(size_t first);
  void indexMovedArguments(size_t firstSignature);
  /// The link of the op's last version by `step`, or else of its first.
  [[nodiscard]] uint32_t versionLink(OpId id, StepIndex step) const;
  [[nodiscard]] const Rewirings *rewiringsOf(uint32_t versionLink) const;
  /// Gives `visit` the op, the first step and the operand of each use that `id` ever had.
  template <class Visit> void forEachUse(ValueId id, Visit visit) const;
  [[nodiscard]] Stay stayIn(Weave::SlotId slot) const;
  /// The list of `blockWeave_` that is a region, or 0.
  [[nodiscard]] uint32_t regionList(OpId id, uint32_t region) const;
  [[nodiscard]] std::vector<MergeRow> merges(const Chains &chains, uint32_t key) const;

  Validator validator_;
  Batch rows_;
  PagedTables paged_;
  Weave opWeave_;    ///< Ops in blocks.
  Weave blockWeave_; ///< Blocks in regions.
  std::tuple<FormIndex<TokenRow>, FormIndex<ResultRow>, FormIndex<FlowRow>, FormIndex<EffectRow>,
             FormIndex<OperandRoleRow>, FormIndex<BoundRow>>
      formIndices_;
  Chains versionsByOp_;
  Chains referencesByValue_;
  Chains rewiringsByValue_;
  Chains signaturesByBlock_;
  Chains replacementsByValue_;
  Chains mergesByOp_;
  Chains mergesByAlias_;
  Chains tripCountsByLoop_;
  PagedTable<uint32_t> firstReference_; ///< By version.
  PagedTable<uint32_t> referenceOwner_; ///< By reference: its version.
  std::vector<uint32_t> firstArgument_; ///< By signature.
  PagedTable<uint32_t> firstRegion_;    ///< By op.
  std::vector<OpId> regionOwners_{OpId::None};
  PagedTable<FormId> bestForms_;
  std::unordered_map<StringId, std::vector<OpId>> opsBySymbol_;
  std::unordered_map<OpId, size_t> boundaryByFunction_;
  std::unordered_map<OpId, size_t> memcpyByOp_;
  std::unordered_map<uint32_t, Rewirings> rewiringsByVersion_;
  std::unordered_map<ValueId, std::vector<SignatureRow>> movedArguments_;
  std::unordered_map<StringId, WeightReader> weights_;
};

} // namespace irscope
