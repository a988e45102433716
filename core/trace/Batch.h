#pragma once

#include "trace/Facts.h"
#include "trace/Reasons.h"
#include "trace/Rows.h"

#include <array>
#include <string>
#include <vector>

namespace irscope {

/// Stands in a string for the bytes of a large constant, which MLIR prints in hexadecimal.
inline constexpr std::string_view kWeightMark = "…";

/// The bytes that one string leaves out. They last only while their batch is being handed over.
struct Weight {
  StringId text{};
  std::string_view bytes;
};

/// A stretch of a recording: the rows that some consecutive steps add to each table.
struct Batch {
  std::vector<std::string> strings;
  std::vector<Weight> weights;
  std::vector<TypeRow> types;
  std::vector<FormRow> forms;
  std::vector<TokenRow> tokens;
  std::vector<ResultRow> results;
  std::vector<OpRow> ops;
  std::vector<ValueRow> values;
  std::vector<VersionRow> versions;
  std::vector<ReferenceRow> references;
  std::vector<PlaceRow> places;
  std::vector<BlockPlaceRow> blockPlaces;
  std::vector<SignatureRow> signatures;
  std::vector<ArgumentRow> arguments;
  std::vector<ReplacementRow> replacements;
  std::vector<ResourceRow> resources;
  std::vector<PassRow> passes;
  std::vector<StepRow> steps;
  std::vector<DecisionRow> decisions;
  std::vector<MergeRow> merges;
  std::vector<CopyRow> copies;
  std::vector<BoundaryRow> boundaries;
  std::vector<HoistRow> hoists;
  std::vector<CrossingRow> crossings;
  std::vector<LoopRow> loops;
  std::vector<DiagnosticRow> diagnostics;
  std::vector<FlowRow> flows;
  std::vector<EffectRow> effects;
  std::vector<OperandRoleRow> operandRoles;
  std::vector<BoundRow> bounds;
  std::vector<TripCountRow> tripCounts;
  std::vector<MemcpyRow> memcpys;
  std::vector<FailedPatternRow> failedPatterns;
  std::vector<FallbackRow> fallbacks;
  std::vector<AttemptRow> attempts;
  std::vector<SupersededRow> superseded;
  std::vector<ConversionRow> conversions;
  std::vector<TransformRow> transforms;
  std::vector<HandleRow> handles;
  std::vector<RewiringRow> rewirings;
  std::vector<OverrideRow> overrides;

  /// Moves the rows of `later` to the end of this batch and leaves it empty.
  void take(Batch &later);
  [[nodiscard]] bool empty() const;
  /// Keeps the room that the rows took.
  void clear();
};

inline constexpr size_t kTableCount = sizeof(Batch) / sizeof(Batch::strings) - 2;

/// How many strings there are, and how many rows of each table.
struct RowCounts {
  uint32_t strings = 0;
  std::array<uint32_t, kTableCount> rows{};
};

/// Calls `visit` with the same table of each batch. A table's place in this order is its id on
/// disk.
template <class Visit, class... Batches> void forEachTable(Visit &&visit, Batches &...batches) {
  visit(batches.types...);
  visit(batches.forms...);
  visit(batches.tokens...);
  visit(batches.results...);
  visit(batches.ops...);
  visit(batches.values...);
  visit(batches.versions...);
  visit(batches.references...);
  visit(batches.places...);
  visit(batches.blockPlaces...);
  visit(batches.signatures...);
  visit(batches.arguments...);
  visit(batches.replacements...);
  visit(batches.resources...);
  visit(batches.passes...);
  visit(batches.steps...);
  visit(batches.decisions...);
  visit(batches.merges...);
  visit(batches.copies...);
  visit(batches.boundaries...);
  visit(batches.hoists...);
  visit(batches.crossings...);
  visit(batches.loops...);
  visit(batches.diagnostics...);
  visit(batches.flows...);
  visit(batches.effects...);
  visit(batches.operandRoles...);
  visit(batches.bounds...);
  visit(batches.tripCounts...);
  visit(batches.memcpys...);
  visit(batches.failedPatterns...);
  visit(batches.fallbacks...);
  visit(batches.attempts...);
  visit(batches.superseded...);
  visit(batches.conversions...);
  visit(batches.transforms...);
  visit(batches.handles...);
  visit(batches.rewirings...);
  visit(batches.overrides...);
}

/// The table of `batch` that has this kind of row.
template <class Row> const std::vector<Row> &tableOf(const Batch &batch) {
  const std::vector<Row> *found = nullptr;
  forEachTable(
      [&]<class Other>(const std::vector<Other> &table) {
        if constexpr (std::is_same_v<Other, Row>)
          found = &table;
      },
      batch);
  return *found;
}

/// The id of the table that has this kind of row.
template <class Row> uint32_t tableId() {
  uint32_t found = 0;
  uint32_t id = 0;
  const Batch none;
  forEachTable(
      [&]<class Other>(const std::vector<Other> & /*table*/) {
        found = std::is_same_v<Other, Row> ? id : found;
        ++id;
      },
      none);
  return found;
}

} // namespace irscope
