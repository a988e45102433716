#include "explain/bufferization/Aliases.h"
#include "explain/stepping/Headline.h"
#include "support/Text.h"
#include "trace/Changes.h"
#include "views/widgets/ItemList.h"
#include "views/widgets/Labels.h"
#include "views/window/Panels.h"

namespace irscope::views {
namespace {

/// A function with more ops shows only the sets that the step and the selection touch.
constexpr size_t kFewOps = 300;
constexpr size_t kMostSeeds = 40;

bool isSmall(const Snapshot &ir, OpId function) {
  std::vector<OpId> found{function};
  for (size_t next = 0; next < found.size() && found.size() <= kFewOps; ++next)
    for (const BlockId block : ir.blocks(found[next]))
      std::ranges::copy(ir.ops(block, kFewOps), std::back_inserter(found));
  return found.size() <= kFewOps;
}

class AliasPanel : public Panel {
public:
  explicit AliasPanel(Workspace &workspace)
      : Panel(workspace, "aliases", "Alias sets",
              Workspace::Stepped | Workspace::Selected | Workspace::Analyzed),
        list_(add(new ItemList(workspace, "Alias sets",
                               "Tensors and buffers that may share memory appear here, set by set.",
                               3))) {
    coverDuringQuestions();
    auto *legend = add(new ElidedLabel, 0);
    legend->setText("   " + qt(explain::kAliasLegend));
  }

protected:
  void refresh(int changes) override {
    const Snapshot ir = workspace_.ir();
    const ValueId selected = workspace_.selectedValue();
    const auto holdsSelected = [&](const analysis::AliasSet &set) {
      return std::ranges::binary_search(set.values, selected);
    };
    if (changes != Workspace::Selected || std::ranges::none_of(sets_, holdsSelected)) {
      const OpId function = workspace_.function();
      const bool isWhole = exists(function) && isSmall(ir, function);
      analysis::Aliases aliases(ir);
      sets_ = isWhole ? aliases.within(function) : aliases.around(seeds());
      setNote(sets_.empty()
                  ? ""
                  : qt(concat(counted(sets_.size(), "set"),
                              isWhole ? concat(" in @", ir.symbol(function)) : " at this step")));
      list_->setItems(sets_.size(), [this, ir](size_t row) { return itemOf(ir, sets_[row]); });
    }
    const auto found = std::ranges::find_if(sets_, holdsSelected);
    list_->highlightRow(sets_, found);
  }

private:
  [[nodiscard]] std::vector<ValueId> seeds() const {
    const Snapshot ir = workspace_.ir();
    std::vector<OpId> ops{workspace_.selectedOp()};
    for (const analysis::Mention &mention : analysis::mentionsAt(ir.trace(), ir.step()))
      ops.push_back(mention.op);
    std::ranges::copy(changesOf(ir.trace(), ir.step()).all(), std::back_inserter(ops));
    if (ir.step() == 0)
      ops.push_back(workspace_.function());
    std::vector<ValueId> values{workspace_.selectedValue()};
    const auto addShaped = [&](ValueId value) {
      if (values.size() < kMostSeeds && ir.isShaped(value))
        values.push_back(value);
    };
    for (const OpId op : ops) {
      if (values.size() >= kMostSeeds)
        break;
      for (const ReferenceRow &operand : ir.version(op).operands)
        addShaped(ValueId{operand.id});
      std::ranges::for_each(ir.definedBy(op), addShaped);
    }
    return values;
  }

  [[nodiscard]] Item itemOf(const Snapshot &ir, const analysis::AliasSet &set) const {
    explain::AliasLine line = explain::lineFor(ir, set);
    const uint32_t buffer = workspace_.analyses().buffers.numberOf(line.source);
    return {.badge = buffer ? qt(analysis::Buffers::letter(buffer)) : "",
            .buffer = buffer,
            .title = std::move(line.members),
            .note = qt(line.note),
            .detail = std::move(line.detail),
            .target = line.source};
  }

  ItemList *list_;
  std::vector<analysis::AliasSet> sets_;
};

} // namespace

Panel *makeAliasPanel(Workspace &workspace) { return new AliasPanel(workspace); }

} // namespace irscope::views
