#include "trace/Trace.h"

#include "support/Hex.h"

#include <memory>
#include <utility>

namespace irscope {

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
}

void Trace::append(Batch batch) {
  // A later release may know more kinds.
  for (StepRow &row : batch.steps)
    row.kind = row.kind > StepKind::Attempt ? StepKind::Pass : row.kind;
  validator_.admit(batch);
  index(batch);
  const size_t firstVersion = rows_.versions.size();
  const size_t firstRewiring = rows_.rewirings.size();
  const size_t firstSignature = rows_.signatures.size();
  for (const Weight &weight : std::exchange(batch.weights, {}))
    addWeight(weight.text, [bytes = std::make_shared<std::string>(weight.bytes)](
                               std::string &text) { appendHex(text, *bytes); });
  rows_.take(batch);
  indexRewirings(firstRewiring);
  indexMovedArguments(firstSignature);
  bestForms_.resize(rows_.ops.size());
  for (const VersionRow &row : std::span(rows_.versions).subspan(firstVersion)) {
    const FormRow &own = form(row.form);
    if (FormId &best = bestForms_[raw(row.op)]; !exists(best) || !own.has(FormFlag::Unverified))
      best = row.form;
    if (exists(own.symbol) && !own.has(FormFlag::Call))
      opsBySymbol_[own.symbol].push_back(row.op);
  }
}

void Trace::reserve(const RowCounts &counts) {
  const uint32_t *count = counts.rows.data();
  rows_.strings.reserve(size_t{counts.strings} + 1);
  forEachTable([&](auto &table) { table.reserve(size_t{*count++} + 1); }, rows_);
  const size_t ops = rows_.ops.capacity();
  const size_t versions = rows_.versions.capacity();
  const size_t references = rows_.references.capacity();
  opWeave_.reserve(ops, rows_.places.capacity());
  versionsByOp_.heads.reserve(ops);
  versionsByOp_.earlier.reserve(versions);
  referencesByValue_.heads.reserve(rows_.values.capacity());
  referencesByValue_.earlier.reserve(references);
  firstReference_.reserve(versions);
  referenceOwner_.reserve(references);
  firstRegion_.reserve(ops);
  bestForms_.reserve(ops);
}

void Trace::indexRewirings(size_t first) {
  for (const RewiringRow &row : std::span(rows_.rewirings).subspan(first)) {
    rewiringsByValue_.add(raw(row.value));
    if (const uint32_t link = versionLink(row.op, row.step - 1))
      rewiringsByVersion_.try_emplace(link, rows_.versions[link - 1].operandCount)
          .first->second.add(row);
  }
}

void Trace::indexMovedArguments(size_t firstSignature) {
  for (size_t index = firstSignature; index < rows_.signatures.size(); ++index) {
    const SignatureRow &row = rows_.signatures[index];
    for (const ArgumentRow &argument :
         std::span(rows_.arguments).subspan(firstArgument_[index], row.argumentCount))
      if (blockOf(argument.value, row.step) != row.block)
        movedArguments_[argument.value].push_back(row);
  }
}

template <class Row> void Trace::index(FormIndex<Row> &index, const Batch &batch) {
  auto position = static_cast<uint32_t>(tableOf<Row>(rows_).size());
  for (const Row &row : tableOf<Row>(batch))
    index.starts.resize(raw(row.form) + 1, position++);
}

void Trace::index(const Batch &batch) {
  std::apply([&](auto &...each) { (index(each, batch), ...); }, formIndices_);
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
  for (size_t index = rows_.memcpys.size(); const MemcpyRow &row : batch.memcpys)
    memcpyByOp_.try_emplace(row.op, index++);
  for (auto id = static_cast<uint32_t>(rows_.ops.size()); const OpRow &row : batch.ops) {
    if (const auto found = memcpyByOp_.find(row.original); found != memcpyByOp_.end())
      memcpyByOp_.try_emplace(OpId{id}, size_t{found->second});
    ++id;
  }
  for (const TripCountRow &row : batch.tripCounts)
    tripCountsByLoop_.add(raw(row.loop));
}

IdRange<OpId> Trace::opsBorn(StepIndex first, StepIndex last) const {
  const Rows<OpRow> born = rows<OpRow>(first, last);
  const auto idAt = [this](const OpRow *row) {
    return std::max<uint32_t>(row - rows_.ops.data(), 1);
  };
  return {idAt(born.begin()), idAt(born.end())};
}

void Trace::appendWhole(StringId id, std::string &whole) const {
  const std::string_view shown = text(id);
  const auto weight = weights_.find(id);
  const size_t mark = weight == weights_.end() ? std::string::npos : shown.find(kWeightMark);
  whole += shown.substr(0, mark);
  if (mark != std::string::npos) {
    weight->second(whole);
    whole += shown.substr(mark + kWeightMark.size());
  }
}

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

uint32_t Trace::versionLink(OpId id, StepIndex step) const {
  uint32_t link = versionsByOp_.head(raw(id));
  while (link && rows_.versions[link - 1].step > step && versionsByOp_.next(link))
    link = versionsByOp_.next(link);
  return link;
}

const Rewirings *Trace::rewiringsOf(uint32_t versionLink) const {
  if (rows_.versions[versionLink - 1].operandCount < kWideOp)
    return nullptr;
  const auto found = rewiringsByVersion_.find(versionLink);
  return found == rewiringsByVersion_.end() ? nullptr : &found->second;
}

Version Trace::version(OpId id, StepIndex step) const {
  const uint32_t link = versionLink(id, step);
  if (!link)
    return {};
  const VersionRow &row = rows_.versions[link - 1];
  const ReferenceRow *operands = rows_.references.data() + firstReference_[link - 1];
  const ReferenceRow *successors = operands + row.operandCount;
  const Rewirings *rewirings = rewiringsOf(link);
  StepIndex since = row.step;
  if (rewirings)
    if (const auto after = std::ranges::upper_bound(rewirings->steps(), step);
        after != rewirings->steps().begin())
      since = after[-1];
  return {since,
          id,
          row.form,
          {{operands, successors}, rewirings, step},
          {successors, successors + row.successorCount}};
}

std::vector<StepIndex> Trace::versionSteps(OpId id) const {
  std::vector<StepIndex> steps;
  for (uint32_t link = versionsByOp_.head(raw(id)); link; link = versionsByOp_.next(link)) {
    if (const Rewirings *rewirings = rewiringsOf(link))
      steps.insert(steps.end(), rewirings->steps().rbegin(), rewirings->steps().rend());
    steps.push_back(rows_.versions[link - 1].step);
  }
  std::ranges::reverse(steps);
  return steps;
}

Rows<ArgumentRow> Trace::arguments(BlockId id, StepIndex step) const {
  uint32_t link = signaturesByBlock_.head(raw(id));
  if (!link)
    return {};
  while (rows_.signatures[link - 1].step > step && signaturesByBlock_.next(link))
    link = signaturesByBlock_.next(link);
  const ArgumentRow *first = rows_.arguments.data() + firstArgument_[link - 1];
  return {first, first + rows_.signatures[link - 1].argumentCount};
}

BlockId Trace::blockOf(ValueId id, StepIndex step) const {
  const auto moves = movedArguments_.find(id);
  if (moves == movedArguments_.end())
    return value(id).block;
  const auto after = std::ranges::upper_bound(moves->second, step, {}, &SignatureRow::step);
  return after == moves->second.begin() ? value(id).block : after[-1].block;
}

template <class Visit> void Trace::forEachUse(ValueId id, Visit visit) const {
  for (uint32_t link = rewiringsByValue_.head(raw(id)); link; link = rewiringsByValue_.next(link)) {
    const RewiringRow &row = rows_.rewirings[link - 1];
    visit(row.op, row.step, row.operand);
  }
  for (uint32_t link = referencesByValue_.head(raw(id)); link;
       link = referencesByValue_.next(link)) {
    const uint32_t owner = referenceOwner_[link - 1];
    visit(rows_.versions[owner].op, rows_.versions[owner].step, link - 1 - firstReference_[owner]);
  }
}

std::vector<uint32_t> Trace::operandNumbers(OpId op, ValueId id, StepIndex step) const {
  const Version now = version(op, step);
  std::vector<uint32_t> numbers;
  if (now.operands.size() < kWideOp) {
    for (uint32_t index = 0; index < now.operands.size(); ++index)
      if (now.operand(index) == id)
        numbers.push_back(index);
    return numbers;
  }
  forEachUse(id, [&](OpId user, StepIndex /*since*/, uint32_t operand) {
    if (user == op && now.operand(operand) == id)
      numbers.push_back(operand);
  });
  std::ranges::sort(numbers);
  numbers.erase(std::ranges::unique(numbers).begin(), numbers.end());
  return numbers;
}

std::vector<OpId> Trace::users(ValueId id, StepIndex step) const {
  std::vector<OpId> ops;
  if (!exists(id))
    return ops;
  const auto add = [&](OpId op, StepIndex since, size_t operand) {
    if (since > step || step >= erasedAt(op) || (!ops.empty() && ops.back() == op))
      return;
    const Version now = version(op, step);
    if (now.operands.size() < kWideOp
            ? now.since == since
            : rows_.versions[versionLink(op, step) - 1].step <= since &&
                  now.operand(operand) == id && std::ranges::find(ops, op) == ops.end())
      ops.push_back(op);
  };
  forEachUse(id, add);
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

Rows<OpId> Trace::opsWithSymbol(StringId symbol) const {
  const auto found = opsBySymbol_.find(symbol);
  return found == opsBySymbol_.end() ? Rows<OpId>() : Rows<OpId>(found->second);
}

const BoundaryRow *Trace::boundaryOf(OpId function) const {
  const auto found = boundaryByFunction_.find(function);
  return found == boundaryByFunction_.end() ? nullptr : &rows_.boundaries[found->second];
}

const TripCountRow *Trace::tripCountOf(OpId loop, StepIndex step) const {
  uint32_t link = tripCountsByLoop_.head(raw(loop));
  while (link && rows_.tripCounts[link - 1].step > step)
    link = tripCountsByLoop_.next(link);
  return link ? &rows_.tripCounts[link - 1] : nullptr;
}

const MemcpyRow *Trace::memcpyOf(OpId op) const {
  const auto found = memcpyByOp_.find(op);
  return found == memcpyByOp_.end() ? nullptr : &rows_.memcpys[found->second];
}

Stay Trace::stayIn(Weave::SlotId slot) const {
  const Weave::Slot &own = opWeave_[slot];
  return {Stay::Id{slot}, OpId{own.item}, BlockId{own.list}, own.from, own.until, own.order};
}

std::vector<Stay> Trace::staysOf(OpId op) const {
  std::vector<Stay> stays;
  for (Weave::SlotId slot = opWeave_.latest(raw(op)); slot; slot = opWeave_[slot].earlier)
    stays.push_back(stayIn(slot));
  std::ranges::reverse(stays);
  return stays;
}

Stay Trace::stayOf(OpId op, StepIndex step) const {
  return stayIn(opWeave_.nearest(raw(op), step));
}

Stay Trace::firstStay(BlockId block, StepIndex early, StepIndex late) const {
  return stayIn(opWeave_.present(opWeave_.first(raw(block)), &Weave::Slot::next, early, late));
}

Stay Trace::nextStay(Stay::Id stay, Direction direction, StepIndex early, StepIndex late) const {
  const auto link = direction == Direction::Forward ? &Weave::Slot::next : &Weave::Slot::previous;
  return stayIn(opWeave_.present(opWeave_[raw(stay)].*link, link, early, late));
}

uint32_t Trace::regionList(OpId id, uint32_t region) const {
  if (!exists(id))
    return 0;
  const uint64_t list = uint64_t{firstRegion_[raw(id)]} + region;
  return list < regionOwners_.size() && regionOwners_[list] == id ? static_cast<uint32_t>(list) : 0;
}

} // namespace irscope
