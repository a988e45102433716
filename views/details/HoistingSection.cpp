#include "explain/bufferization/Hoists.h"
#include "support/Text.h"
#include "views/details/Sections.h"
#include "views/widgets/ItemList.h"

namespace irscope::views {
namespace {

/// More rows are the latest ones.
constexpr size_t kMostHoistRows = 200;

/// What the hoisting passes have moved or were stopped at, up to the step.
class HoistingSection : public Section {
public:
  explicit HoistingSection(Workspace &workspace)
      : Section(workspace, "hoisting", "Hoisting",
                Workspace::Grew | Workspace::Selected | Workspace::Stepped | Workspace::Analyzed),
        list_(add(new ItemList(workspace, "Hoisting", ""))) {
    list_->onActivated = [this](const QModelIndex &index) {
      if (std::cmp_greater_equal(index.row(), rows_.size())) {
        showsAll_ = !showsAll_;
        invalidate(Workspace::Stepped);
        return;
      }
      const uint32_t hoist = rows_[index.row()];
      const std::vector<explain::Refusal> &refusals = workspace_.outline().refusals();
      workspace_.jumpTo(all()[hoist].step);
      if (const auto refusal = std::ranges::find(refusals, hoist, &explain::Refusal::hoist);
          refusal != refusals.end())
        workspace_.goToRefusal(refusal - refusals.begin());
      workspace_.select(all()[hoist].op);
    };
  }

protected:
  void refresh(int changes) override {
    showsAll_ &= !(changes & Workspace::Opened);
    if (changes & Workspace::Opened || all().size() != known_)
      sort();
    // Those that lie between this step and the next are still to come.
    const HoistRow *current = workspace_.refusedHoist();
    const auto isPast = [&](uint32_t index) {
      const HoistRow &row = all()[index];
      return row.step < workspace_.step() ||
             (row.step == workspace_.step() &&
              (current ? &row <= current : row.moved || row.step == workspace_.lastStep()));
    };
    const std::span notable(notable_.begin(), std::ranges::partition_point(notable_, isPast));
    const std::span idle(idle_.begin(), std::ranges::partition_point(idle_, isPast));
    const auto moved =
        std::ranges::count_if(notable, [this](uint32_t index) { return all()[index].moved; });
    setNote(qt(!notable.empty()   ? concat(moved, " moved · ", notable.size() - moved, " stopped")
               : notable_.empty() ? "none"
                                  : "none so far"));
    const std::span latest =
        notable.last(showsAll_ ? notable.size() : std::min(notable.size(), kMostHoistRows));
    std::vector<uint32_t> rows(latest.begin(), latest.end());
    if (showsAll_)
      rows.insert(rows.end(), idle.begin(), idle.end());
    const auto own = std::ranges::find_if(rows, [&](uint32_t index) {
      const HoistRow &row = all()[index];
      return current ? &row == current : row.moved && row.step == workspace_.step();
    });
    const auto selected = std::ranges::find(rows, workspace_.selectedOp(),
                                            [this](uint32_t index) { return all()[index].op; });
    const size_t chosen = (selected != rows.end() && !current ? selected : own) - rows.begin();
    // The headline has the sentence of the step's own hoist.
    const size_t explained = rows.begin() + chosen != own ? chosen : rows.size();
    const Item fold{.title = Sentence(showsAll_ ? "▾ " : "▸ ")
                             << (latest.size() < notable.size()
                                     ? concat(notable.size() - latest.size(), " earlier ones; ")
                                     : "")
                             << counted(idle.size(), "allocation") << " had nowhere to go",
                    .isFaint = true};
    const size_t count = rows.size() + (idle.empty() && latest.size() == notable.size() ? 0 : 1);
    if (std::tuple state(rows, explained, fold.title.text());
        std::exchange(state_, state) != state ||
        changes & ~(Workspace::Stepped | Workspace::Selected)) {
      rows_ = std::move(rows);
      list_->setItems(count, [this, fold, explained](size_t row) {
        return row < rows_.size() ? itemOf(all()[rows_[row]], row == explained) : fold;
      });
    }
    list_->highlightRow(chosen < rows_.size() ? std::optional(chosen) : std::nullopt);
  }

private:
  [[nodiscard]] Rows<HoistRow> all() const { return workspace_.trace().rows<HoistRow>(); }

  /// An allocation that a pass moved or was stopped at is not among those with nowhere to go.
  void sort() {
    known_ = all().size();
    notable_.clear();
    idle_.clear();
    std::set<OpId> seen;
    for (const explain::Refusal &refusal : workspace_.outline().refusals())
      notable_.push_back(refusal.hoist);
    for (uint32_t index = 0; index < known_; ++index)
      if (all()[index].moved)
        notable_.push_back(index);
    std::ranges::sort(notable_);
    for (const uint32_t index : notable_)
      seen.insert(all()[index].op);
    for (uint32_t index = 0; index < known_; ++index)
      if (seen.insert(all()[index].op).second)
        idle_.push_back(index);
  }

  [[nodiscard]] Item itemOf(const HoistRow &row, bool isExplained) const {
    const Trace &trace = workspace_.trace();
    const explain::Namer name(trace);
    const bool isUnsafe = row.moved && workspace_.outline().is(row.step, explain::Landmark::Unsafe);
    Item item{.badge = isUnsafe                        ? "unsafe"
                       : analysis::hadNowhereToGo(row) ? "stays"
                       : row.moved                     ? "▲ moved"
                                                       : "stopped",
              .tone = isUnsafe    ? Tone::Bad
                      : row.moved ? Tone::Good
                                  : Tone::Neutral,
              .title = Sentence() << name(trace.result(row.op, 0)),
              .note = qt(trace.text(trace.pass(row.pass).name)),
              .target = row.op,
              .step = row.step,
              .linkStep = row.step};
    if (const OpId function = Snapshot(trace, row.step).function(row.op); exists(function))
      item.title << " in " << name.symbol(function);
    (isExplained ? item.detail : item.tip) = explain::sentenceFor(trace, row);
    return item;
  }

  ItemList *list_;
  size_t known_ = 0;
  // These are numbers of the trace's HoistRows.
  std::vector<uint32_t> notable_;
  std::vector<uint32_t> idle_;
  std::vector<uint32_t> rows_;
  /// What the rows were made from.
  std::tuple<std::vector<uint32_t>, size_t, std::string> state_;
  bool showsAll_ = false;
};

} // namespace

Section *makeHoistingSection(Workspace &workspace) { return new HoistingSection(workspace); }

} // namespace irscope::views
