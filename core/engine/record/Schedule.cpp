#include "record/Schedule.h"

#include "input/Scanner.h"
#include "support/Text.h"

#include <mlir/Dialect/Transform/Interfaces/MatchInterfaces.h>

namespace irscope::record {
namespace {

using namespace mlir;
using transform::TransformState;

constexpr size_t kMostPayload = 64;
constexpr std::array<StringRef, 2> kSearches = {"transform.collect_matching",
                                                "transform.foreach_match"};

// The state's own getters are undefined for a handle that has been consumed, and a faulty schedule
// uses such handles. An explicit instantiation may name a private member.
auto &mappingsOf(TransformState &state);
template <auto member> struct Mappings {
  friend auto &mappingsOf(TransformState &state) { return state.*member; }
};
template struct Mappings<&TransformState::mappings>;

SmallVector<transform::MappedValue> payloadOf(TransformState &state, Value handle) {
  SmallVector<transform::MappedValue> payload;
  auto &mappings = mappingsOf(state);
  if (auto *const found = mappings.find(handle.getParentRegion()); found != mappings.end()) {
    for (Operation *op : found->second->direct.lookup(handle))
      if (op)
        payload.emplace_back(op);
    llvm::append_range(payload, found->second->values.lookup(handle));
    llvm::append_range(payload, found->second->params.lookup(handle));
  }
  return payload;
}

/// MLIR's parser keeps no names, but says where the op or the argument stands.
std::string nameInFile(Value handle) {
  const auto place = handle.getLoc()->findInstanceOf<FileLineColLoc>();
  const auto *file = llvm::find_if(knownSchedules(), [&](const ScheduleFile &each) {
    return place && each.path == place.getFilename().getValue();
  });
  if (file == knownSchedules().end() || place.getLine() == 0 || place.getColumn() == 0)
    return {};
  StringRef line = file->text;
  for (unsigned number = 1; number < place.getLine(); ++number)
    line = line.split('\n').second;
  const size_t column = std::min<size_t>(place.getColumn() - 1, line.size());
  const auto result = dyn_cast<OpResult>(handle);
  if (!result)
    return line.substr(column).starts_with('%')
               ? line.slice(column, input::endOfName(line, column + 1)).str()
               : "";
  unsigned index = result.getResultNumber();
  for (const StringRef item : llvm::split(line.take_front(column).split('=').first, ',')) {
    const auto [name, digits] = item.trim().split(':');
    unsigned count = 1;
    digits.getAsInteger(10, count);
    if (index < count)
      return !name.starts_with('%') ? "" : count > 1 ? concat(name, '#', index) : name.str();
    index -= count;
  }
  return {};
}

std::string opsWantedBy(Operation *transform) {
  const auto names = transform->getAttrOfType<ArrayAttr>("ops");
  return names && llvm::all_of(names, llvm::IsaPred<StringAttr>)
             ? llvm::join(names.getAsValueRange<StringAttr>(), " ")
             : "";
}

} // namespace

ArrayRef<ScheduleFile> &knownSchedules() {
  static ArrayRef<ScheduleFile> files;
  return files;
}

void Schedule::claimSteps(StepIndex last) {
  for (StepIndex step = claimed_ + 1; step <= last && !running_.empty(); ++step)
    stepper_.rows().transforms.emplace_back(running_.back()).step = step;
  claimed_ = last;
}

StringRef Schedule::current() const {
  return running_.empty() ? "" : stepper_.tables().text(running_.back().name);
}

void Schedule::addHandles(TransformState &state, ValueRange handles, HandleRow row) {
  const Mirror &mirror = stepper_.mirror();
  row.application = running_.back().application;
  for (const Value handle : handles) {
    const SmallVector<transform::MappedValue> payload = payloadOf(state, handle);
    row.handle = mirror.idOf(handle);
    row.name = stepper_.tables().string(exists(row.handle) ? "" : nameInFile(handle));
    row.count = payload.size();
    if (payload.empty())
      stepper_.rows().handles.push_back(row);
    for (const transform::MappedValue each : ArrayRef(payload).take_front(kMostPayload)) {
      HandleRow &added = stepper_.rows().handles.emplace_back(row);
      if (auto *op = dyn_cast<Operation *>(each))
        added.op = mirror.idOf(op);
      else if (const auto value = dyn_cast<Value>(each))
        added.value = mirror.idOf(value);
      else
        added.parameter = stepper_.tables().string(llvm::to_string(cast<Attribute>(each)));
    }
    ++row.number;
  }
}

void Schedule::begin(TransformState &state, Operation *transform) {
  const bool onlyMatches = isa<transform::MatchOpInterface>(transform);
  if (matching_ > 0 || (onlyMatches && llvm::is_contained(kSearches, current()))) {
    ++matching_;
    return;
  }
  claimSteps(stepper_.lastStep());
  Tables &tables = stepper_.tables();
  TransformRow row{.application = ++applications_,
                   .start = stepper_.lastStep(),
                   .name = tables.string(transform->getName().getStringRef()),
                   .onlyMatches = onlyMatches,
                   .wanted = tables.string(opsWantedBy(transform))};
  targets_.emplace_back();
  if (transform->getNumOperands() > 0)
    for (const transform::MappedValue each : payloadOf(state, transform->getOperand(0)))
      if (auto *target = dyn_cast<Operation *>(each))
        targets_.back().push_back(target);
  if (const OpNode *node = stepper_.mirror().node(transform)) {
    row.op = node->id;
    row.line = node->line;
  } else if (const auto place = transform->getLoc()->findInstanceOf<FileLineColLoc>()) {
    row.file = tables.string(place.getFilename());
    row.line = place.getLine();
  }
  running_.push_back(row);
  addHandles(state, transform->getOperands(), {.step = row.start});
}

void Schedule::end(TransformState &state, Operation *transform,
                   const DiagnosedSilenceableFailure &result, Inquiry *inquiry) {
  if (matching_ > 0) {
    --matching_;
    return;
  }
  claimSteps(stepper_.lastStep());
  TransformRow &row = running_.back();
  row.status = result.succeeded()              ? TransformStatus::Succeeded
               : result.isSilenceableFailure() ? TransformStatus::FailedSilenceably
                                               : TransformStatus::Failed;
  if (result.isSilenceableFailure())
    row.message = stepper_.tables().string(StringRef(result.getMessage()).trim());
  stepper_.searchAnchor();
  stepper_.setSubject(nullptr);
  stepper_.flush();
  if (!result.isDefiniteFailure())
    addHandles(state, transform->getResults(), {.step = stepper_.step(), .isResult = 1});
  claimSteps(stepper_.step());
  const StringRef name = current();
  stepper_.commit({StepKind::Pattern, name});
  running_.pop_back();

  for (Operation *target : targets_.back())
    if (inquiry && result.succeeded() && stepper_.mirror().node(target))
      inquiry->afterTransform(name, target);
  targets_.pop_back();
}

} // namespace irscope::record
