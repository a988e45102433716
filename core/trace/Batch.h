#pragma once

#include "trace/Facts.h"
#include "trace/Rows.h"

#include <string>
#include <vector>

namespace irscope {

/// A stretch of a recording: the rows that some consecutive steps add to each table.
struct Batch {
  std::vector<std::string> strings;
  std::vector<TypeRow> types;
  std::vector<FormRow> forms;
  std::vector<TokenRow> tokens;
  std::vector<TraitRow> traits;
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

  /// Moves the rows of `later` to the end of this batch and leaves it empty.
  void take(Batch &later);
  [[nodiscard]] bool empty() const;
};

/// Calls `visit` with the same table of each batch. The order is the tables' order on disk.
template <class Visit, class... Batches> void forEachTable(Visit &&visit, Batches &...batches) {
  visit(batches.types...);
  visit(batches.forms...);
  visit(batches.tokens...);
  visit(batches.traits...);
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
}

} // namespace irscope
