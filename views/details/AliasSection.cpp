#include "client/Debouncer.h"
#include "explain/bufferization/Aliases.h"
#include "explain/memory/Memory.h"
#include "explain/stepping/Headline.h"
#include "support/Text.h"
#include "trace/Changes.h"
#include "views/details/LifetimeChart.h"
#include "views/details/Sections.h"
#include "views/widgets/ItemList.h"

namespace irscope::views {
namespace {

/// A function with more ops shows only the sets that the step and the selection touch.
constexpr size_t kFewOps = 300;
constexpr size_t kMostSeeds = 40;
constexpr auto kEstimate = "estimate";
/// The memory of a larger recording is worked out once the steps stand still.
constexpr uint32_t kMostOpsAtOnce = 3000;
constexpr int kDebounceMilliseconds = 150;

bool isSmall(const Snapshot &ir, OpId function) {
  std::vector<OpId> found{function};
  for (size_t next = 0; next < found.size() && found.size() <= kFewOps; ++next)
    for (const BlockId block : ir.blocks(found[next]))
      std::ranges::copy(ir.ops(block, kFewOps), std::back_inserter(found));
  return found.size() <= kFewOps;
}

class AliasSection : public Section {
public:
  AliasSection(Workspace &workspace, bool showsLifetimes)
      : Section(workspace, "aliases", "Alias sets",
                Workspace::Stepped | Workspace::Selected | Workspace::Analyzed),
        list_(add(new ItemList(workspace, "Alias sets", "", 3))),
        chart_(add(new LifetimeChart(workspace))) {
    chart_->hide();
    controls()->setToolTip(qt(explain::kAliasLegend));
    QToolButton *toggle =
        addControl("Lifetimes", "Draw each buffer from its allocation until it is freed");
    toggle->setCheckable(true);
    connect(toggle, &QToolButton::toggled, this, [this](bool isOn) {
      chart_->setVisible(isOn);
      list_->setVisible(!isOn);
      invalidate(Workspace::Stepped);
    });
    toggle->setChecked(showsLifetimes);
  }

protected:
  void refresh(int changes) override {
    refreshMemory(changes);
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
      isWhole_ = isWhole;
      list();
    }
    const auto found = std::ranges::find_if(sets_, holdsSelected);
    list_->highlightRow(sets_, found);
  }

private:
  void refreshMemory(int changes) {
    chart_->followSelection();
    if (changes == Workspace::Selected && workspace_.function() == memory_.function)
      return;
    tasks_.evict(kEstimate);
    const bool isQuick = workspace_.trace().opCount() <= kMostOpsAtOnce;
    if (isQuick || changes & Workspace::Opened)
      chart_->setMemory(
          memory_ =
              isQuick
                  ? analysis::Memory(workspace_.ir()).withCurrentPositions(workspace_.function())
                  : analysis::FunctionMemory());
    if (!isQuick)
      debouncer_.start(kDebounceMilliseconds, [this] { estimate(); });
  }

  void estimate() {
    if (workspace_.document()->isComplete)
      tasks_.run(
          kEstimate,
          [document = workspace_.document(), ir = workspace_.ir(),
           function = workspace_.function()] {
            return analysis::Memory(ir).withCurrentPositions(function);
          },
          [this](analysis::FunctionMemory memory) {
            chart_->setMemory(memory_ = std::move(memory));
            list();
          });
  }

  void list() {
    const Snapshot ir = workspace_.ir();
    const std::string least =
        memory_.leastPeak.nominal() < memory_.peak.nominal() && !chart_->isHidden()
            ? concat(", ", explain::textOf(memory_.leastPeak), " if freed early")
            : "";
    setNote(qt(sets_.empty() ? "none"
               : !memory_.lifetimes.empty()
                   ? concat("peak ", explain::textOf(memory_.peak), least)
                   : concat(counted(sets_.size(), "set"), isWhole_ ? "" : " at this step")));
    // Sets that are still apart may end up in one buffer. The first of them has its letter.
    std::set<uint32_t> lettered;
    std::vector<bool> hasLetter;
    hasLetter.reserve(sets_.size());
    for (const analysis::AliasSet &set : sets_)
      hasLetter.push_back(lettered.insert(bufferOf(set)).second);
    list_->setItems(sets_.size(), [this, ir, hasLetter](size_t row) {
      return itemOf(ir, sets_[row], hasLetter[row]);
    });
  }

  [[nodiscard]] uint32_t bufferOf(const analysis::AliasSet &set) const {
    return workspace_.analyses().buffers.numberOf(set.values.front());
  }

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

  [[nodiscard]] Item itemOf(const Snapshot &ir, const analysis::AliasSet &set,
                            bool hasLetter) const {
    explain::AliasLine line = explain::lineFor(ir, set);
    const uint32_t buffer = hasLetter ? bufferOf(set) : 0;
    Item item{.badge = buffer ? qt(analysis::Buffers::letter(buffer)) : "–",
              .buffer = buffer,
              .title = std::move(line.members),
              .note = qt(line.note),
              .detail = std::move(line.detail),
              .target = line.source,
              .tip = Sentence(explain::kAliasLegend)};
    if (const auto life =
            std::ranges::find(memory_.lifetimes, line.source, &analysis::Lifetime::value);
        life != memory_.lifetimes.end() && isWhole_)
      item.bar = {1.0 * life->first / memory_.length, (life->last + 1.0) / memory_.length};
    return item;
  }

  ItemList *list_;
  LifetimeChart *chart_;
  std::vector<analysis::AliasSet> sets_;
  bool isWhole_ = false;
  analysis::FunctionMemory memory_;
  client::Debouncer debouncer_;
  client::Tasks tasks_;
};

} // namespace

Section *makeAliasSection(Workspace &workspace, bool showsLifetimes) {
  return new AliasSection(workspace, showsLifetimes);
}

} // namespace irscope::views
