#include "session/Index.h"

#include "session/TableCoding.h"
#include "support/Sorting.h"

#include <algorithm>
#include <unordered_set>

namespace irscope::session {

std::string encode(const Index &index) {
  Builder builder;
  const auto counts = createTable<uint32_t>(builder, index.counts.rows);
  const auto definitions = createTable<uint32_t>(builder, index.definitions);
  const auto names = createTable<Index::Name>(builder, index.names);
  const auto uses = createTable<Index::Use>(builder, index.uses);
  return finish(ChunkType::Index, builder,
                wire::CreateIndex(builder, index.counts.strings, counts, definitions, names, uses));
}

Index decodeIndex(std::string_view payload) {
  const auto &root = verified<wire::Index>(payload);
  Index index{{root.string_count()},
              decodeTable<uint32_t>(root.definitions()),
              decodeTable<Index::Name>(root.names()),
              decodeTable<Index::Use>(root.uses())};
  const std::vector<uint32_t> counts = decodeTable<uint32_t>(root.row_counts());
  std::copy_n(counts.begin(), std::min(counts.size(), kTableCount), index.counts.rows.begin());
  return index;
}

uint32_t Indexer::partOf(uint32_t node) {
  while (parents_.size() <= node)
    parents_.push_back(parents_.size());
  while (parents_[node] != node)
    node = parents_[node] = parents_[parents_[node]];
  return node;
}

void Indexer::join(uint32_t first, uint32_t second) {
  // Nodes 0 and 1 stand for no op and no block.
  if (first < 2 || second < 2)
    return;
  const uint32_t one = partOf(first);
  const uint32_t other = partOf(second);
  parents_[std::max(one, other)] = std::min(one, other);
}

void Indexer::follow(const Batch &batch) {
  forms_.insert(forms_.end(), batch.forms.begin(), batch.forms.end());
  isFunction_.resize(isFunction_.size() + batch.ops.size());
  for (const ValueRow &row : batch.values)
    definers_.push_back(nodeOf(row));
  const ReferenceRow *reference = batch.references.data();
  for (const VersionRow &row : batch.versions) {
    if (const FormRow &form = forms_[raw(row.form)]; form.has(FormFlag::Function)) {
      isFunction_[raw(row.op)] = true;
      index_.names.push_back({nodeOf(row.op), form.symbol});
    }
    for (uint32_t index = 0; index < row.operandCount + row.successorCount; ++index, ++reference)
      join(nodeOf(row.op),
           index < row.operandCount ? definers_[reference->id] : nodeOf(BlockId{reference->id}));
  }
  for (const RewiringRow &row : batch.rewirings)
    join(nodeOf(row.op), definers_[raw(row.value)]);
  for (const BlockPlaceRow &row : batch.blockPlaces)
    join(nodeOf(row.block), nodeOf(row.op));
  for (const PlaceRow &row : batch.places)
    if (!isFunction_[raw(row.op)])
      join(nodeOf(row.op), nodeOf(row.block));
    else if (exists(row.block))
      functionPlaces_.emplace_back(row.op, row.block);
}

void Indexer::noteRows(const Batch &rows, OpId firstOp) {
  std::vector<Index::Use> uses;
  const auto note = [&](uint32_t node) {
    if (const uint32_t part = partOf(node); uses.empty() || uses.back().part != part)
      uses.push_back({part, chunks_});
  };
  for (uint32_t index = 0; index < rows.ops.size(); ++index)
    note(nodeOf(OpId{raw(firstOp) + index}));
  for (const ValueRow &row : rows.values)
    note(nodeOf(row));
  const auto noteEach = [&](const auto &table, auto subject) {
    for (const auto &row : table)
      note(nodeOf(row.*subject));
  };
  noteEach(rows.versions, &VersionRow::op);
  noteEach(rows.rewirings, &RewiringRow::op);
  noteEach(rows.places, &PlaceRow::op);
  noteEach(rows.blockPlaces, &BlockPlaceRow::block);
  noteEach(rows.signatures, &SignatureRow::block);
  sortUnique(uses);
  index_.uses.insert(index_.uses.end(), uses.begin(), uses.end());
  ++chunks_;
}

Index Indexer::finish(const RowCounts &counts) {
  const auto partsOfFunctions = [&] {
    std::unordered_set<uint32_t> parts;
    for (Index::Name &name : index_.names)
      parts.insert(name.part = partOf(name.part));
    return parts;
  };
  // A function that stands in another is a part of it.
  std::unordered_set<uint32_t> parts = partsOfFunctions();
  std::erase_if(functionPlaces_,
                [&](const auto &place) { return !parts.contains(partOf(nodeOf(place.second))); });
  for (const auto &[function, block] : functionPlaces_)
    join(nodeOf(function), nodeOf(block));

  parts = partsOfFunctions();
  for (Index::Use &use : index_.uses)
    use.part = partOf(use.part);
  std::erase_if(index_.uses, [&](const Index::Use &use) { return !parts.contains(use.part); });
  sortUnique(index_.names);
  sortUnique(index_.uses);
  index_.counts = counts;
  return index_;
}

} // namespace irscope::session
