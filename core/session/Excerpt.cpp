#include "session/Excerpt.h"

#include "session/Batches.h"
#include "session/Reader.h"
#include "support/Sorting.h"

#include <set>
#include <unordered_set>

namespace irscope::session {
namespace {

/// Numbers some of a session's ids densely, in their order.
class Renumbering {
public:
  void keep(uint32_t id) { kept_.push_back(id); }
  void close() { sortUnique(kept_); }

  /// The new number of the last id that was kept, up to this one.
  [[nodiscard]] uint32_t upTo(uint32_t id) const {
    return std::ranges::upper_bound(kept_, id) - kept_.begin() - 1;
  }
  /// None for an id that was not kept.
  template <class Id> Id operator()(Id id) const {
    const uint32_t number = upTo(raw(id));
    return Id{kept_[number] == raw(id) ? number : 0};
  }
  [[nodiscard]] uint32_t count() const { return kept_.size() - 1; }

private:
  std::vector<uint32_t> kept_{0};
};

/// Makes a valid batch of the IR in some chunks. It leaves out the rows that are about anything
/// that was made in other chunks.
class Gatherer {
public:
  explicit Gatherer(Batch &into) : into_(into) { ops_.keep(raw(OpId::Root)); }

  void add(RowChunk chunk) {
    uint32_t op = chunk.before.rows[tableId<OpRow>()];
    if (op == 0 && !chunk.rows.ops.empty()) {
      chunk.rows.ops.erase(chunk.rows.ops.begin());
      ++op;
    }
    for (size_t index = 0; index < chunk.rows.ops.size(); ++index)
      ops_.keep(++op);
    for (uint32_t index = 1; index <= chunk.rows.values.size(); ++index)
      values_.keep(chunk.before.rows[tableId<ValueRow>()] + index);
    rows_.take(chunk.rows);
  }

  /// Returns the number that `step` now has.
  StepIndex finish(StepIndex step) {
    forEachTable(
        [&](const auto &table) {
          for (const auto &row : table)
            if constexpr (requires { row.step; })
              steps_.keep(row.step);
        },
        rows_);
    for (const SignatureRow &row : rows_.signatures)
      blocks_.keep(raw(row.block));
    for (Renumbering *each : {&ops_, &values_, &blocks_, &steps_})
      each->close();
    into_.steps.resize(steps_.count());
    addOps();
    addVersions();
    addBlocks();
    return steps_.upTo(step);
  }

private:
  void addOps() {
    into_.ops.emplace_back();
    for (const OpRow &row : rows_.ops) {
      const ValueId first = values_(row.firstResult);
      const bool hasResults = exists(first) && values_.count() - raw(first) + 1 >= row.resultCount;
      into_.ops.push_back(
          {steps_(row.step), first, hasResults ? row.resultCount : 0, row.regionCount});
    }
    for (const ValueRow &row : rows_.values)
      into_.values.push_back({row.stem, row.suffix, row.member, ops_(row.op), blocks_(row.block)});
    for (const PlaceRow &row : rows_.places)
      if (exists(ops_(row.op)))
        into_.places.push_back({steps_(row.step), ops_(row.op), homeOf(row), ops_(row.after)});
  }

  /// A function's block may be in no chunk that was read, and yet it is somewhere.
  [[nodiscard]] BlockId homeOf(const PlaceRow &row) const {
    return exists(blocks_(row.block)) || !exists(row.block) ? blocks_(row.block)
                                                            : BlockId{blocks_.count() + 1};
  }

  void addVersions() {
    std::span<const ReferenceRow> references = rows_.references;
    for (VersionRow row : rows_.versions) {
      const auto own = cut(references, uint64_t{row.operandCount} + row.successorCount);
      row.step = steps_(row.step);
      row.op = ops_(row.op);
      if (!exists(row.op))
        continue;
      into_.versions.push_back(row);
      for (size_t index = 0; index < own.size(); ++index)
        into_.references.push_back({(index < row.operandCount ? values_ : blocks_)(own[index].id)});
    }
    for (const RewiringRow &row : rows_.rewirings)
      into_.rewirings.push_back({steps_(row.step), ops_(row.op), row.operand, values_(row.value)});
  }

  void addBlocks() {
    for (uint32_t block = 1; block <= blocks_.count() + 1; ++block)
      into_.signatures.push_back({0, BlockId{block}});
    for (const SignatureRow &row : rows_.signatures)
      into_.signatures.push_back({steps_(row.step), blocks_(row.block), row.argumentCount});
    for (const ArgumentRow &row : rows_.arguments)
      into_.arguments.push_back({values_(row.value), row.type});
    for (const BlockPlaceRow &row : rows_.blockPlaces)
      if (exists(blocks_(row.block)))
        into_.blockPlaces.push_back(
            {steps_(row.step), blocks_(row.block), ops_(row.op), row.region, blocks_(row.after)});
  }

  static std::span<const ReferenceRow> cut(std::span<const ReferenceRow> &rest, uint64_t count) {
    if (count > rest.size())
      throw FormatError("the session is damaged: operands are missing");
    return std::exchange(rest, rest.subspan(count)).first(count);
  }

  Batch &into_;
  Batch rows_;
  Renumbering ops_;
  Renumbering values_;
  Renumbering blocks_;
  Renumbering steps_;
};

std::set<uint32_t> chunksWith(const Index &index, std::span<const std::string> strings,
                              std::string_view name) {
  std::unordered_set<uint32_t> parts;
  for (const auto &[part, symbol] : index.names)
    if (exists(symbol) && raw(symbol) <= strings.size() && strings[raw(symbol) - 1] == name)
      parts.insert(part);
  std::set<uint32_t> chunks;
  for (const Index::Use &use : index.uses)
    if (parts.contains(use.part))
      chunks.insert(use.chunk);
  return chunks;
}

} // namespace

std::optional<Excerpt> readFunction(const Stripped &session, std::string_view name,
                                    StepIndex step) {
  Excerpt excerpt;
  std::optional<Index> index;
  std::vector<Chunk> chunks;
  for (const Chunk &chunk : chunksOf(session.bytes))
    if (chunk.type == ChunkType::Index)
      index = decodeIndex(chunk.payload());
    else if (chunk.type == ChunkType::Rows || chunk.type == ChunkType::Steps)
      chunks.push_back(chunk);
    else
      readStored(chunk, session.store, excerpt.trace);
  if (!index)
    return std::nullopt;
  const auto decode = [&](uint32_t number) {
    if (number >= chunks.size())
      throw FormatError("the session is damaged: its index names a chunk that it does not hold");
    return RowChunk::decode(chunks[number].payload());
  };

  BatchDecoder definitions;
  for (const uint32_t number : index->definitions)
    definitions.add(decode(number));
  Batch batch = definitions.take();
  Gatherer gatherer(batch);
  for (const uint32_t number : chunksWith(*index, batch.strings, name))
    gatherer.add(decode(number));
  excerpt.step = gatherer.finish(step);
  excerpt.sessionSteps = index->counts.rows[tableId<StepRow>()];
  appendStored(std::move(batch), excerpt.trace);
  return excerpt;
}

} // namespace irscope::session
