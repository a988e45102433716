#include "record/mirror/Names.h"

#include <llvm/ADT/StringExtras.h>
#include <mlir/Dialect/Bufferization/IR/Bufferization.h>
#include <mlir/Interfaces/LoopLikeInterface.h>

namespace irscope::record {
namespace {

using namespace mlir;

constexpr size_t kLongestStem = 48;

bool isNumber(StringRef text) { return !text.empty() && llvm::all_of(text, llvm::isDigit); }

std::string identifier(StringRef text) {
  std::string result = text.empty() || llvm::isDigit(text.front()) ? "v" : "";
  for (const char c : text)
    result += llvm::isAlnum(c) || StringRef("$._-").contains(c) ? c : '_';
  return result;
}

bool continuesGroup(Value value) {
  const auto result = dyn_cast<OpResult>(value);
  return result && result.getResultNumber() > 0;
}

} // namespace

ValueRow &Names::rowOf(ValueId id) {
  return tables_.rows.values[tables_.rows.values.size() - (names_.size() - raw(id))];
}

Names::Name Names::split(StringRef text) {
  const auto [stem, digits] = text.rsplit('_');
  uint16_t number = 0;
  if (stem.empty() || !isNumber(digits) || digits.getAsInteger(10, number) ||
      std::to_string(number) != digits)
    return {tables_.string(text), 0};
  return {tables_.string(stem), number + 1U};
}

Names::Name Names::fresh(OpId function, StringId stem) {
  const uint32_t outside = next_.lookup({OpId::None, stem});
  uint32_t &next = next_[{function, stem}];
  next = std::max(next, outside);
  // A bare stem that ends like a suffix would be another name's twin.
  if (next == 0 && split(tables_.text(stem)).suffix)
    next = 1;
  return {stem, next++};
}

void Names::assign(const NewValue &value, Name name, bool startsGroup) {
  isResult_.resize(names_.size());
  isResult_[raw(value.id)] = isa<OpResult>(value.value);
  names_[raw(value.id)] = name;
  ValueRow &row = rowOf(value.id);
  row.stem = name.stem;
  row.suffix = name.suffix;
  row.member = startsGroup ? 1 : 0;
}

bool Names::joinGroup(const NewValue &value) {
  if (!continuesGroup(value.value))
    return false;
  const ValueId previous{raw(value.id) - 1};
  assign(value, names_[raw(previous)], false);
  rowOf(value.id).member = rowOf(previous).member + 1;
  return true;
}

void Names::nameInput(ArrayRef<NewValue> values, const Source &source) {
  inputEnd_ = names_.size() + values.size();
  names_.resize(inputEnd_);
  for (const NewValue &each : values)
    if (const StringRef text = source.names.lookup(each.value); !text.empty()) {
      const Name name = split(text);
      uint32_t &next = next_[{each.function, name.stem}];
      next = std::max(next, name.suffix + 1);
    }

  // Sibling regions may repeat a name. The outermost value keeps it.
  std::vector<NewValue> ordered = values.vec();
  llvm::sort(ordered, [](const NewValue &a, const NewValue &b) {
    return std::pair(a.depth, a.id) < std::pair(b.depth, b.id);
  });
  DenseSet<std::tuple<OpId, StringId, uint32_t>> taken;
  for (const NewValue &each : ordered) {
    const StringRef text = source.names.lookup(each.value);
    if (text.empty() && joinGroup(each))
      continue;
    Name name = split(text);
    if (text.empty())
      name = fresh(each.function, suggestedStem(each.value));
    else if (taken.contains({OpId::None, name.stem, name.suffix}) ||
             !taken.insert({each.function, name.stem, name.suffix}).second)
      name = fresh(each.function, tables_.string(identifier(text)));
    const auto result = dyn_cast<OpResult>(each.value);
    name.namesOp =
        result && (text.empty() || (!isNumber(text) && name.stem == suggestedStem(result)));
    const unsigned following = result ? result.getResultNumber() + 1 : 0;
    assign(each, name,
           result && following < result.getOwner()->getNumResults() &&
               !source.names.contains(result.getOwner()->getResult(following)));
    if (result && !text.empty() && !isNumber(text))
      stemsByLocation_.try_emplace({result.getLoc(), result.getOwner()->getName()},
                                   split(text).stem);
  }
}

void Names::nameNew(ArrayRef<NewValue> values, ArrayRef<ReplacementRow> replacements, Lookup idOf) {
  if (values.empty())
    return;
  const size_t first = names_.size();
  names_.resize(first + values.size());
  for (const ReplacementRow &row : replacements) {
    if (raw(row.to) < first || raw(row.from) >= first)
      continue;
    const Value value = values[raw(row.to) - first].value;
    auto wrapper = value.getDefiningOp<bufferization::ToTensorOp>();
    suggest(value, row.from, wrapper ? "_tensor" : "");
    if (wrapper)
      suggest(wrapper.getBuffer(), row.from, "_buf");
  }
  for (const NewValue &each : values)
    if (!joinGroup(each)) {
      Operation *op = each.value.getDefiningOp();
      assign(each, nameFor(each, idOf), op && op->getNumResults() > 1);
    }
  origins_.shrink_and_clear();
}

StringId Names::derived(ValueId from, StringRef ending) {
  const Name name = names_[raw(from)];
  std::string text = identifier(tables_.text(name.stem));
  // The user's own number is part of the name; ours only keeps names apart.
  if (name.suffix && raw(from) < inputEnd_)
    text += '_' + std::to_string(name.suffix - 1);
  if (text.size() > kLongestStem || ending.empty())
    return tables_.string(text);
  for (const StringRef earlier : {"_tensor", "_buf"})
    if (StringRef(text).ends_with(earlier))
      text.resize(text.size() - earlier.size());
  return tables_.string(text + ending.str());
}

Names::Name Names::nameFor(const NewValue &each, Lookup idOf) {
  const Value value = each.value;
  const auto named = [&](StringId stem, bool namesOp) {
    Name name = fresh(each.function, stem);
    name.namesOp = namesOp;
    return name;
  };
  const auto after = [&](ValueId from, StringRef ending) {
    return named(derived(from, ending), names_[raw(from)].namesOp);
  };
  Operation *op = value.getDefiningOp();
  if (op && op->hasTrait<OpTrait::ConstantLike>())
    return named(suggestedStem(value), true);
  if (auto alloc = dyn_cast_if_present<bufferization::AllocTensorOp>(op); alloc && alloc.getCopy())
    return after(idOf(alloc.getCopy()), "_copy");
  if (const auto found = origins_.find(value); found != origins_.end()) {
    const auto [from, ending] = found->second;
    // An induction variable is more than the linalg.index that it replaces.
    if (op ? !ending.empty() || !names_[raw(from)].namesOp : !isResult_[raw(from)])
      return after(from, ending);
  }
  if (isa_and_nonnull<bufferization::ToBufferOp, bufferization::ToTensorOp>(op))
    return after(idOf(op->getOperand(0)), isa<bufferization::ToBufferOp>(op) ? "_buf" : "_tensor");
  const StringId own = suggestedStem(value);
  const StringId original =
      op ? stemsByLocation_.lookup({op->getLoc(), op->getName()}) : StringId();
  return named(exists(original) ? original : own, op && (!exists(original) || original == own));
}

StringId Names::suggestedStem(Value value) {
  Operation *op = value.getDefiningOp();
  if (!op) {
    const bool counts = value.getType().isIndex() &&
                        isa_and_nonnull<LoopLikeOpInterface>(value.getParentBlock()->getParentOp());
    return tables_.string(counts ? "i" : "arg");
  }
  std::string stem = op->getName().getStringRef().rsplit('.').second.str();
  if (auto interface = dyn_cast<OpAsmOpInterface>(op); interface && op->getNumResults() == 1)
    interface.getAsmResultNames([&](Value, StringRef name) { stem = name.empty() ? stem : name; });
  return tables_.string(identifier(stem));
}

} // namespace irscope::record
