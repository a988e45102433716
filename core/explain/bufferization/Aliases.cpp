#include "explain/bufferization/Aliases.h"

#include "analysis/memory/Sizes.h"
#include "support/Partition.h"
#include "support/Text.h"

#include <set>

namespace irscope::explain {
namespace {

constexpr size_t kMostNames = 7;
constexpr size_t kMostReasons = 2;

class SetWriter {
public:
  SetWriter(const Snapshot &ir, const analysis::AliasSet &set)
      : ir_(ir), trace_(ir.trace()), set_(set), same_(set.values.size()) {
    for (const std::vector<ValueId> &group : set.equivalent)
      for (const ValueId value : group)
        join(group.front(), value);
    for (const ValueId value : set.values) {
      const std::vector<MergeRow> merges = trace_.mergesInto(value);
      for (const MergeRow &merge : merges)
        if (merge.step <= ir.step() && std::ranges::any_of(merges, [&](const MergeRow &later) {
              return later.equivalent && later.op == merge.op && later.operand == merge.operand;
            }))
          join(ir.operand(merge.op, merge.operand), value);
    }
  }

  AliasLine write() {
    const auto found = std::ranges::find_if(set_.values, [this](ValueId value) {
      const OpId op = ir_.definer(value);
      return ir_.is(op, FormFlag::Function) || ir_.is(op, FormFlag::Allocates) ||
             ir_.is(op, FormFlag::AllocatesTensor);
    });
    line_.source = found == set_.values.end() ? set_.values.front() : *found;
    line_.note = concat(found == set_.values.end()                              ? ""
                        : ir_.is(ir_.definer(line_.source), FormFlag::Function) ? "argument · "
                                                                                : "new · ",
                        analysis::bytesOf(ir_, line_.source).asBytes());
    addGroupOf(line_.source);
    for (const ValueId value : set_.values)
      addGroupOf(value);
    if (set_.values.size() > shown_.size())
      line_.members << " and " << (set_.isPartial ? "over " : "")
                    << set_.values.size() - shown_.size() << " more";
    return line_;
  }

private:
  [[nodiscard]] size_t indexOf(ValueId value) const {
    return std::ranges::lower_bound(set_.values, value) - set_.values.begin();
  }

  void join(ValueId first, ValueId second) {
    if (std::ranges::binary_search(set_.values, first))
      same_.join(indexOf(first), indexOf(second));
  }

  bool add(ValueId value, std::string_view separator) {
    if (shown_.size() == kMostNames || !shown_.insert(value).second)
      return false;
    line_.members << (line_.members.empty() ? "" : separator) << name_(value);
    return true;
  }

  void addGroupOf(ValueId first) {
    if (!add(first, " ≈ "))
      return;
    for (size_t index = 0; index < set_.values.size(); ++index)
      if (same_.find(index) == same_.find(indexOf(first)))
        add(set_.values[index], " ≡ ");
    if (first != line_.source && reasons_ < kMostReasons)
      explain(first);
  }

  void explain(ValueId value) {
    const OpId op = ir_.definer(value);
    std::vector<Sentence::Piece> origins;
    bool isView = false;
    const auto addFlowsOf = [&](OpId from) {
      for (const FlowRow &flow : ir_.facts<FlowRow>(from))
        if (const ValueId origin = ir_.operand(from, flow.operand);
            ir_.targetOf(from, flow) == value && origin != value &&
            std::ranges::binary_search(set_.values, origin)) {
          origins.push_back(name_(origin));
          isView |= flow.isView();
        }
    };
    addFlowsOf(op);
    for (const BlockId block : ir_.blocks(op))
      addFlowsOf(ir_.lastOp(block));
    // An op on tensors declares no flow; the analysis has said what its result lives in.
    if (const std::vector<MergeRow> merges = trace_.mergesInto(value);
        origins.empty() && !merges.empty() && merges.front().op == op &&
        !trace_.op(op).regionCount && !ir_.is(op, FormFlag::Call) &&
        std::ranges::count(merges, merges.front().operand, &MergeRow::operand) ==
            std::ssize(merges)) {
      origins.push_back(name_(ir_.operand(op, merges.front().operand)));
      isView = true;
    }
    if (origins.size() != 1 ? origins.empty() : !isView)
      return;
    line_.detail << (reasons_++ ? " " : "") << name_(value)
                 << (isView ? " is a view of " : " is one of ") << listed(origins) << ".";
  }

  const Snapshot &ir_;
  const Trace &trace_;
  const analysis::AliasSet &set_;
  Namer name_{trace_};
  Partition same_;
  std::set<ValueId> shown_;
  size_t reasons_ = 0;
  AliasLine line_;
};

} // namespace

AliasLine lineFor(const Snapshot &ir, const analysis::AliasSet &set) {
  return SetWriter(ir, set).write();
}

} // namespace irscope::explain
