#include "trace/Trace.h"

#include "support/Hex.h"
#include "support/Sorting.h"

#include <memory>
#include <utility>

namespace irscope {
namespace {

/// A trace of this many versions, places and steps takes about 300 MB. Compressed, it is read at
/// half the speed.
constexpr size_t kMostPlainRows = 4 << 20;

} // namespace

void Trace::Chains::add(uint32_t key) {
  earlier.add(std::exchange(heads.edit(key), earlier.size() + 1));
}

Trace::Trace() {
  // Row 0 of each table with ids stands for None, so that look-ups need no check.
  rows_.strings.emplace_back();
  rows_.types.emplace_back();
  rows_.forms.emplace_back();
  rows_.passes.emplace_back();
  std::get<PagedTable<OpRow>>(paged_).add({});
  std::get<PagedTable<ValueRow>>(paged_).add({});
  std::get<PagedTable<StepRow>>(paged_).add({});
  firstRegion_.add(0);
}

void Trace::append(Batch batch) {
  // A later release may know more kinds.
  for (StepRow &row : batch.steps)
    row.kind = row.kind > StepKind::Attempt ? StepKind::Pass : row.kind;
  validator_.admit(batch);
  index(batch);
  const uint32_t firstVersion = paged<VersionRow>().size();
  const size_t firstRewiring = rows_.rewirings.size();
  const size_t firstSignature = rows_.signatures.size();
  for (const Weight &weight : std::exchange(batch.weights, {}))
    addWeight(weight.text, [bytes = std::make_shared<std::string>(weight.bytes)](
                               std::string &text) { appendHex(text, *bytes); });
  forEachTable(
      [&]<class Row>(std::vector<Row> &table) {
        if constexpr (kIsPaged<Row>)
          for (const Row &row : std::exchange(table, {}))
            std::get<PagedTable<Row>>(paged_).add(row);
      },
      batch);
  rows_.take(batch);
  indexRewirings(firstRewiring);
  indexMovedArguments(firstSignature);
  const PagedTable<VersionRow> &versions = paged<VersionRow>();
  for (const VersionRow &row : versions.slice(firstVersion, versions.size())) {
    const FormRow &own = form(row.form);
    if (FormId &best = bestForms_.edit(raw(row.op));
        !exists(best) || !own.has(FormFlag::Unverified))
      best = row.form;
    if (exists(own.symbol) && !own.has(FormFlag::Call))
      opsBySymbol_[own.symbol].push_back(row.op);
  }
  if (size_t{paged<VersionRow>().size()} + paged<PlaceRow>().size() + stepCount() > kMostPlainRows)
    pack();
}

void Trace::pack() {
  std::apply([](auto &...table) { (table.pack(), ...); }, paged_);
  opWeave_.pack();
  blockWeave_.pack();
  for (Chains *chains :
       {&versionsByOp_, &referencesByValue_, &rewiringsByValue_, &signaturesByBlock_,
        &replacementsByValue_, &mergesByOp_, &mergesByAlias_, &tripCountsByLoop_}) {
    chains->heads.pack();
    chains->earlier.pack();
  }
  for (PagedTable<uint32_t> *table : {&firstReference_, &referenceOwner_, &firstRegion_})
    table->pack();
  bestForms_.pack();
}

void Trace::indexRewirings(size_t first) {
  for (const RewiringRow &row : std::span(rows_.rewirings).subspan(first)) {
    rewiringsByValue_.add(raw(row.value));
    if (const uint32_t link = versionLink(row.op, row.step - 1))
      rewiringsByVersion_.try_emplace(link, versionRow(link).operandCount).first->second.add(row);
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
    const OpId id{firstRegion_.size()};
    firstRegion_.add(static_cast<uint32_t>(regionOwners_.size()));
    regionOwners_.insert(regionOwners_.end(), row.regionCount, id);
  }
  auto reference = batch.references.begin();
  for (const VersionRow &row : batch.versions) {
    const uint32_t version = firstReference_.size();
    versionsByOp_.add(raw(row.op));
    firstReference_.add(referenceOwner_.size());
    for (uint32_t i = 0; i < row.operandCount + row.successorCount; ++i, ++reference) {
      referencesByValue_.add(i < row.operandCount ? reference->id : 0);
      referenceOwner_.add(version);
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
  for (uint32_t id = opCount() + 1; const OpRow &row : batch.ops) {
    if (const auto found = memcpyByOp_.find(row.original); found != memcpyByOp_.end())
      memcpyByOp_.try_emplace(OpId{id}, size_t{found->second});
    ++id;
  }
  for (const TripCountRow &row : batch.tripCounts)
    tripCountsByLoop_.add(raw(row.loop));
}

IdRange<OpId> Trace::opsBorn(StepIndex first, StepIndex last) const {
  const auto [begin, end] = boundsOf<OpRow>(first, last);
  return {std::max(begin, 1U), std::max(end, 1U)};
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
  while (link && versionRow(link).step > step && versionsByOp_.next(link))
    link = versionsByOp_.next(link);
  return link;
}

const Rewirings *Trace::rewiringsOf(uint32_t versionLink) const {
  const auto found = rewiringsByVersion_.find(versionLink);
  return found == rewiringsByVersion_.end() ? nullptr : &found->second;
}

Version Trace::version(OpId id, StepIndex step) const {
  const uint32_t link = versionLink(id, step);
  if (!link)
    return {};
  const VersionRow row = versionRow(link);
  const uint32_t first = firstReference_[link - 1];
  const Rewirings *rewirings = row.operandCount < kWideOp ? nullptr : rewiringsOf(link);
  StepIndex since = row.step;
  if (rewirings)
    if (const auto after = std::ranges::upper_bound(rewirings->steps(), step);
        after != rewirings->steps().begin())
      since = after[-1];
  return {since,
          id,
          row.form,
          {paged<ReferenceRow>(), first, row.operandCount, rewirings, step},
          {paged<ReferenceRow>(), first + row.operandCount, row.successorCount}};
}

std::vector<StepIndex> Trace::versionSteps(OpId id) const {
  std::vector<StepIndex> steps;
  for (uint32_t link = versionsByOp_.head(raw(id)); link; link = versionsByOp_.next(link)) {
    if (const Rewirings *rewirings = rewiringsOf(link))
      steps.insert(steps.end(), rewirings->steps().rbegin(), rewirings->steps().rend());
    steps.push_back(versionRow(link).step);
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
    const VersionRow row = versionRow(owner + 1);
    visit(row.op, row.step, link - 1 - firstReference_[owner]);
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
  sortUnique(numbers);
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
            : versionRow(versionLink(op, step)).step <= since && now.operand(operand) == id &&
                  std::ranges::find(ops, op) == ops.end())
      ops.push_back(op);
  };
  forEachUse(id, add);
  std::ranges::reverse(ops);
  return ops;
}

std::optional<ReplacementRow> Trace::replacementOf(ValueId id) const {
  const uint32_t link = replacementsByValue_.head(raw(id));
  return link ? std::optional(paged<ReplacementRow>()[link - 1]) : std::nullopt;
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
  const Weave::Slot own = opWeave_[slot];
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
