#include "trace/Trace.h"

#include "trace/Validation.h"

namespace irscope {
namespace {

template <class Row> std::span<const Row> rowsOfForm(const std::vector<Row> &rows, FormId form) {
  return std::ranges::equal_range(rows, form, {}, &Row::form);
}

} // namespace

void Trace::Chains::add(uint32_t key) {
  if (key >= heads.size())
    heads.resize(key + 1);
  earlier.push_back(heads[key]);
  heads[key] = static_cast<uint32_t>(earlier.size());
}

Trace::Trace() {
  // Row 0 of each table with ids stands for None, so that look-ups need no check.
  rows_.strings.emplace_back();
  rows_.types.emplace_back();
  rows_.forms.emplace_back();
  rows_.ops.emplace_back();
  rows_.values.emplace_back();
  rows_.passes.emplace_back();
  rows_.steps.emplace_back();
  opNames_.emplace_back();
}

void Trace::append(Batch batch) {
  // A later release may know more kinds.
  for (StepRow &row : batch.steps)
    row.kind = row.kind > StepKind::Lower ? StepKind::Pass : row.kind;
  validate(rows_, static_cast<uint32_t>(std::max<size_t>(signaturesByBlock_.heads.size(), 1)),
           batch);
  index(batch);
  const size_t firstVersion = rows_.versions.size();
  rows_.take(batch);
  opNames_.resize(rows_.ops.size());
  for (const VersionRow &row : std::span(rows_.versions).subspan(firstVersion)) {
    const FormRow &own = form(row.form);
    opNames_[raw(row.op)] = own.name;
    if (exists(own.symbol) && !own.has(FormFlag::Call))
      opsBySymbol_[own.symbol].push_back(row.op);
  }
}

void Trace::index(const Batch &batch) {
  for (const OpRow &row : batch.ops) {
    const OpId id{static_cast<uint32_t>(firstRegion_.size())};
    firstRegion_.push_back(static_cast<uint32_t>(regionOwners_.size()));
    regionOwners_.insert(regionOwners_.end(), row.regionCount, id);
  }
  auto reference = batch.references.begin();
  for (const VersionRow &row : batch.versions) {
    const auto version = static_cast<uint32_t>(firstReference_.size());
    versionsByOp_.add(raw(row.op));
    firstReference_.push_back(static_cast<uint32_t>(referenceOwner_.size()));
    for (uint32_t i = 0; i < row.operandCount + row.successorCount; ++i, ++reference) {
      referencesByValue_.add(i < row.operandCount ? reference->id : 0);
      referenceOwner_.push_back(version);
    }
  }
  auto argument = static_cast<uint32_t>(rows_.arguments.size());
  for (const SignatureRow &row : batch.signatures) {
    signaturesByBlock_.add(raw(row.block));
    firstArgument_.push_back(argument);
    argument += row.argumentCount;
  }
  for (const PlaceRow &row : batch.places)
    opWeave_.place(row.step, raw(row.op), raw(row.block), raw(row.after));
  for (const BlockPlaceRow &row : batch.blockPlaces)
    blockWeave_.place(row.step, raw(row.block), regionList(row.op, row.region), raw(row.after));
  for (const ReplacementRow &row : batch.replacements)
    replacementsByValue_.add(raw(row.from));
  for (const MergeRow &row : batch.merges) {
    mergesByOp_.add(raw(row.op));
    mergesByAlias_.add(raw(row.alias));
  }
  for (size_t index = rows_.boundaries.size(); const BoundaryRow &row : batch.boundaries)
    boundaryByFunction_.try_emplace(row.function, index++);
}

std::span<const TokenRow> Trace::tokens(FormId id) const { return rowsOfForm(rows_.tokens, id); }
std::span<const TraitRow> Trace::traits(FormId id) const { return rowsOfForm(rows_.traits, id); }

std::string_view Trace::opName(OpId id) const { return text(opNames_[raw(id)]); }

std::string Trace::valueName(ValueId id) const {
  const ValueRow &row = value(id);
  std::string name = "%";
  name += exists(id) ? text(row.stem) : "null";
  if (row.suffix)
    name += '_' + std::to_string(row.suffix - 1);
  if (row.member)
    name += '#' + std::to_string(row.member - 1);
  return name;
}

ValueId Trace::result(OpId id, uint32_t index) const {
  return index < op(id).resultCount ? ValueId{raw(op(id).firstResult) + index} : ValueId::None;
}

StepIndex Trace::erasedAt(OpId id) const {
  return id == OpId::Root ? kNever : opWeave_[opWeave_.latest(raw(id))].until;
}

Version Trace::version(OpId id, StepIndex step) const {
  uint32_t link = versionsByOp_.head(raw(id));
  if (!link)
    return {};
  while (rows_.versions[link - 1].step > step && versionsByOp_.next(link))
    link = versionsByOp_.next(link);
  const VersionRow &row = rows_.versions[link - 1];
  const auto references = std::span(rows_.references).subspan(firstReference_[link - 1]);
  return {row.step, id, row.form, references.first(row.operandCount),
          references.subspan(row.operandCount, row.successorCount)};
}

std::vector<StepIndex> Trace::versionSteps(OpId id) const {
  std::vector<StepIndex> steps;
  for (uint32_t link = versionsByOp_.head(raw(id)); link; link = versionsByOp_.next(link))
    steps.push_back(rows_.versions[link - 1].step);
  std::ranges::reverse(steps);
  return steps;
}

std::span<const ArgumentRow> Trace::arguments(BlockId id, StepIndex step) const {
  uint32_t link = signaturesByBlock_.head(raw(id));
  if (!link)
    return {};
  while (rows_.signatures[link - 1].step > step && signaturesByBlock_.next(link))
    link = signaturesByBlock_.next(link);
  return std::span(rows_.arguments)
      .subspan(firstArgument_[link - 1], rows_.signatures[link - 1].argumentCount);
}

std::vector<OpId> Trace::users(ValueId id, StepIndex step) const {
  std::vector<OpId> ops;
  if (!exists(id))
    return ops;
  for (uint32_t link = referencesByValue_.head(raw(id)); link;
       link = referencesByValue_.next(link)) {
    const VersionRow &row = rows_.versions[referenceOwner_[link - 1]];
    if (row.step <= step && step < erasedAt(row.op) && (ops.empty() || ops.back() != row.op) &&
        version(row.op, step).since == row.step)
      ops.push_back(row.op);
  }
  std::ranges::reverse(ops);
  return ops;
}

const ReplacementRow *Trace::replacementOf(ValueId id) const {
  const uint32_t link = replacementsByValue_.head(raw(id));
  return link ? &rows_.replacements[link - 1] : nullptr;
}

std::vector<MergeRow> Trace::merges(const Chains &chains, uint32_t key) const {
  std::vector<MergeRow> rows;
  for (uint32_t link = chains.head(key); link; link = chains.next(link))
    rows.push_back(rows_.merges[link - 1]);
  std::ranges::reverse(rows);
  return rows;
}

std::vector<MergeRow> Trace::mergesOf(OpId op) const { return merges(mergesByOp_, raw(op)); }

std::vector<MergeRow> Trace::mergesInto(ValueId alias) const {
  return merges(mergesByAlias_, raw(alias));
}

std::span<const OpId> Trace::opsWithSymbol(StringId symbol) const {
  const auto found = opsBySymbol_.find(symbol);
  return found == opsBySymbol_.end() ? std::span<const OpId>() : found->second;
}

const BoundaryRow *Trace::boundaryOf(OpId function) const {
  const auto found = boundaryByFunction_.find(function);
  return found == boundaryByFunction_.end() ? nullptr : &rows_.boundaries[found->second];
}

uint32_t Trace::regionList(OpId id, uint32_t region) const {
  if (!exists(id))
    return 0;
  const uint64_t list = uint64_t{firstRegion_[raw(id)]} + region;
  return list < regionOwners_.size() && regionOwners_[list] == id ? static_cast<uint32_t>(list) : 0;
}

} // namespace irscope
